"""Alpha-beta over the phases themselves, so that every hook of a game has its say."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final, final

from trickengine.cards.rows import DIGIT
from trickengine.engine.hand.phase import THE_TABLE, HandOver, Phase, each_seats_phase, tricks_of
from trickengine.engine.values.actions import Action
from trickengine.primitives.trick_play import TrickPlay, any_end
from trickengine.solver.budget import BETWEEN_CHECKS, MOST_REMEMBERED, check_budget

_ENDLESS: Final = 1 << 60
_SEAT_BITS: Final = 5


class SidesChangeError(Exception):
    """The play can change who is on whose side."""


class _PathMattersError(Exception):
    """What is still to be won depends on more than the cards that are left and the leader."""


@final
class TallySearch:
    """The tally that ``side`` ends with, by null-window searches within a budget of positions.

    Values are that tally times ``sign``. If the tally is a plain sum of the tricks' worth, what
    is still to come is remembered at each lead. That it is such a sum is checked at the end of
    every line.
    """

    def __init__(self, phase: TrickPlay, side: tuple[int, ...], sign: int, budget: int) -> None:
        self._root: Final = phase
        self._rules: Final = phase.kernel.rules
        self._table: Final = phase.current_table()
        self._finished: Final = any_end(phase)
        self._side: Final = side
        self._is_ours: Final = [seat in side for seat in range(phase.table.players)]
        self._sign: Final = sign
        self._budget = budget
        self._remembers = not phase.kernel.hooks.see_the_past
        self._at_least: Final[dict[int, int]] = {}
        self._at_most: Final[dict[int, int]] = {}
        # In each situation, the action that last proved good enough.
        self._killers: Final[dict[int, Action]] = {}

    def totals(self) -> list[int]:
        """The side's final tally after each legal action."""
        try:
            return self._totals()
        except _PathMattersError:
            self._remembers = False
            return self._totals()

    def _totals(self) -> list[int]:
        so_far = self._sign * self._rules.tally(self._table, self._side) if self._remembers else 0
        value = so_far
        found = []
        for action in self._root.legal:
            low, high = -_ENDLESS, _ENDLESS
            while low < high:
                goal = max(value, low + 1)
                value = self._after(self._root, action, so_far, goal)
                low, high = (value, high) if value >= goal else (low, value)
            found.append(self._sign * value)
        return found

    def _best(self, phase: Phase, so_far: int, goal: int) -> int:
        """A lower bound on the value if that reaches ``goal``, and else an upper bound."""
        legal = phase.legal
        if len(legal) == 1:
            return self._after(phase, legal[0], so_far, goal)
        is_ours = self._is_ours[phase.turn]
        best = -_ENDLESS if is_ours else _ENDLESS
        key = _situation(phase) if isinstance(phase, TrickPlay) else -1
        for action in _with_first(legal, self._killers.get(key)):
            value = self._after(phase, action, so_far, goal)
            if (value >= goal) == is_ours:
                self._killers[key] = action
                return value
            best = max(best, value) if is_ours else min(best, value)
        return best

    def _after(self, phase: Phase, action: Action, so_far: int, goal: int) -> int:
        self._budget -= 1
        if self._budget & BETWEEN_CHECKS == BETWEEN_CHECKS:
            check_budget(self._budget)
        following = phase.after(action)
        if following.turn == THE_TABLE:
            return self._at_end(following, so_far)
        if not self._remembers:
            return self._best(each_seats_phase(following)[0], so_far, goal)
        if not isinstance(following, TrickPlay):
            raise _PathMattersError
        if following.table is not phase.table:
            self._check_cards(following)
        if following.row:
            return self._best(following, so_far, goal)
        return self._at_lead(following, so_far + self._latest_gain(following), goal)

    def _at_lead(self, phase: TrickPlay, so_far: int, goal: int) -> int:
        key = phase.held << _SEAT_BITS | phase.seats[0]
        value = so_far + self._at_least.get(key, -_ENDLESS)
        if value >= goal:
            return value
        value = so_far + self._at_most.get(key, _ENDLESS)
        if value < goal:
            return value
        value = self._best(phase, so_far, goal)
        bounds = self._at_least if value >= goal else self._at_most
        if len(bounds) >= MOST_REMEMBERED:
            bounds.clear()
        bounds[key] = value - so_far
        return value

    def _at_end(self, end: Phase, so_far: int) -> int:
        if end.table.sides != self._table.sides:
            raise SidesChangeError
        value = self._sign * self._rules.tally(end.table, self._side)
        if self._remembers and value != so_far + self._latest_gain(end):
            raise _PathMattersError
        return value

    def _latest_gain(self, phase: Phase) -> int:
        trick = tricks_of(phase)[-1]
        if not self._is_ours[trick.winner]:
            return 0
        return self._sign * self._rules.worth(self._finished, trick.number, trick.cards)

    def _check_cards(self, phase: TrickPlay) -> None:
        """A hook has changed the table, and was free to move cards or start another round."""
        if phase.kernel.rules is not self._rules:
            raise _PathMattersError
        for seat, hand in enumerate(self._root.kernel.hands):
            if (hand ^ phase.kernel.hands[seat]) & phase.held:
                raise _PathMattersError


@final
class PointsSearch:
    """Plain alpha-beta for a hand's points, which need not rise with a side's tally.

    ``worth`` is what ``side`` makes of the points. All searches share one ``budget`` of positions.
    """

    def __init__(
        self, side: tuple[int, ...], worth: Callable[[tuple[int, ...]], float], budget: int
    ) -> None:
        self._side: Final = side
        self._worth: Final = worth
        self._budget = budget

    def value(self, phase: Phase, low: float = -math.inf, high: float = math.inf) -> float:
        """The worth of perfect play from here, as far as it lies between the two bounds."""
        self._budget -= 1
        if self._budget & BETWEEN_CHECKS == BETWEEN_CHECKS:
            check_budget(self._budget)
        if isinstance(phase, HandOver):
            return 0.0 if phase.points is None else float(self._worth(phase.points))
        phase = each_seats_phase(phase)[0]
        is_ours = phase.turn in self._side
        for action in phase.legal:
            value = self.value(phase.after(action), low, high)
            if is_ours:
                low = max(low, value)
            else:
                high = min(high, value)
            if low >= high:
                break
        return low if is_ours else high


def _situation(phase: TrickPlay) -> int:
    """Positions that tend to call for the same card: one seat and hand, after the same lead."""
    hand = phase.kernel.hands[phase.owner()] & phase.held
    return hand << 6 | phase.row & DIGIT


def _with_first(actions: tuple[Action, ...], first: Action | None) -> list[Action]:
    others = [action for action in actions if action is not first]
    return others if first is None or len(others) == len(actions) else [first, *others]
