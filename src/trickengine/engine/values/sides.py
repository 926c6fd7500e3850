"""Who plays with whom."""

from collections.abc import Sequence

Sides = tuple[tuple[int, ...], ...]


def as_sides(sides: Sequence[Sequence[int]]) -> Sides:
    """Sides in the form that is kept, from lists or tuples."""
    return tuple([tuple(side) for side in sides])


def side_of(sides: Sides | None, seat: int) -> tuple[int, ...]:
    """A seat and its partners. With no sides, it is alone."""
    for side in sides or ():
        if seat in side:
            return side
    return (seat,)
