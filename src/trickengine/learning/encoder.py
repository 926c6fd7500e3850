"""Views as arrays."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic

import numpy as np
from numpy.typing import NDArray
from typing_extensions import TypeVar

from trickengine.engine import Action, Rules, View
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.values.numbers import whole_number
from trickengine.learning.action_list import all_actions
from trickengine.learning.layout import ObservationLayout

A = TypeVar("A", bound=Action, default=Any)


class Encoder(Generic[A]):
    """Turns the views of a game under these rules into NumPy arrays of a fixed shape.

    A ``version`` of the layout is the same in every release. ``history_rows`` sets the room for
    the events of a hand, for a game whose hands are longer than the default allows.

    >>> from trickengine import game_names, get_game
    >>> encoder = Encoder(get_game(game_names()[0])())
    >>> encoder.observe(encoder.rules.new_game().deal().view(0)).shape == encoder.shape
    True
    """

    def __init__(
        self, rules: Rules[A, Any, Any], *, version: int = 1, history_rows: int | None = None
    ) -> None:
        if not isinstance(rules, Rules):
            raise TrickEngineError(f"An encoder takes the rules of a game, not {quote(rules)}.")
        if whole_number(version) != 1:
            raise TrickEngineError(f"The only version of the layout is 1, not {quote(version)}.")
        rows = None if history_rows is None else positive("history_rows", history_rows)
        self._rules = rules
        self._actions: tuple[Any, ...] = all_actions(rules)
        self._layout = ObservationLayout(rules, self._actions, rows)

    @property
    def rules(self) -> Rules[A, Any, Any]:
        """The game and its options."""
        return self._rules

    @property
    def version(self) -> int:
        """The version of the layout. Save it with a model."""
        return 1

    @property
    def actions(self) -> tuple[A, ...]:
        """Every action that a seat can ever take. An action's index is its id."""
        return self._actions

    @property
    def shape(self) -> tuple[int]:
        """The shape of an observation."""
        return (self._layout.size,)

    @property
    def parts(self) -> Mapping[str, slice]:
        """Where each part of an observation lies, by name and in order."""
        return MappingProxyType(self._layout.parts)

    def mask(self, view: View[Any, A, Any, Any]) -> NDArray[np.int8]:
        """1 at the id of each legal action, and 0 elsewhere."""
        self._check(view)
        mask = np.zeros(len(self._actions), np.int8)
        self._layout.numbering.mark(view.legal_actions(), mask.data)
        return mask

    def observe(self, view: View[Any, A, Any, Any]) -> NDArray[np.float32]:
        """All that the view's seat has seen in this hand, with the scores."""
        self._check(view)
        observation = np.zeros(self._layout.size, np.float32)
        self._layout.write(view, observation.data)
        return observation

    def bounds(self, most_hands: int) -> NDArray[np.float32]:
        """Internal: the least and the most of each place in an observation, as two rows."""
        ranges = self._layout.ranges(self.rules.pack, most_hands)
        return np.array(ranges, np.float32).T.copy()

    def _check(self, view: object) -> None:
        if not isinstance(view, View):
            raise TrickEngineError(f"An encoder takes state.view(seat), not {quote(view)}.")
        if view.rules is not self._rules and view.rules != self._rules:
            raise TrickEngineError(f"This encoder is for {self._rules}, not for {view.rules}.")

    def __getstate__(self) -> tuple[Any, int, int]:
        return self._rules, self.version, self._layout.history_rows

    def __setstate__(self, state: tuple[Any, int, int]) -> None:
        rules, version, rows = state
        Encoder.__init__(self, rules, version=version, history_rows=rows)


def positive(name: str, value: object) -> int:
    """An argument that must be a whole number above 0."""
    number = whole_number(value)
    if number is None or number < 1:
        raise TrickEngineError(f"{name} must be a whole number above 0, not {quote(value)}.")
    return number
