"""Rows: cards in an order as one integer, which is how the engine holds a trick.

Each card is a digit of six bits, one more than its index. The first card is the lowest digit, and
the empty row is 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from trickengine.cards.card import CARDS, Card, index_of

DIGIT: Final = 63
BITS: Final = 6
# For each length of a row, where its digits lie.
_SHIFTS: Final = [list(range(0, BITS * length, BITS)) for length in range(107)]


def row_of(cards: Sequence[Card]) -> int:
    """The row of these cards."""
    row = 0
    for card in reversed(cards):
        row = row << BITS | index_of(card) + 1
    return row


def cards_of(row: int) -> tuple[Card, ...]:
    """The cards of a row, in order."""
    shifts = _SHIFTS[(row.bit_length() + BITS - 1) // BITS]
    return tuple(CARDS[(row >> shift & DIGIT) - 1] for shift in shifts)
