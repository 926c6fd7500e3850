"""Quick tricks: what a side is sure of at a lead, with no search."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.solver.holdings import Holding, SuitBits
from trickengine.solver.layout import BitLayout, Seat, highest

if TYPE_CHECKING:
    from mypy_extensions import i64

_MANY: Final = 64


@final
class QuickTricks:
    """After each yes, ``deciding`` has the cards whose rank it rests on."""

    def __init__(self, layout: BitLayout, suits: list[SuitBits]) -> None:
        self.deciding: i64 = 0
        self._seats: Final = layout.seats
        self._suits: Final = suits
        self._banned: Final[i64] = layout.banned
        self._trumps: Final = suits[-1] if layout.trumps else SuitBits(0, layout.seats[0], [])
        self._side_suits: Final = suits[:-1] if layout.trumps else suits
        self._ours: i64 = 0
        self._partners: Final[list[Seat | None]] = []
        for seat in layout.seats:
            self._ours |= seat.hand if seat.is_ours else 0
            side = [s for s in layout.seats if s.is_ours == seat.is_ours and s is not seat]
            self._partners.append(side[0] if len(side) == 1 else None)
        # How the cashing stands: the rounds of trumps so far, and of side suits still possible.
        self._drawn: i64 = 0
        self._spare: i64 = 0

    def in_trumps(self, is_ours: bool, live: i64, need: i64) -> bool:
        """One hand's trumps fall on different tricks, and only a higher trump beats each."""
        trumps = self._trumps.holding(live)
        against = trumps.cards & (~self._ours if is_ours else self._ours)
        for seat in self._seats:
            if seat.is_ours == is_ours and trumps.length(seat) >= need:
                rest = trumps.cards & (seat.hand | against)
                unbeaten: i64 = 0
                while rest:
                    card = highest(rest)
                    rest ^= card
                    unbeaten += -1 if card & against else 1
                    if unbeaten >= need:
                        self.deciding = card if rest & against else 0
                        return True
        return False

    def by_cashing(self, leader: Seat, live: i64, left: i64, need: i64) -> bool:
        """The leader cashes its winners, or those to which partner follows and then partner's."""
        trumps = self._trumps.holding(live)
        self._begin(leader, trumps, left)
        if self._cash(leader, leader, trumps, live, need) >= need:
            return True
        partner = self._partners[leader.place]
        if partner is None:
            return False
        self._begin(leader, trumps, left)
        need -= self._cash(leader, partner, trumps, live, need)
        entries = self._entries(leader.hand & self._may_lead(live), partner, trumps, live)
        self.deciding |= highest(entries)
        return entries != 0 and self._cash(partner, partner, trumps, live, need) >= need

    def fatal_leads(self, leader: Seat, live: i64, left: i64, need: i64) -> i64:
        """The suits whose lead lets an opponent in to cash ``need`` tricks."""
        trumps = self._trumps.holding(live)
        fatal: i64 = 0
        deciding: i64 = 0
        for seat in self._seats:
            if seat.is_ours != leader.is_ours:
                self._begin(seat, trumps, left)
                entries = self._entries(leader.hand & live, seat, trumps, live)
                if entries and self._spare and self._cash(seat, seat, trumps, live, need) >= need:
                    deciding |= self.deciding | entries
                    for suit in self._suits:
                        fatal |= suit.cards if suit.cards & entries else 0
        self.deciding = deciding
        return fatal

    def _begin(self, casher: Seat, trumps: Holding, left: i64) -> None:
        self.deciding = 0
        self._drawn = 0
        self._spare = left
        if trumps.cards:
            # A hand that is down to trumps has to ruff, and so takes the lead away.
            for seat in self._seats:
                if seat.is_ours == casher.is_ours:
                    self._spare = min(self._spare, left - trumps.length(seat))

    def _entries(self, leads: i64, seat: Seat, trumps: Holding, live: i64) -> i64:
        """The top cards with which a seat is sure to win one of these leads."""
        entries: i64 = 0
        for suit in self._suits:
            if leads & suit.cards:
                holding = suit.holding(live)
                if holding.top is seat and (
                    holding is trumps or self._unruffed(seat, holding, trumps)
                ):
                    entries |= highest(holding.cards)
        return entries

    def _may_lead(self, live: i64) -> i64:
        return live if self._banned & ~live else live & ~self._banned

    def _cash(self, seat: Seat, follower: Seat, trumps: Holding, live: i64, need: i64) -> i64:
        """Up to ``need`` winners of a seat, trumps first, for as long as ``follower`` follows."""
        may_lead = self._may_lead(live)
        taken: i64 = 0
        if trumps.top is seat and trumps.cards & may_lead:
            taken = self._drawn = min(min(trumps.winners, trumps.length(follower)), need)
            self.deciding |= trumps.deciding(taken)
        for suit in self._side_suits:
            if taken < need and suit.cards & may_lead & seat.hand:
                holding = suit.holding(live)
                if holding.top is seat:
                    rounds = min(holding.winners, holding.length(follower))
                    rounds = min(rounds, self._unruffed(seat, holding, trumps))
                    rounds = min(rounds, min(self._spare, need - taken))
                    self.deciding |= holding.deciding(rounds)
                    self._spare -= rounds
                    taken += rounds
        return taken

    def _unruffed(self, seat: Seat, holding: Holding, trumps: Holding) -> i64:
        """For how many rounds of a suit each opponent with a trump left must follow."""
        rounds: i64 = _MANY
        if trumps.cards:
            other = seat.left
            while other is not seat:
                if other.is_ours != seat.is_ours and trumps.length(other) > self._drawn:
                    rounds = min(rounds, holding.length(other))
                other = other.left
        return rounds
