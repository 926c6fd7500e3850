"""The auction."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final

import attrs

from trickengine.engine import Action, HandOver, Pass, Refusal
from trickengine.games.bridge.actions import STRAINS, Bid, Call, Double, Redouble, short
from trickengine.games.bridge.events import ContractSettled
from trickengine.games.bridge.facts import BridgeFacts, BridgePhase, BridgeTable, are_opponents
from trickengine.games.bridge.play import start_play
from trickengine.primitives import Choice, left_of

if TYPE_CHECKING:
    from trickengine.games.bridge.rules import Bridge

BIDS: Final = tuple([Bid(level, strain) for level in range(1, 8) for strain in STRAINS])
OTHER_CALLS: Final[tuple[Call, ...]] = (Pass(), Double(), Redouble())
BIDS_OVER: Final = {None: BIDS} | {low: BIDS[place + 1 :] for place, low in enumerate(BIDS)}


def open_hand(table: BridgeTable) -> BridgePhase:
    """The dealer calls first."""
    facts = BridgeFacts(table.rules.vulnerable_on(table.hands_scored + 1))
    return Bidding(table.with_facts(facts), table.dealer, (), 0)


class Bidding(Choice["Bridge", BridgeFacts, Call]):
    """A seat's call, after these ``bids`` by these seats, and then so many ``passes`` in a row."""

    __slots__ = ("bids", "passes")
    name: ClassVar[str] = "bidding"

    def __init__(
        self, table: BridgeTable, turn: int, bids: tuple[tuple[int, Bid], ...], passes: int
    ) -> None:
        self.bids = bids
        self.passes = passes
        Choice.__init__(self, table, turn, OTHER_CALLS)
        self.legal += BIDS_OVER[table.facts.bid]

    def forbids(self, action: Action) -> Refusal | None:
        facts = self.table.facts
        if isinstance(action, Bid):
            if facts.bid is not None and action not in BIDS_OVER[facts.bid]:
                sentence = f"Your bid must beat {short(facts.bid)}."
                return Refusal("bid_too_low", sentence, bid=facts.bid)
        elif isinstance(action, Double):
            if facts.bidder is None or not are_opponents(self.turn, facts.bidder):
                sentence = "You may double only the opponents' last bid."
                return Refusal("cannot_double", sentence, already=False)
            if facts.doubled:
                return Refusal("cannot_double", "That bid has been doubled already.", already=True)
        elif isinstance(action, Redouble):
            if facts.bidder is None or are_opponents(self.turn, facts.bidder) or not facts.doubled:
                sentence = "You may redouble only the opponents' double."
                return Refusal("cannot_redouble", sentence, already=False)
            if facts.redoubled:
                sentence = "That bid has been redoubled already."
                return Refusal("cannot_redouble", sentence, already=True)
        return None

    def after(self, action: Call) -> BridgePhase:
        table, bids, facts = self.table, self.bids, self.table.facts
        next_seat = left_of(table, self.turn)
        if isinstance(action, Pass):
            passes = self.passes + 1
            if bids and passes == 3:
                return start_play(settle_contract(table, bids))
            if passes == 4:
                return HandOver(table, [0, 0, 0, 0], "passed_out")
            return Bidding(table, next_seat, bids, passes)
        if isinstance(action, Bid):
            facts = BridgeFacts(facts.vulnerable, action, bidder=self.turn)
            bids += ((self.turn, action),)
        else:
            facts = attrs.evolve(facts, doubled=True, redoubled=isinstance(action, Redouble))
        return Bidding(table.with_facts(facts), next_seat, bids, 0)


def settle_contract(table: BridgeTable, bids: tuple[tuple[int, Bid], ...]) -> BridgeTable:
    """The declarer is whoever, on the side of the last bid, first named its strain."""
    bidder, last = bids[-1]
    declarer = next(
        seat for seat, bid in bids if bid.strain is last.strain and not are_opponents(seat, bidder)
    )
    facts = attrs.evolve(table.facts, declarer=declarer)
    return table.with_trump(last.strain, facts, ContractSettled(declarer, facts.contract))
