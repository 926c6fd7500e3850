"""The result of a hand."""

from typing import TYPE_CHECKING, Any, Generic

import attrs

from trickengine.cards import Suit
from trickengine.engine.values.codes import CommonOutcome, Word
from trickengine.engine.values.facts import F_co, Facts

if TYPE_CHECKING:

    class Outcome(str):
        """Gives ``result.outcome`` the type that the game's facts declare.

        Pyright takes the field for an instance of this class, which must then be a string.
        """

        def __get__(
            self, result: "HandResult[Facts[Any, Word, Any]]", owner: object
        ) -> Word | CommonOutcome: ...

    def from_text(outcome: str) -> Outcome: ...

else:
    Outcome, from_text = str, None


@attrs.frozen
class HandResult(Generic[F_co]):
    """One line of the score sheet. All of it is public.

    ``outcome`` is the game's word for how the hand ended, such as ``made``. ``tricks_won`` and
    ``points`` are what each seat took in this hand, and ``scores`` the totals after it.

    An ``Award`` that is made ``between_hands`` has a line of its own, with no trump or tricks.
    """

    dealer: int
    trump: Suit | None
    facts: F_co
    outcome: Outcome = attrs.field(converter=from_text)
    thrown_in: bool
    tricks_won: tuple[int, ...]
    points: tuple[int, ...]
    scores: tuple[int, ...]
    between_hands: bool = attrs.field(default=False, repr=False, metadata={"omit_none": True})

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data."""
        from trickengine.engine.values import json_data

        return json_data.to_dict(self)
