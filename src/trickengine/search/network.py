"""A small neural network that is quick in plain Python, and gives the same sums on every machine.

Each value of each feature has a whole weight for each of ``UNITS`` hidden units. A unit's output is
the sum of its weights, or 0 if that is negative. The score is the outputs of the even units less
those of the odd ones. All the units lie side by side in one integer, so that one ``+`` adds to all.
"""

from __future__ import annotations

from typing import Any, Final, final

UNITS: Final = 48
MOST_FEATURES: Final = 25
MOST_WEIGHT: Final = 160
"""Within these two limits, a unit's sum fits in ``_SUM_BITS``."""
VALUES: Final = 16
"""Every feature is below this."""
SCORE_SCALE: Final = 80
"""What scores this much more than something else is *e* times as likely."""

Weights = list[list[list[int]]]
"""By feature, value and unit. A value that learning never met has an empty list."""
Sums = Any
"""All the units in one integer. As an ``int``, the compiled build would try to shrink it."""

_SUM_BITS: Final = 12
_FULL: Final = (1 << _SUM_BITS) - 1
# A unit's place has room for the outputs of all the units together.
_PLACE_BITS: Final = 18


def _side_by_side(numbers: list[int]) -> Sums:
    total = sum([number << _PLACE_BITS * unit for unit, number in enumerate(numbers)])
    # Positive numbers add more quickly, and what they carry beyond the last unit does no harm.
    return total % (1 << _PLACE_BITS * UNITS)


NO_SUMS: Final = _side_by_side([1 << _SUM_BITS] * UNITS)
"""The sums before any feature. Each has the bit above it set, and loses that if it goes below 0."""
_ODD_UNITS: Final = _side_by_side([0, _FULL] * (UNITS // 2))


@final
class Network:
    """The weights, ready to add. Choices that share features can share that part of their sums."""

    def __init__(self, weights: Weights) -> None:
        self._rows: Final = [[_side_by_side(row) for row in feature] for feature in weights]

    def add(self, sums: Sums, first: int, values: list[int]) -> Sums:
        """The sums with the values of more features, which are numbered from ``first``."""
        for value in values:
            sums += self._rows[first][value]
            first += 1
        return sums


def score(sums: Sums) -> int:
    """What the network makes of the sums of all the features."""
    signs = sums & NO_SUMS
    outputs = sums & signs - (signs >> _SUM_BITS)
    # Flipping its bits takes an output from _FULL, and the remainder adds up the places.
    total: int = (outputs ^ _ODD_UNITS) % ((1 << _PLACE_BITS) - 1)
    return total - _FULL * (UNITS // 2)
