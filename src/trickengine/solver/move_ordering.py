"""Which card a count of tricks tries first. No value depends on it, only the time to find one.

The weights were chosen by the number of positions searched in random deals of 13 tricks.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.solver.holdings import SuitBits
from trickengine.solver.layout import BitLayout, Seat, highest

if TYPE_CHECKING:
    from mypy_extensions import i64

# What speaks for a lead. A void opponent has many replies, all of which have to be searched.
_PARTNER_RUFFS: Final = 60
_TO_PARTNER: Final = 48
_WINNER: Final = 40
_SEQUENCE: Final = 40
_THROUGH_A_TOP_CARD: Final = 15
_RUFFED: Final = -25
_FOE_IS_VOID: Final = -45
# Short suits leave fewer replies to search, and fewer shapes.
_FOES_CARD: Final = -4
_OWN_CARD: Final = -3
_WORST: Final = -1_000


@final
class MoveOrder:
    """Each method picks the most promising of the ``moves`` that are left."""

    def __init__(self, layout: BitLayout, suits: list[SuitBits]) -> None:
        self._suits: Final = suits
        self._trumps: Final[i64] = layout.trumps

    def lead(self, seat: Seat, live: i64, moves: i64, hint: i64) -> i64:
        """The ``hint``, or winners, ruffs and leads to partner, in suits that opponents hold."""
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
            score: i64 = _OWN_CARD * holding.length(seat)
            other = seat.left
            while other is not seat:
                hand = other.hand & live
                if other.is_ours == seat.is_ours:
                    friends |= hand & suit.cards or hand & self._trumps
                else:
                    foes |= hand & suit.cards or hand & self._trumps
                    score += _FOES_CARD * holding.length(other) or _FOE_IS_VOID
                other = other.left
            card, top = cards & -cards, highest(cards)
            rest = holding.cards ^ highest(holding.cards)
            second = highest(rest)
            if holding.top is seat.left:
                score += _THROUGH_A_TOP_CARD if second & friends else 0
            elif holding.top.is_ours == seat.is_ours and second & seat.left.hand:
                score += _THROUGH_A_TOP_CARD
            if foes > suit.cards:
                score += 0 if friends > foes else _RUFFED
            elif friends > suit.cards:
                score += _PARTNER_RUFFS
            elif top > foes and top > friends:
                card = top
                score += _WINNER
            elif friends > foes:
                score += _TO_PARTNER
            else:
                # With the next two cards, the side can drive out the highest.
                next_two = second | highest(rest ^ second)
                if next_two & next_two - 1 and not next_two & foes:
                    card = card if next_two & friends else top
                    score += _SEQUENCE
            if score > most:
                best, most = card, score
        return best

    def low_card(self, seat: Seat, live: i64, led: i64, moves: i64) -> i64:
        """The lowest card that follows, or else a loser from a long suit. Trumps come last."""
        best = moves & -moves
        if moves & led or moves == best:
            return best
        most: i64 = _WORST
        for suit in self._suits:
            cards = moves & suit.cards & ~self._trumps
            if cards:
                card = cards & -cards
                holding = suit.holding(live)
                score = holding.length(seat) + (1 if holding.top is seat else 0)
                if card > live & suit.cards & ~seat.hand:
                    score -= 2
                if score > most:
                    best, most = card, score
        return best


def cover(beating: i64, led: i64, best: i64, friends: i64, foes: i64) -> i64:
    """The cheapest card that wins a trick for the side, or that makes it dear for the other, or 0.

    ``friends`` and ``foes`` are the cards with which the other seats can still claim the trick.
    """
    if not beating or friends > foes:
        return 0
    if beating < foes and beating & led and (friends > best or foes > led):
        return 0
    cards = beating & -highest(foes & highest(beating) - 1 | best)
    return cards & -cards
