"""Who sits with whom."""


def partner_of(seat: int) -> int:
    """The seat across the table."""
    return (seat + 2) % 4


def are_opponents(seat: int, other: int) -> bool:
    """Whether two seats are on different sides."""
    return seat % 2 != other % 2
