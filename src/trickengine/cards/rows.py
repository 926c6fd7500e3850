"""Rows: cards in an order as one integer, which is how the engine holds a trick.

Each card is a digit of eight bits, one more than its index. The first card is the lowest digit, and
the empty row is 0.
"""

from __future__ import annotations

from typing import Final

from trickengine.cards.card import Card, Pack
from trickengine.cards.masks import added

DIGIT: Final = 255
BITS: Final = 8


def row_of(cards: tuple[Card, ...]) -> int:
    """The row of these cards."""
    row = shift = 0
    for card in cards:
        row |= card.index + 1 << shift
        shift += BITS
    return row


def with_row(mask: int, row: int) -> int:
    """A mask, with the cards of a row added."""
    while row:
        mask = added(mask, 1 << (row & DIGIT) - 1)
        row >>= BITS
    return mask


def cards_of(row: int, pack: Pack) -> tuple[Card, ...]:
    """The cards of a row, in order."""
    pairs = pack.pairs
    cards = pairs[row >> BITS & DIGIT][row & DIGIT]
    while row := row >> 2 * BITS:
        cards = cards + pairs[row >> BITS & DIGIT][row & DIGIT]
    return cards
