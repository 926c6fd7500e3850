"""The base class of a game's public facts."""

from collections.abc import Sequence

import attrs
from typing_extensions import TypeVar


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
