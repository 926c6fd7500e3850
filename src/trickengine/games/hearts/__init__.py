"""Hearts: three to five players, no trumps, and points to avoid."""

from trickengine import State
from trickengine.games.hearts.contract import HeartsView
from trickengine.games.hearts.events import HeartsAction, HeartsEvent
from trickengine.games.hearts.facts import HeartsFacts
from trickengine.games.hearts.play import HeartsTricks
from trickengine.games.hearts.rules import Hearts

HeartsState = State[Hearts, HeartsAction, HeartsEvent, HeartsFacts]

__all__ = [
    "Hearts",
    "HeartsAction",
    "HeartsEvent",
    "HeartsFacts",
    "HeartsState",
    "HeartsTricks",
    "HeartsView",
]
