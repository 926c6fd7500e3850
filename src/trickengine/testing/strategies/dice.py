"""The chance in one example, laid out so that Hypothesis shrinks it well."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from random import Random
from typing import TypeVar

import attrs
from hypothesis import assume
from hypothesis import strategies as st

from trickengine.testing.shrinking.cuts import CUTS, Cut

T = TypeVar("T")

SEEDS = st.integers(0, 2**32 - 1)
_SEED_BYTES = 4
_GUARDS = 16
_SIZE = _SEED_BYTES + 2 * (len(CUTS) + _GUARDS)
# For the dice, and for any game's options. The two share one size because Hypothesis copies one
# string over another, and turns a copy that does not fit into zeros.
BYTES = st.binary(min_size=_SIZE, max_size=_SIZE)


def pick(values: Sequence[T], byte: int) -> T:
    """The value that a byte stands for. A smaller byte gives an earlier one."""
    return values[byte * len(values) // 256]


@attrs.frozen
class Dice:
    """A seed, and the bytes that follow from it. They settle a whole game."""

    seed: int
    deals: int
    phase: int
    place: int
    dealer: int
    temper: int


def _read(data: bytes) -> tuple[Dice, frozenset[Cut]]:
    seed = int.from_bytes(data[:_SEED_BYTES], "big")
    # Hypothesis starts from the end of a string, so the pairs are read from there.
    are_zero = [not any(data[at : at + 2]) for at in range(_SIZE - 2, _SEED_BYTES - 1, -2)]
    rng = Random(seed)
    guards = rng.sample(are_zero[:_GUARDS], 2)
    assume(not (seed and any(guards)))
    cuts = compress(CUTS, are_zero[_GUARDS:])
    return Dice(seed, *rng.randbytes(5)), frozenset(cuts)


DICE = BYTES.map(_read)
"""Dice, and the parts to cut from their game.

Changing one choice of a game changes all that follows, and so loses a rare failure. Therefore
Hypothesis is given no choices to shrink. It has two bytes for each cut, which is made if both are
zero. That is all but never so in a new example, and is the first thing that shrinking tries.

Each seed also has two guards, pairs of bytes that must not be zero. Once shrinking has zeroed the
other guards, nearly every other seed is refused at once, which saves most of the time.

It is all one string because, given many small draws, Hypothesis spends most examples on copying
one over another, which repeats the same deal.
"""
