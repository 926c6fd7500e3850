"""The actions and events of Hearts, which are all common ones."""

from trickengine.engine import CommonEvent, Deal, End, Give, Play
from trickengine.games.hearts.facts import HeartsFacts

HeartsAction = Deal | End | Give | Play
HeartsEvent = CommonEvent[HeartsAction, HeartsFacts]
