"""The auction."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

from trickengine import IllegalActionError
from trickengine.engine import Action, HandOver, Pass, Phase, Refusal
from trickengine.games.bridge.actions import STRAINS, Bid, Call, Double, Redouble, short
from trickengine.games.bridge.events import ContractSettled
from trickengine.games.bridge.facts import BridgeFacts, BridgePhase, BridgeTable
from trickengine.games.bridge.play import start_play
from trickengine.games.bridge.seats import are_opponents
from trickengine.primitives import left_of

if TYPE_CHECKING:
    from trickengine.games.bridge.rules import Bridge

BIDS: Final = tuple([Bid(level, strain) for level in range(1, 8) for strain in STRAINS])
OTHER_CALLS: Final[tuple[Call, ...]] = (Pass(), Double(), Redouble())
JUST_PASS: Final = OTHER_CALLS[:1]
OR_DOUBLE: Final = OTHER_CALLS[:2]
OR_REDOUBLE: Final = OTHER_CALLS[::2]

NOTHING_TO_DOUBLE: Final = Refusal(
    "cannot_double", "You may double only the opponents' last bid.", already=False
)
DOUBLED: Final = Refusal("cannot_double", "That bid has been doubled already.", already=True)
NOTHING_TO_REDOUBLE: Final = Refusal(
    "cannot_redouble", "You may redouble only the opponents' double.", already=False
)
REDOUBLED: Final = Refusal("cannot_redouble", "That bid has been redoubled already.", already=True)


def open_hand(table: BridgeTable) -> BridgePhase:
    """The dealer calls first."""
    return Bidding(table.with_facts(first_facts(table)), table.dealer, (), BIDS, 0)


def first_facts(table: BridgeTable) -> BridgeFacts:
    """What earlier boards carried, with no bid yet. Where they are silent, the rules say."""
    rules = table.rules
    vulnerable = rules.vulnerable_on(table.hands_scored + 1)
    part_scores = (0, 0) if rules.scoring == "rubber" else None
    carried: BridgeFacts | None = table.facts
    if carried is None:
        return BridgeFacts(vulnerable, part_scores=part_scores)
    if carried.vulnerable != "none":
        vulnerable = carried.vulnerable
    return BridgeFacts(vulnerable, part_scores=carried.part_scores or part_scores)


class Bidding(Phase["Bridge", BridgeFacts, Call]):
    """A seat's call, after these ``bids`` by these seats, and then so many ``passes`` in a row.

    The ``higher`` bids are still to be had.
    """

    __slots__ = ("bids", "higher", "passes")
    name: ClassVar[str] = "bidding"
    is_auction: ClassVar[bool] = True
    comes_round_again: ClassVar[bool] = True

    def __init__(
        self,
        table: BridgeTable,
        turn: int,
        bids: tuple[tuple[int, Bid], ...],
        higher: tuple[Bid, ...],
        passes: int,
    ) -> None:
        self.bids = bids
        self.higher = higher
        self.passes = passes
        calls = JUST_PASS
        if why_no_double(table, turn) is None:
            calls = OR_DOUBLE
        elif why_no_redouble(table, turn) is None:
            calls = OR_REDOUBLE
        Phase.__init__(self, table, turn, calls + higher)

    def refusal(self, action: Action) -> IllegalActionError | None:
        refusal, bid = None, self.table.facts.bid
        if isinstance(action, Double):
            refusal = why_no_double(self.table, self.turn)
        elif isinstance(action, Redouble):
            refusal = why_no_redouble(self.table, self.turn)
        elif isinstance(action, Bid) and bid is not None:
            refusal = Refusal("bid_too_low", f"Your bid must beat {short(bid)}.", bid=bid)
        return None if refusal is None else refusal.error()

    def after(self, action: Call) -> BridgePhase:
        table, bids, higher, facts = self.table, self.bids, self.higher, self.table.facts
        next_seat = left_of(table, self.turn)
        if isinstance(action, Pass):
            passes = self.passes + 1
            if bids and passes == 3:
                return start_play(settle_contract(table, bids))
            if passes == 4:
                return HandOver(table, [0, 0, 0, 0], "passed_out")
            return Bidding(table, next_seat, bids, higher, passes)
        if isinstance(action, Bid):
            facts = BridgeFacts(facts.vulnerable, action, self.turn, part_scores=facts.part_scores)
            bids, higher = (*bids, (self.turn, action)), bids_over(action, higher)
        else:
            redoubled = isinstance(action, Redouble)
            facts = BridgeFacts(
                facts.vulnerable, facts.bid, facts.bidder, True, redoubled, None, facts.part_scores
            )
        return Bidding(table.with_facts(facts), next_seat, bids, higher, 0)

    def on_table(self, table: BridgeTable) -> BridgePhase:
        return Bidding(table, self.turn, self.bids, self.higher, self.passes)


def why_no_double(table: BridgeTable, seat: int) -> Refusal | None:
    """A seat may double the opponents' bid, once."""
    bidder = table.facts.bidder
    if bidder is None or not are_opponents(seat, bidder):
        return NOTHING_TO_DOUBLE
    return DOUBLED if table.facts.doubled else None


def why_no_redouble(table: BridgeTable, seat: int) -> Refusal | None:
    """A seat may redouble its own side's bid, once that is doubled."""
    facts = table.facts
    if not facts.doubled or facts.bidder is None or are_opponents(seat, facts.bidder):
        return NOTHING_TO_REDOUBLE
    return REDOUBLED if facts.redoubled else None


def bids_over(bid: Bid, bids: tuple[Bid, ...]) -> tuple[Bid, ...]:
    """Those of these rising bids that come after one of them."""
    place = 0
    while bids[place] is not bid:
        place += 1
    return bids[place + 1 :]


def settle_contract(table: BridgeTable, bids: tuple[tuple[int, Bid], ...]) -> BridgeTable:
    """The declarer is whoever, on the side of the last bid, first named its strain."""
    bidder, last = bids[-1]
    trump = last.strain
    declarer = next(
        seat for seat, bid in bids if not are_opponents(seat, bidder) and bid.strain is trump
    )
    old = table.facts
    facts = BridgeFacts(
        old.vulnerable, last, bidder, old.doubled, old.redoubled, declarer, old.part_scores
    )
    return table.with_trump(trump, facts, ContractSettled(declarer, facts.contract))
