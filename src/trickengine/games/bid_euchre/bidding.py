"""One round of bidding, from the dealer's left."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Final

from trickengine import Suit
from trickengine.engine import Action, HandOver, Pass, Refusal
from trickengine.games.bid_euchre.actions import Bid, Moon
from trickengine.games.bid_euchre.events import ContractMade
from trickengine.games.bid_euchre.facts import BidEuchreFacts, BidEuchrePhase, BidEuchreTable
from trickengine.games.bid_euchre.play import start_play, tricks_in_a_hand
from trickengine.primitives import Round, around

if TYPE_CHECKING:
    from trickengine.games.bid_euchre.rules import BidEuchre

MOONS: Final = [*[Moon(suit) for suit in Suit], Moon(None), Moon(None, low=True)]
BIDS: Final = [Bid(number, moon.suit, moon.low) for number in range(1, 13) for moon in MOONS]


def open_hand(table: BidEuchreTable) -> BidEuchrePhase:
    """The dealer's left speaks first."""
    return Bidding(table.with_facts(BidEuchreFacts()), around(table, table.dealer))


class Bidding(Round["BidEuchre", BidEuchreFacts, Pass | Bid | Moon]):
    """Each seat speaks once: a pass, a higher number, or a moon, which ends the bidding."""

    is_auction: ClassVar[bool] = True

    __slots__ = ("most",)

    def __init__(self, table: BidEuchreTable, seats: Sequence[int]) -> None:
        self.most: int = tricks_in_a_hand(table)
        Round.__init__(self, table, seats)

    def choices(self, table: BidEuchreTable, seat: int) -> Sequence[Pass | Bid | Moon]:
        return [Pass(), *[bid for bid in BIDS if bid.number <= self.most], *MOONS]

    def forbids(self, action: Action) -> Refusal | None:
        table, standing = self.table, self.table.facts.bid
        if isinstance(action, Pass):
            if table.rules.stick_the_dealer and self.turn == table.dealer and standing is None:
                sentence = "The dealer may not pass after three passes (stick the dealer)."
                return Refusal("dealer_is_stuck", sentence)
        elif isinstance(action, Bid):
            most = self.most
            if action.number > most:
                return Refusal("bid_too_high", "A hand has only {most} tricks.", most=most)
            if standing is not None and action.number <= standing.number:
                sentence = "Your bid must be for more than {number} tricks, or a moon."
                return Refusal("bid_too_low", sentence, number=standing.number)
            if 2 * action.number < most:
                sentence = "A bid is for at least {lowest} tricks."
                return Refusal("bid_too_low", sentence, lowest=(most + 1) // 2)
        return None

    def after(self, action: Pass | Bid | Moon) -> BidEuchrePhase:
        table = self.table
        if isinstance(action, Moon):
            every_trick = Bid(self.most, action.suit, action.low)
            return make_contract(table, self.turn, every_trick, moon=True)
        if isinstance(action, Bid):
            table = table.with_facts(BidEuchreFacts(action, bidder=self.turn))
        return self.next_seat(table)

    def close(self, table: BidEuchreTable) -> BidEuchrePhase:
        bid, bidder = table.facts.bid, table.facts.bidder
        if bid is None or bidder is None:
            return HandOver(table, None)
        return make_contract(table, bidder, bid, moon=False)


def make_contract(table: BidEuchreTable, maker: int, bid: Bid, *, moon: bool) -> BidEuchrePhase:
    """The bid names trump. The partner of a seat that shoots the moon sits out."""
    facts = BidEuchreFacts(bid, bidder=maker, maker=maker, moon=moon)
    table = table.with_trump(bid.suit, facts, ContractMade(maker, bid, moon))
    return start_play(table.sit_out((maker + 2) % 4) if moon else table)
