"""Rows: cards in an order as one integer, which is how the engine holds a trick.

Each card is a digit of eight bits, one more than its index. The first card is the lowest digit, and
the empty row is 0.
"""

from __future__ import annotations

from typing import Final

from trickengine.cards.card import Card, Pack

DIGIT: Final = 255
BITS: Final = 8


def row_of(cards: tuple[Card, ...]) -> int:
    """The row of these cards."""
    row = shift = 0
    for card in cards:
        row |= card.index + 1 << shift
        shift += BITS
    return row


def cards_of(row: int, pack: Pack) -> tuple[Card, ...]:
    """The cards of a row, in order."""
    alone = pack.alone
    cards = alone[row & DIGIT]
    while row > DIGIT:
        row >>= BITS
        cards = cards + alone[row & DIGIT]
    return cards
