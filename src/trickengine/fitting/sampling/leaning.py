"""Leaning a deal toward the places where its cards are the more likely to lie."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Final

from trickengine.fitting.sampling.conditions import Condition, may_be_met

Odds = dict[int, list[float]]
"""For the bit of each card that may move, its odds of lying in each pile: 0 where it cannot."""

_SWAPS_A_CARD: Final = 12


def lean(piles: list[int], odds: Odds, rng: Random, conditions: Sequence[Condition] = ()) -> None:
    """Swap cards, so that a placing comes up in proportion to the product of its cards' odds.

    This is the Metropolis method. It starts from a uniform deal, so it rules none out. A swap that
    would break one of the ``conditions`` is not made.
    """
    bits, rows, random = list(odds), list(odds.values()), rng.random
    places = [pile for bit in bits for pile, cards in enumerate(piles) if cards & bit]
    named = 0
    for condition in conditions:
        named |= condition.cards
    for _ in range(_SWAPS_A_CARD):
        for one, ours in enumerate(rows):
            # The whole part of one number picks the other card, and its fraction decides.
            luck = random() * len(rows)
            other = int(luck)
            theirs, here, there = rows[other], places[one], places[other]
            if (luck - other) * ours[here] * theirs[there] < ours[there] * theirs[here]:
                both = bits[one] ^ bits[other]
                piles[here] = piles[here] ^ both
                piles[there] = piles[there] ^ both
                if named and both & named and here != there and not may_be_met(conditions, piles):
                    piles[here] = piles[here] ^ both
                    piles[there] = piles[there] ^ both
                else:
                    places[one], places[other] = there, here
