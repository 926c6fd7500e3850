"""Which card a count of tricks tries first. No value depends on it, only the time to find one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.search.holdings import Suit
from trickengine.search.layout import Layout, Seat, highest

if TYPE_CHECKING:
    from mypy_extensions import i64

_WORST: Final = -1_000_000


@final
class MoveOrder:
    """Each method picks the most promising of the ``moves`` that are left."""

    def __init__(self, layout: Layout, suits: list[Suit]) -> None:
        self._suits: Final = suits
        self._trumps: Final[i64] = layout.trumps

    def lead(self, seat: Seat, live: i64, moves: i64, hint: i64) -> i64:
        """The ``hint``, or winners, ruffs and leads to partner, in suits that leave few replies."""
        if hint & moves:
            return hint
        best: i64 = 0
        most: i64 = _WORST
        for suit in self._suits:
            cards = moves & suit.cards
            if not cards:
                continue
            holding = suit.holding(live)
            friends: i64 = 0
            foes: i64 = 0
            score: i64 = 0
            other = seat.left
            while other is not seat:
                hand = other.hand & live
                if other.is_ours == seat.is_ours:
                    friends |= hand & suit.cards or hand & self._trumps
                else:
                    foes |= hand & suit.cards or hand & self._trumps
                    score -= 8 * holding.length(other) or 10
                other = other.left
            card = cards & -cards
            if cards > foes and cards > friends:
                card = highest(cards)
            if friends | cards > foes:
                score += 50
            elif foes > suit.cards:
                score -= 60
            if score > most:
                best, most = card, score
        return best

    def follow(
        self, seat: Seat, leader: Seat, winner: Seat, live: i64, led: i64, best: i64, moves: i64
    ) -> i64:
        """The cheapest card that wins the trick for the side, or else a low one."""
        trumps = self._trumps
        # The cards with which each side can still claim the trick, apart from this seat's.
        friends = best if winner.is_ours == seat.is_ours else 0
        foes = best ^ friends
        other = seat.left
        while other is not leader:
            hand = other.hand & live
            if other.is_ours == seat.is_ours:
                friends |= hand & led or hand & trumps
            else:
                foes |= hand & led or hand & trumps
            other = other.left
        beating = moves & (led | trumps) & -best
        if friends < foes and beating:
            winning = beating & -highest(foes)
            if winning:
                return winning & -winning
        return moves & -moves
