"""The phase protocol: a hand is a sequence of phases, each one decision long."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Final, final

from trickengine._native import mypyc_attr
from trickengine.engine.actions import Action
from trickengine.engine.definition import unwritten
from trickengine.engine.errors import IllegalActionError, listed
from trickengine.engine.events import Event
from trickengine.engine.table import Table
from trickengine.engine.trail import Taken
from trickengine.engine.values import Trick

THE_TABLE: Final = -1


@mypyc_attr(allow_interpreted_subclasses=True)
class Phase:
    """One decision: the ``table`` as it stands, whose ``turn`` it is, and what is ``legal``.

    A phase never changes. ``legal`` is the one source of truth: the engine passes ``after``
    nothing else, and asks ``refusal`` only for the wording. ``name`` becomes ``state.phase``.
    """

    __slots__ = ("_story", "legal", "table", "turn")
    name: ClassVar[str] = "dealing"

    def __init__(self, table: Table, turn: int, legal: tuple[Action, ...]) -> None:
        # The busiest subclasses set these four themselves, which plain Python does much sooner.
        self.table = table
        self.turn = turn
        self.legal = legal
        # The state that holds this phase keeps its events here, so that it can stay read-only.
        self._story: Any = None

    def after(self, action: Any) -> Phase:
        """The phase that follows a legal action."""
        raise unwritten(self, "after")

    def refusal(self, action: Action) -> IllegalActionError | None:
        """Name the rule that an action outside ``legal`` breaks, or leave it to the engine.

        The seat that tried reads the sentence, so it may tell nothing that this seat cannot see.
        """
        return None

    def _table_now(self) -> Table:
        """The table, for a phase that saves time by not updating it at every step."""
        return self.table

    def _tricks_taken(self) -> tuple[Taken, ...]:
        return self.table._taken

    def _trick(self) -> Trick | None:
        return None

    def _shown_by(self, action: Any) -> Event | None:
        """What a legal action proves to everybody about its seat's hand."""
        return None


@final
class HandOver(Phase):
    """The end of a hand: the ``points`` that each seat scores, or ``None`` to throw it in.

    ``outcome`` is the game's word for it, such as ``made``. The deal passes left, unless
    ``same_dealer`` is true.
    """

    __slots__ = ("outcome", "points", "same_dealer")

    def __init__(
        self,
        table: Table,
        points: Sequence[int] | None,
        outcome: str = "",
        *,
        same_dealer: bool = False,
    ) -> None:
        self.table = table
        self.turn = THE_TABLE
        self.legal = ()
        self._story = None
        if points is not None and len(points) != table.players:
            raise ValueError(f"A hand must be scored for all {table.players} seats.")
        self.points: Final[tuple[int, ...] | None] = None if points is None else tuple(points)
        self.outcome: Final = outcome or ("thrown_in" if points is None else "scored")
        self.same_dealer: Final = same_dealer


def refuse(phase: Phase, action: Action) -> IllegalActionError:
    """Why an action is not among a phase's legal ones."""
    error = phase.refusal(action)
    if error is not None:
        return error
    alike = [str(legal) for legal in phase.legal if legal.verb == action.verb]
    if alike:
        choices = ", ".join(alike[:12]) + (", ..." if len(alike) > 12 else "")
        return IllegalActionError("not_allowed", f"You may not '{action}', only: {choices}.")
    verbs = listed(dict.fromkeys([f"'{legal.verb}'" for legal in phase.legal]), "or")
    return IllegalActionError(
        "wrong_phase", f"This is no time for '{action.verb}': you must now {verbs}."
    )
