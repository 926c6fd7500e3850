"""Spades: two partnerships bid for tricks, and spades are always trump."""

from trickengine import State
from trickengine.games.spades.actions import Bid, BlindNil, Look, SpadesAction
from trickengine.games.spades.contract import SpadesView
from trickengine.games.spades.events import SpadesEvent
from trickengine.games.spades.facts import SpadesFacts
from trickengine.games.spades.play import SpadesTricks
from trickengine.games.spades.rules import Spades

SpadesState = State[Spades, SpadesAction, SpadesEvent, SpadesFacts]

__all__ = [
    "Bid",
    "BlindNil",
    "Look",
    "Spades",
    "SpadesAction",
    "SpadesEvent",
    "SpadesFacts",
    "SpadesState",
    "SpadesTricks",
    "SpadesView",
]
