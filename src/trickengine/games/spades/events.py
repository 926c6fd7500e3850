"""The events of Spades, which are all the engine's."""

from trickengine.engine import CommonEvent
from trickengine.games.spades.actions import SpadesAction
from trickengine.games.spades.facts import SpadesFacts

SpadesEvent = CommonEvent[SpadesAction, SpadesFacts]
