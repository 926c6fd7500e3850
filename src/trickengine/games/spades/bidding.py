"""The bidding: the offer of a blind nil, and then one bid from each seat."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Final

import attrs

from trickengine import IllegalActionError, Suit
from trickengine.engine import Action, Refusal
from trickengine.games.spades.actions import NIL, Bid, BlindNil, Look
from trickengine.games.spades.facts import SpadesFacts, SpadesPhase, SpadesTable, partner_of
from trickengine.games.spades.play import start_play
from trickengine.primitives import Round, around

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades

TRICKS: Final = 13
BIDS: Final = tuple([Bid(tricks) for tricks in range(TRICKS + 1)])
BLIND_NIL_DEFICIT: Final = 100


def open_hand(table: SpadesTable) -> SpadesPhase:
    """A side that may bid blind leaves its cards face down until it has been asked."""
    table = table.with_trump(Suit.SPADES, table.facts or SpadesFacts())
    asked = tuple([seat for seat in around(table, table.dealer) if may_bid_blind(table, seat)])
    for seat in asked:
        table = table.hide_hand(seat)
    return BlindBidding(table, asked) if asked else start_bidding(table)


def may_bid_blind(table: SpadesTable, seat: int) -> bool:
    """Only a side that trails by 100 or more may, and only at a table that plays it."""
    return table.rules.blind_nil and max(table.scores) - table.scores[seat] >= BLIND_NIL_DEFICIT


class BlindBidding(Round["Spades", SpadesFacts, BlindNil | Look]):
    """Each seat of the trailing side bids blind nil or looks. One blind nil ends the asking."""

    __slots__ = ()
    name: ClassVar[str] = "blind_bidding"

    def choices(self, table: SpadesTable, seat: int) -> Sequence[BlindNil | Look]:
        return [Look(), BlindNil()]

    def after(self, action: BlindNil | Look) -> SpadesPhase:
        seat = self.turn
        table = self.table.look(seat)
        if isinstance(action, Look):
            return self.next_seat(table)
        table = table.with_facts(attrs.evolve(table.facts, blind_nil=seat))
        return start_bidding(with_bid(table, seat, NIL).look(partner_of(seat)))

    def close(self, table: SpadesTable) -> SpadesPhase:
        return start_bidding(table)


class Bidding(Round["Spades", SpadesFacts, Bid]):
    """Each seat bids once, and partners may not bid more tricks than there are."""

    __slots__ = ("most",)

    def __init__(self, table: SpadesTable, seats: tuple[int, ...]) -> None:
        self.most: int = TRICKS - table.facts.contract(seats[0])
        Round.__init__(self, table, seats)

    def choices(self, table: SpadesTable, seat: int) -> Sequence[Bid]:
        return BIDS[: self.most + 1]

    def refusal(self, action: Action) -> IllegalActionError | None:
        refusal = self._rule_against(action)
        return None if refusal is None else refusal.error()

    def _rule_against(self, action: Action) -> Refusal | None:
        if isinstance(action, Bid):
            tricks, most = action.tricks, self.most
            if not 0 <= tricks <= TRICKS:
                return Refusal("bid_out_of_range", "A bid is for 0 to {most} tricks.", most=TRICKS)
            if tricks > most:
                sentence = "Your partner has bid {partners_bid}, so you may bid {most} at most."
                return Refusal("bid_too_high", sentence, partners_bid=TRICKS - most, most=most)
        elif isinstance(action, BlindNil):
            if not self.table.rules.blind_nil:
                sentence = "Blind nil is not played at this table."
                return Refusal("option_is_off", sentence, option="blind_nil")
            sentence = "Only a side that trails by {deficit} may bid blind nil, before it looks."
            return Refusal("cannot_bid_blind", sentence, deficit=BLIND_NIL_DEFICIT)
        return None

    def after(self, action: Bid) -> SpadesPhase:
        return self.next_seat(with_bid(self.table, self.turn, action.tricks))

    def close(self, table: SpadesTable) -> SpadesPhase:
        return start_play(table)


def start_bidding(table: SpadesTable) -> SpadesPhase:
    """From the dealer's left, all bid but a seat that has bid blind."""
    seats = [seat for seat in around(table, table.dealer) if seat != table.facts.blind_nil]
    return Bidding(table, tuple(seats))


def with_bid(table: SpadesTable, seat: int, tricks: int) -> SpadesTable:
    """The table once a seat has bid."""
    facts = table.facts
    bids = list(facts.bids)
    bids[seat] = tricks
    return table.with_facts(SpadesFacts(tuple(bids), facts.blind_nil, facts.bags))
