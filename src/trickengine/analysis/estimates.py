"""Means with confidence intervals, from sums that take the same room for any number of values."""

import math
from fractions import Fraction

import attrs

_Z = 1.959964
_SMALL_T = (12.706, 4.303, 3.182, 2.776)


@attrs.frozen
class Estimate:
    """A measured ``value``, with the ends of its 95% confidence interval.

    They are infinite if there was too little to go on.
    """

    value: float
    low: float
    high: float

    def to_dict(self) -> dict[str, float | None]:
        """Plain JSON data, in which an infinite end is ``None``."""
        return {k: v if math.isfinite(v) else None for k, v in attrs.asdict(self).items()}


@attrs.frozen
class Sums:
    """Exact sums of independent values, so that the order in which they come cannot matter."""

    count: int = 0
    total: Fraction = Fraction(0)
    squares: Fraction = Fraction(0)

    def plus(self, value: Fraction) -> "Sums":
        """The sums with one more value."""
        return Sums(self.count + 1, self.total + value, self.squares + value * value)

    def mean(self) -> Estimate:
        """The mean, with Student's interval."""
        mean = float(self.total / self.count)
        if self.count < 2:
            return Estimate(mean, -math.inf, math.inf)
        variance = (self.squares - self.total**2 / self.count) / (self.count - 1)
        reach = _student(self.count - 1) * math.sqrt(variance / self.count)
        return Estimate(mean, mean - reach, mean + reach)

    def rate(self) -> Estimate:
        """The mean of values that lie between 0 and 1.

        Two values are added at each end for the interval, after Agresti and Coull. Without them,
        a short run of wins would pass for certainty.
        """
        mean = float(self.total / self.count)
        padded = Sums(self.count + 4, self.total + 2, self.squares + 2).mean()
        return Estimate(mean, max(0.0, padded.low), min(1.0, padded.high))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, from its Cornish-Fisher expansion."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + 2.3723 / freedom + 2.8225 / freedom**2 + 2.5558 / freedom**3 + 1.59 / freedom**4
