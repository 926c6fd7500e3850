"""The plain values that describe a hand: piles, tricks, facts and results."""

from collections.abc import Sequence
from typing import Any, Generic, Literal

import attrs
from typing_extensions import TypeVar

from trickengine.cards import Card, Suit

Sides = tuple[tuple[int, ...], ...]


@attrs.frozen
class Pile:
    """A place where cards lie.

    ``hand`` and ``aside`` belong to a seat; the second holds what it has discarded or is about to
    pass. ``undealt`` is the rest of the pack, and ``turned`` what was turned up from it.
    """

    kind: Literal["hand", "aside", "undealt", "turned"]
    seat: int | None = None


@attrs.frozen
class Trick:
    """A trick, finished or under way: ``seats[i]`` played ``cards[i]``.

    ``suit`` is the suit to follow, and ``winner`` the seat that wins so far. Both are ``None``
    until a card is led.
    """

    leader: int
    cards: tuple[Card, ...]
    seats: tuple[int, ...]
    suit: Suit | None
    winner: int | None


@attrs.frozen
class Facts:
    """What is special to a game and known to the whole table, such as who made trump.

    A game's subclass gives every field a default, which holds before the first deal. With
    ``metadata={"holds": "seat"}``, ``"per_seat"`` or ``"card"``, ``View.from_dict`` checks a field.
    """

    def describe(self, names: Sequence[str]) -> str:
        """A short line for a score sheet, given a name for each seat. It may be empty."""
        return ""

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        """A sentence on what decided a scored hand, such as the makers' tricks. It may be empty."""
        return ""


F_co = TypeVar("F_co", bound=Facts, covariant=True, default=Facts)


@attrs.frozen
class HandResult(Generic[F_co]):
    """One line of the score sheet. All of it is public.

    ``outcome`` is the game's word for how the hand ended, such as ``made``. ``tricks_won`` and
    ``points`` are what each seat took in this hand, and ``scores`` the totals after it.
    """

    dealer: int
    trump: Suit | None
    facts: F_co
    outcome: str
    thrown_in: bool
    tricks_won: tuple[int, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        from trickengine.engine import wire

        return wire.to_dict(self)
