"""The earlier states of a game, without replaying it from the start each time."""

from functools import cached_property

from trickengine.engine.actions import Action, Deal
from trickengine.engine.state import State, restore


class Timeline:
    """The states that led to ``end``.

    It keeps the state just after each deal that it has passed, so any state is within one hand
    of a kept one. Keeping them all would take many times the memory of the game.
    """

    def __init__(self, end: State) -> None:
        self._end = end
        start = restore(*end._match.start.arguments())  # type: ignore[arg-type]
        self._kept = {0: start, end.step: end}

    @cached_property
    def _actions(self) -> list[Action]:
        return [action for _, action in self._end.history]

    def state_at(self, step: int) -> State:
        """The state after this many actions, from 0 to all of them."""
        state = next(self._kept[each] for each in range(step, -1, -1) if each in self._kept)
        while state.step < step:
            action = self._actions[state.step]
            state = state.apply(action)
            if isinstance(action, Deal):
                self._kept[state.step] = state
        return state
