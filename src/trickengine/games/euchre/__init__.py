"""Euchre: four players in two partnerships, 24 cards, and the bowers. Three play Cutthroat."""

from trickengine import State
from trickengine.games.euchre.actions import Call, DefendAlone, EuchreAction, Order, Redeal, Under
from trickengine.games.euchre.contract import EuchreView
from trickengine.games.euchre.cutthroat_euchre import CutthroatEuchre
from trickengine.games.euchre.events import EuchreEvent, TrumpMade
from trickengine.games.euchre.facts import EuchreFacts
from trickengine.games.euchre.play import EuchreTricks
from trickengine.games.euchre.rules import Euchre

EuchreState = State[Euchre, EuchreAction, EuchreEvent, EuchreFacts]

__all__ = [
    "Call",
    "CutthroatEuchre",
    "DefendAlone",
    "Euchre",
    "EuchreAction",
    "EuchreEvent",
    "EuchreFacts",
    "EuchreState",
    "EuchreTricks",
    "EuchreView",
    "Order",
    "Redeal",
    "TrumpMade",
    "Under",
]
