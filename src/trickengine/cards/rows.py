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


def row_of(cards: Sequence[Card]) -> int:
    """The row of these cards."""
    row = 0
    for card in reversed(cards):
        row = row << BITS | index_of(card) + 1
    return row


def cards_of(row: int) -> tuple[Card, ...]:
    """The cards of a row, in order."""
    cards = []
    while row:
        cards.append(CARDS[(row & DIGIT) - 1])
        row >>= BITS
    return tuple(cards)
