"""Who plays with whom."""

Sides = tuple[tuple[int, ...], ...]


def side_of(sides: Sides | None, seat: int) -> tuple[int, ...]:
    """A seat and its partners. With no sides, it is alone."""
    for side in sides or ():
        if seat in side:
            return side
    return (seat,)
