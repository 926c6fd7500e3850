"""The result of a hand."""

from typing import Any, Generic

import attrs

from trickengine.cards import Suit
from trickengine.engine.values.facts import F_co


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
        from trickengine.engine.values import json_data

        return json_data.to_dict(self)
