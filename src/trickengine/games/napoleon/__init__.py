"""Japanese Napoleon: five players, an auction for scoring cards, and a secret partner."""

from trickengine import State
from trickengine.games.napoleon.actions import Bid, NapoleonAction, Partner
from trickengine.games.napoleon.contract import NapoleonView
from trickengine.games.napoleon.events import (
    AuctionWon,
    NapoleonEvent,
    PartnerRevealed,
)
from trickengine.games.napoleon.facts import NapoleonFacts
from trickengine.games.napoleon.play import NapoleonTricks
from trickengine.games.napoleon.rules import Napoleon

NapoleonState = State[Napoleon, NapoleonAction, NapoleonEvent, NapoleonFacts]

__all__ = [
    "AuctionWon",
    "Bid",
    "Napoleon",
    "NapoleonAction",
    "NapoleonEvent",
    "NapoleonFacts",
    "NapoleonState",
    "NapoleonTricks",
    "NapoleonView",
    "Partner",
    "PartnerRevealed",
]
