"""The general search: alpha-beta over the phases themselves, so that every hook has its say."""

from __future__ import annotations

import math
from typing import Final, final

from trickengine.cards.rows import BITS, DIGIT
from trickengine.engine.hand.phase import THE_TABLE, Phase, each_seats_phase
from trickengine.engine.values.actions import Action
from trickengine.primitives.trick_play import TrickPlay
from trickengine.solver.budget import MOST_REMEMBERED, Budget

_ENDLESS: Final[float] = math.inf


class Objective:
    """What a search plays for: a value that ``seats`` push up, and all the others down.

    Only ``at_end`` has to be written. The other methods save work.
    """

    def __init__(self, seats: tuple[int, ...]) -> None:
        self.seats: Final = seats

    def at_end(self, end: Phase) -> float:
        """The value of a hand that is over."""
        raise NotImplementedError

    def take_step(self, before: Phase, phase: Phase) -> bool:
        """Follow the line that is being searched, and say whether the seats still have hope."""
        return True

    def key(self, phase: TrickPlay) -> object:
        """At a lead: the same for all positions that have the same to come, or else ``None``."""
        return None

    def banked(self, phase: Phase) -> float:
        """The part of the value that is already won, at a position that has a key."""
        return 0.0

    def actions(self, phase: Phase) -> tuple[Action, ...]:
        """The actions that have to be tried: none, if the seats have no hope."""
        return phase.legal


@final
class TreeSearch:
    """The value of perfect play for an objective. A line with no hope is worth minus infinity.

    A value is exact if it lies between ``low`` and ``high``. Otherwise the true one is at least as
    far beyond them.
    """

    def __init__(self, objective: Objective, budget: Budget) -> None:
        self._objective: Final = objective
        self._budget: Final = budget
        self._ours: Final = sum([1 << seat for seat in objective.seats])
        # Bounds on what is still to come, by the objective's key.
        self._at_least: Final[dict[object, float]] = {}
        self._at_most: Final[dict[object, float]] = {}
        # In each situation, the action that last proved good enough.
        self._killers: Final[dict[int, Action]] = {}

    def value(self, phase: Phase, low: float, high: float) -> float:
        """The value of a position."""
        return self._step(phase, phase, low, high)

    def after(
        self, phase: Phase, action: Action, low: float = -math.inf, high: float = math.inf
    ) -> float:
        """The value of an action."""
        self._budget.spend()
        return self._step(phase, phase.after(action), low, high)

    def _step(self, before: Phase, phase: Phase, low: float, high: float) -> float:
        objective = self._objective
        if not objective.take_step(before, phase):
            return -_ENDLESS
        if phase.turn == THE_TABLE:
            return objective.at_end(phase)
        if not isinstance(phase, TrickPlay):
            return self._best(each_seats_phase(phase)[0], low, high)
        key = None if phase.row else objective.key(phase)
        if key is None:
            return self._best(phase, low, high)
        return self._recall_or_search(phase, key, low, high)

    def _recall_or_search(self, phase: TrickPlay, key: object, low: float, high: float) -> float:
        banked = self._objective.banked(phase)
        known = self._at_least.get(key)
        if known is not None and banked + known >= high:
            return banked + known
        known = self._at_most.get(key)
        if known is not None and banked + known <= low:
            return banked + known
        value = self._best(phase, low, high)
        if value > low:
            _remember(self._at_least, key, value - banked)
        if value < high:
            _remember(self._at_most, key, value - banked)
        return value

    def _best(self, phase: Phase, low: float, high: float) -> float:
        actions = self._objective.actions(phase)
        if len(actions) <= 1:
            return self.after(phase, actions[0], low, high) if actions else -_ENDLESS
        is_ours = self._ours >> phase.turn & 1 != 0
        best = -_ENDLESS if is_ours else _ENDLESS
        situation = _situation(phase) if isinstance(phase, TrickPlay) else -1
        for action in _with_first(actions, self._killers.get(situation)):
            value = self.after(phase, action, low, high)
            if value >= high if is_ours else value <= low:
                self._killers[situation] = action
                return value
            if is_ours and value > best:
                best, low = value, max(low, value)
            elif not is_ours and value < best:
                best, high = value, min(high, value)
        return best


def _remember(bounds: dict[object, float], key: object, bound: float) -> None:
    if len(bounds) >= MOST_REMEMBERED:
        bounds.clear()
    bounds[key] = bound


def _situation(phase: TrickPlay) -> int:
    """Positions that tend to call for the same card: one seat and hand, after the same lead."""
    hand = phase.kernel.hands[phase.owner()] & phase.held
    return hand << BITS | phase.row & DIGIT


def _with_first(actions: tuple[Action, ...], first: Action | None) -> tuple[Action, ...]:
    for place in range(1, len(actions)):
        if actions[place] is first:
            return (actions[place], *actions[:place], *actions[place + 1 :])
    return actions
