"""Perfect trick play between two sides, with all cards open, for any game."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Final, final

from trickengine.bots.counting import OverBudgetError, TrickCounter, is_countable, overrides
from trickengine.bots.playouts import any_end
from trickengine.engine.actions import Action
from trickengine.engine.phase import HandOver, Phase
from trickengine.primitives.tricks import TrickPlay

_ENDLESS: Final = 1 << 60
_SEAT_BITS: Final = 5


class SidesChangeError(Exception):
    """The play can change who is on whose side."""


class _PathMattersError(Exception):
    """What is still to be won depends on more than the cards that are left and the leader."""


def totals(phase: TrickPlay, side: tuple[int, ...], budget: int) -> list[int]:
    """The side's final tally after each legal action, looking at up to ``budget`` positions."""
    if not phase.table.rules.lowest_score_wins and is_countable(phase):
        return _counted(phase, side, budget)
    walker = _Walker(phase, side, budget)
    try:
        return walker.totals(not overrides(phase.rules, "tally"))
    except _PathMattersError:
        return walker.totals(False)


def _counted(phase: TrickPlay, side: tuple[int, ...], budget: int) -> list[int]:
    counter = TrickCounter(phase, side, budget)
    taken = phase.rules.tally(phase._table_now(), side)
    tricks = (counter.tricks_left + 1) // 2
    found = []
    action: Any
    for action in phase.legal:
        tricks = counter.most(action.card, tricks)
        found.append(taken + tricks)
    return found


@final
class _Walker:
    """Alpha-beta over the phases themselves, so that every hook has its say.

    Values are the side's tally, negated where the lowest score wins. If the tally is a plain sum
    of the tricks' worth, what is still to come is remembered at each lead. That it is such a sum
    is checked at the end of every line.
    """

    def __init__(self, phase: TrickPlay, side: tuple[int, ...], budget: int) -> None:
        self._root: Final = phase
        self._table: Final = phase._table_now()
        self._finished: Final = any_end(phase)
        self._side: Final = side
        self._is_ours: Final = [seat in side for seat in range(phase.table.players)]
        self._sign: Final = -1 if phase.table.rules.lowest_score_wins else 1
        self._budget = budget
        self._remembers = True
        self._at_least: Final[dict[int, int]] = {}
        self._at_most: Final[dict[int, int]] = {}
        # For each seat, the action that last proved good enough with so many cards on the table.
        self._killers: Final[dict[int, Action]] = {}

    def totals(self, remembers: bool) -> list[int]:
        self._remembers = remembers
        so_far = self._sign * self._root.rules.tally(self._table, self._side) if remembers else 0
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

    def _best(self, phase: TrickPlay, so_far: int, goal: int) -> int:
        """A lower bound on the value if that reaches ``goal``, and else an upper bound."""
        legal = phase.legal
        if len(legal) == 1:
            return self._after(phase, legal[0], so_far, goal)
        is_ours = self._is_ours[phase.turn]
        best = -_ENDLESS if is_ours else _ENDLESS
        key = _situation(phase)
        for action in _with_first(legal, self._killers.get(key)):
            value = self._after(phase, action, so_far, goal)
            if (value >= goal) == is_ours:
                self._killers[key] = action
                return value
            best = max(best, value) if is_ours else min(best, value)
        return best

    def _after(self, phase: TrickPlay, action: Action, so_far: int, goal: int) -> int:
        self._budget -= 1
        if self._budget < 0:
            raise OverBudgetError
        following = phase.after(action)
        # A game may go on to a second round of tricks, which starts with no card played.
        if not isinstance(following, TrickPlay) or following.unplayed > phase.unplayed:
            return self._at_end(following, so_far)
        if not self._remembers:
            return self._best(following, so_far, goal)
        if following.table is not phase.table:
            self._check_hands(following)
        if following.cards:
            return self._best(following, so_far, goal)
        return self._at_lead(following, so_far + self._latest_gain(following), goal)

    def _at_lead(self, phase: TrickPlay, so_far: int, goal: int) -> int:
        key = phase.unplayed << _SEAT_BITS | phase.turn
        value = so_far + self._at_least.get(key, -_ENDLESS)
        if value >= goal:
            return value
        value = so_far + self._at_most.get(key, _ENDLESS)
        if value < goal:
            return value
        value = self._best(phase, so_far, goal)
        (self._at_least if value >= goal else self._at_most)[key] = value - so_far
        return value

    def _at_end(self, end: Phase, so_far: int) -> int:
        if end.table._sides != self._table._sides:
            raise SidesChangeError
        value = self._sign * self._root.rules.tally(end.table, self._side)
        if self._remembers and value != so_far + self._latest_gain(end):
            raise _PathMattersError
        return value

    def _latest_gain(self, phase: Phase) -> int:
        taken = phase._tricks_taken() or phase.table._taken
        if not self._is_ours[taken[-1].winner]:
            return 0
        return self._sign * self._root.rules.worth(self._finished, len(taken), taken[-1].cards)

    def _check_hands(self, phase: TrickPlay) -> None:
        """A watched card has appeared, and its hook was free to move cards."""
        for seat, hand in enumerate(self._table._hands):
            if (hand ^ phase.table._hands[seat]) & phase.unplayed:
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
        if self._budget < 0:
            raise OverBudgetError
        if isinstance(phase, HandOver):
            return 0.0 if phase.points is None else self._worth(phase.points)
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
    hand = phase.table._hands[phase.turn] & phase.unplayed
    return hand << 6 | (phase.cards[0]._index if phase.cards else 63)


def _with_first(actions: tuple[Action, ...], first: Action | None) -> list[Action]:
    others = [action for action in actions if action is not first]
    return others if first is None or len(others) == len(actions) else [first, *others]
