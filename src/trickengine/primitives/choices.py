"""A phase that states once what is legal, and why the rest is not."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from trickengine._native import mypyc_attr
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import A, Phase
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.actions import Action
from trickengine.engine.values.refusals import Refusal


@mypyc_attr(allow_interpreted_subclasses=True)
class Choice(Phase[R_co, F, A]):
    """A seat picks one of ``choices``, unless ``forbids`` names a rule against it.

    That one method decides what is legal and words every refusal, so the two cannot disagree.
    It is called while the phase is being built, so a subclass sets its own attributes first.
    """

    __slots__ = ("_choices",)

    def __init__(self, table: Table[R_co, F], turn: int, choices: Sequence[A]) -> None:
        Phase.__init__(self, table, turn, ())
        self._choices = choices
        self.legal = self._allowed(choices)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        twin = Phase.on_table(self, table)
        assert isinstance(twin, Choice)
        twin._offer(self._choices)  # noqa: SLF001
        return twin

    def _offer(self, choices: Sequence[A]) -> None:
        self._choices = choices
        self.legal = self._allowed(choices)

    def _allowed(self, choices: Sequence[A]) -> tuple[A, ...]:
        offered = tuple(choices)
        for place, action in enumerate(offered):
            if self.forbids(action) is not None:
                rest = [each for each in offered[place + 1 :] if self.forbids(each) is None]
                return offered[:place] + tuple(rest)
        return offered

    def forbids(self, action: Action) -> Refusal | IllegalActionError | None:
        """The rule against an action, if there is one. It is asked about any action at all."""
        return None

    def refusal(self, action: Action) -> IllegalActionError | None:
        refusal = self.forbids(action)
        return refusal.error() if isinstance(refusal, Refusal) else refusal
