"""Skat: three players, 32 cards, and a declarer who plays alone against the other two."""

from trickengine import State
from trickengine.games.skat.actions import Bid, Declare, Hold, Pickup, SkatAction
from trickengine.games.skat.contract import SkatView
from trickengine.games.skat.events import AuctionWon, SkatEvent
from trickengine.games.skat.facts import SkatFacts
from trickengine.games.skat.play import AllOrNothingTricks, SkatTricks
from trickengine.games.skat.rules import Skat

SkatState = State[Skat, SkatAction, SkatEvent, SkatFacts]

__all__ = [
    "AllOrNothingTricks",
    "AuctionWon",
    "Bid",
    "Declare",
    "Hold",
    "Pickup",
    "Skat",
    "SkatAction",
    "SkatEvent",
    "SkatFacts",
    "SkatState",
    "SkatTricks",
    "SkatView",
]
