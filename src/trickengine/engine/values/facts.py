"""The base class of a game's public facts."""

from collections.abc import Sequence
from typing import Generic

import attrs
from typing_extensions import TypeVar

from trickengine.engine.errors import Code_co
from trickengine.engine.values.codes import Outcome_co, Phase_co


@attrs.frozen
class Facts(Generic[Phase_co, Outcome_co, Code_co]):
    """What is special to a game and known to the whole table, such as who made trump.

    A game's subclass gives every field a default, which holds before the first deal. With
    ``metadata={"holds": "seat"}``, ``"distance"``, ``"per_seat"`` or ``"card"``,
    ``View.from_dict`` checks a field. With ``{"option": name}``, an encoder leaves it out while
    that option is at its default.

    A game may derive from ``Facts[Phases, Outcomes, Codes]``, each a ``Literal`` of the words that
    it adds to the engine's. They type ``state.phase``, ``result.outcome`` and the code of what
    ``why_not`` returns, and the game's schema lists them.
    """

    def describe(self, names: Sequence[str]) -> str:
        """A short line for a score sheet, given a name for each seat. It may be empty."""
        return ""

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        """A sentence on what decided a scored hand, such as the makers' tricks. It may be empty."""
        return ""


F_co = TypeVar("F_co", bound=Facts, covariant=True, default=Facts)
