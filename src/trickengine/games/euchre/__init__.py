"""Euchre: four players in two partnerships, 24 cards, and the bowers."""

from trickengine import State, View
from trickengine.games.euchre.actions import Call, DefendAlone, EuchreAction, Order, Under
from trickengine.games.euchre.events import EuchreEvent, EuchreFacts, TrumpMade
from trickengine.games.euchre.rules import Euchre

EuchreState = State[Euchre, EuchreAction, EuchreEvent, EuchreFacts]
EuchreView = View[Euchre, EuchreAction, EuchreEvent, EuchreFacts]

__all__ = [
    "Call",
    "DefendAlone",
    "Euchre",
    "EuchreAction",
    "EuchreEvent",
    "EuchreFacts",
    "EuchreState",
    "EuchreView",
    "Order",
    "TrumpMade",
    "Under",
]
