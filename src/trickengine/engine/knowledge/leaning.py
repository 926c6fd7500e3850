"""Leaning a deal toward the places where its cards are the more likely to lie."""

from __future__ import annotations

from random import Random
from typing import Final

Odds = dict[int, list[float]]
"""For the bit of each card that may move, its odds of lying in each pile: 0 where it cannot."""

_SWAPS_A_CARD: Final = 12


def lean(piles: list[int], odds: Odds, rng: Random) -> None:
    """Swap cards, so that a placing comes up in proportion to the product of its cards' odds.

    This is the Metropolis method. It starts from a uniform deal, so it rules none out.
    """
    bits, rows, random = list(odds), list(odds.values()), rng.random
    places = [pile for bit in bits for pile, cards in enumerate(piles) if cards & bit]
    for _ in range(_SWAPS_A_CARD):
        for one, ours in enumerate(rows):
            # The whole part of one number picks the other card, and its fraction decides.
            luck = random() * len(rows)
            other = int(luck)
            theirs, here, there = rows[other], places[one], places[other]
            if (luck - other) * ours[here] * theirs[there] < ours[there] * theirs[here]:
                places[one], places[other] = there, here
                piles[here] ^= bits[one] ^ bits[other]
                piles[there] ^= bits[one] ^ bits[other]
