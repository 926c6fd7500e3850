"""The values in which a game states its contract: what a bid says, and what the seats play for."""

from collections.abc import Iterable

import attrs

from trickengine.cards import Suit


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seats)


@attrs.frozen
class Goal:
    """Seats that pool what they take, and want a tally of ``at_least`` or ``at_most`` so much.

    With neither bound, more is better. With ``or_all``, seats that keep their tally down do even
    better by taking everything, as in shooting the moon.

    >>> nil, contract = Goal([0], at_most=0), Goal([2], at_least=4)
    >>> nil.is_to_lose, contract.is_to_lose
    (True, False)
    """

    seats: tuple[int, ...] = attrs.field(converter=_seats)
    at_least: int | None = attrs.field(default=None, kw_only=True)
    at_most: int | None = attrs.field(default=None, kw_only=True)
    or_all: bool = attrs.field(default=False, kw_only=True)

    @property
    def is_to_lose(self) -> bool:
        """Whether less is better from the start."""
        return self.at_most is not None and not self.at_least


@attrs.frozen
class BidTerms:
    """What a bid says: the ``number`` that it names, if any, and the ``suit``.

    A bid that ``is_bold`` shows a hand that even a careful player would bid, as going alone does.
    """

    number: int | None = None
    suit: Suit | None = None
    is_bold: bool = attrs.field(default=False, kw_only=True)
