"""How a side stands in a hand."""

import attrs


@attrs.frozen
class Tally:
    """The ``count`` that some ``seats`` have of what decides the hand, against their goal.

    ``unit`` says what is counted, in the plural. The goal is ``at_least`` or ``at_most`` so many.

    >>> print(Tally((0, 2), 2, at_least=3), "/", Tally((1,), 7, "bags", at_most=9))
    2 of 3 tricks / bags 7, at most 9
    """

    seats: tuple[int, ...]
    count: int
    unit: str = "tricks"
    at_least: int | None = attrs.field(default=None, kw_only=True)
    at_most: int | None = attrs.field(default=None, kw_only=True)

    def __str__(self) -> str:
        low, high = self.at_least, self.at_most
        if high is None and low is not None:
            if self.count > low:
                return f"{self.count} {self.unit}, {low} needed"
            return f"{self.count} of {low} {self.unit}"
        if high is None:
            return f"{self.unit} {self.count}"
        if not high:
            goal = "wants none"
        elif low is None:
            goal = f"at most {high}"
        else:
            goal = f"wants exactly {low}" if low == high else f"wants {low} to {high}"
        return f"{self.unit} {self.count}, {goal}"
