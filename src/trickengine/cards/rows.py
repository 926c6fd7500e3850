"""Rows: cards in an order as one integer, which is how the engine holds a trick.

Each card is a digit of six bits, one more than its index. The first card is the lowest digit, and
the empty row is 0.
"""

from __future__ import annotations

from typing import Final

from trickengine.cards.card import CARDS, Card

DIGIT: Final = 63
BITS: Final = 6
_ONE_CARD: Final = tuple([CARDS[digit - 1 : digit] for digit in range(DIGIT + 1)])


def row_of(cards: tuple[Card, ...]) -> int:
    """The row of these cards."""
    row = shift = 0
    for card in cards:
        row |= card.index + 1 << shift
        shift += BITS
    return row


def cards_of(row: int) -> tuple[Card, ...]:
    """The cards of a row, in order."""
    cards = _ONE_CARD[row & DIGIT]
    while row > DIGIT:
        row >>= BITS
        cards = cards + _ONE_CARD[row & DIGIT]
    return cards
