"""The contract of Bid Euchre: who won the bidding, and the tricks that each side needs."""

from typing import TYPE_CHECKING, ClassVar

from trickengine import Rules, View
from trickengine.engine import BidTerms
from trickengine.games.bid_euchre.actions import Bid, BidEuchreAction, Moon
from trickengine.games.bid_euchre.events import BidEuchreEvent
from trickengine.games.bid_euchre.facts import BidEuchreFacts, BidEuchreTable
from trickengine.primitives import Goal

if TYPE_CHECKING:
    from trickengine.games.bid_euchre.rules import BidEuchre

BidEuchreView = View["BidEuchre", BidEuchreAction, BidEuchreEvent, BidEuchreFacts]


class BidEuchreContract(Rules[BidEuchreAction, BidEuchreEvent, BidEuchreFacts]):
    __slots__ = ()
    made_outcomes: ClassVar[tuple[str, ...]] = ("made", "moon")

    def bid_terms(self, action: BidEuchreAction) -> BidTerms | None:
        if isinstance(action, Moon):
            return BidTerms(suit=action.suit, is_bold=True)
        return BidTerms(action.number, action.suit) if isinstance(action, Bid) else None

    def declarer_for(self, facts: BidEuchreFacts) -> int | None:
        return facts.maker

    def goals_for(self, table: BidEuchreTable) -> list[Goal]:
        maker, bid = table.facts.maker, table.facts.bid
        if maker is None or bid is None:
            return []
        to_set = self.hand_size(table.hands_scored) - bid.number + 1
        return [
            Goal(side, at_least=bid.number if maker in side else to_set)
            for side in table.sides or ()
        ]
