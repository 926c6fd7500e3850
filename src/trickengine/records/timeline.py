"""The earlier states of a game, without replaying it from the start each time."""

from functools import cached_property

from trickengine.engine.match.state import (
    State,
    first_state,
    redo,
    start_of,
)
from trickengine.engine.values.actions import Action, Deal


class Timeline:
    """The states that led to ``end``.

    It keeps the state just after each deal that it has passed, so any state is within one hand
    of a kept one. Keeping them all would take many times the memory of the game.
    """

    def __init__(self, end: State) -> None:
        self._end = end
        start = first_state(start_of(end))
        self._kept = {0: start, end.step: end}

    @cached_property
    def _history(self) -> tuple[tuple[int | None, Action], ...]:
        return self._end.history

    def state_at(self, step: int) -> State:
        """The state after this many actions, from 0 to all of them."""
        state = next(self._kept[each] for each in range(step, -1, -1) if each in self._kept)
        while state.step < step:
            seat, action = self._history[state.step]
            state = redo(state, seat, action)
            if isinstance(action, Deal):
                self._kept[state.step] = state
        return state
