"""Bid Euchre: the whole pack is dealt, once or twice over, and trump goes to the highest bid."""

from trickengine import State
from trickengine.games.bid_euchre.actions import Bid, BidEuchreAction, Moon
from trickengine.games.bid_euchre.contract import BidEuchreView
from trickengine.games.bid_euchre.events import BidEuchreEvent, ContractMade
from trickengine.games.bid_euchre.facts import BidEuchreFacts
from trickengine.games.bid_euchre.play import BidEuchreTricks
from trickengine.games.bid_euchre.rules import BidEuchre

BidEuchreState = State[BidEuchre, BidEuchreAction, BidEuchreEvent, BidEuchreFacts]

__all__ = [
    "Bid",
    "BidEuchre",
    "BidEuchreAction",
    "BidEuchreEvent",
    "BidEuchreFacts",
    "BidEuchreState",
    "BidEuchreTricks",
    "BidEuchreView",
    "ContractMade",
    "Moon",
]
