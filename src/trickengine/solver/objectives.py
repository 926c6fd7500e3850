"""What the general search can play for: the points of a hand, or a side's tally."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Callable
from typing import Final, final

from trickengine.engine.hand.phase import THE_TABLE, HandOver, Phase, tricks_of
from trickengine.primitives.trick_play import TrickPlay, any_end
from trickengine.solver.budget import Budget
from trickengine.solver.tree_search import Objective, TreeSearch

_SEAT_BITS: Final = 5


class SidesChangeError(Exception):
    """The play can change who is on whose side."""


class _PathMattersError(Exception):
    """What is still to be won depends on more than the cards that are left and the leader."""


@final
class _ForPoints(Objective):
    def __init__(self, side: tuple[int, ...], worth: Callable[[tuple[int, ...]], float]) -> None:
        super().__init__(side)
        self._worth: Final = worth

    def at_end(self, end: Phase) -> float:
        assert isinstance(end, HandOver)
        return 0.0 if end.points is None else float(self._worth(end.points))


def search_for_points(
    side: tuple[int, ...], worth: Callable[[tuple[int, ...]], float], budget: int
) -> TreeSearch:
    """A search for the ``worth`` to a side of a hand's points. A hand thrown in is worth 0."""
    return TreeSearch(_ForPoints(side, worth), Budget(budget))


class _ForTally(Objective):
    """A side's final tally, times ``sign``."""

    def __init__(self, root: TrickPlay, side: tuple[int, ...], sign: int) -> None:
        super().__init__(side)
        self.root: Final = root
        self.sign: Final = sign

    def at_end(self, end: Phase) -> float:
        if end.table.sides != self.root.table.sides:
            raise SidesChangeError
        return float(self.sign * self.root.kernel.rules.tally(end.table, self.seats))


@final
class _ForSumOfTricks(_ForTally):
    """A tally that adds up the tricks' worth, so that what is still to come can be remembered.

    That it is such a sum is checked at the end of every line.
    """

    def __init__(self, root: TrickPlay, side: tuple[int, ...], sign: int) -> None:
        super().__init__(root, side, sign)
        self._finished: Final = any_end(root)
        # The value on the line that is being searched, after each number of tricks.
        self._sums: Final = {
            len(root.finished): sign * root.kernel.rules.tally(root.current_table(), side)
        }

    def at_end(self, end: Phase) -> float:
        value = super().at_end(end)
        if value != self.banked(end):
            raise _PathMattersError
        return value

    def take_step(self, before: Phase, phase: Phase) -> bool:
        if isinstance(phase, TrickPlay):
            if phase.table is not before.table:
                self._check_cards(phase)
            if phase.row:
                return True
        elif phase.turn != THE_TABLE:
            raise _PathMattersError
        trick, worth = tricks_of(phase)[-1], 0
        if trick.winner in self.seats:
            worth = self.root.kernel.rules.worth(self._finished, trick.number, trick.cards)
        self._sums[trick.number] = self._sums[trick.number - 1] + self.sign * worth
        return True

    def key(self, phase: TrickPlay) -> object:
        return phase.held << _SEAT_BITS | phase.seats[0]

    def banked(self, phase: Phase) -> float:
        return float(self._sums[len(tricks_of(phase))])

    def _check_cards(self, phase: TrickPlay) -> None:
        """A hook has changed the table, and was free to move cards or start another round."""
        if phase.kernel.rules is not self.root.kernel.rules:
            raise _PathMattersError
        for seat, hand in enumerate(self.root.kernel.hands):
            if (hand ^ phase.kernel.hands[seat]) & phase.held:
                raise _PathMattersError


def final_tallies(phase: TrickPlay, side: tuple[int, ...], sign: int, budget: int) -> list[int]:
    """A side's tally after each legal action. It wants more, or with a ``sign`` of -1 less."""
    shared = Budget(budget)
    if not phase.kernel.hooks.see_the_past:
        with contextlib.suppress(_PathMattersError):
            return _tallies(_ForSumOfTricks(phase, side, sign), shared)
    return _tallies(_ForTally(phase, side, sign), shared)


def _tallies(objective: _ForTally, budget: Budget) -> list[int]:
    """Tallies are whole numbers, so null windows can close in on each, from the one before."""
    search, phase = TreeSearch(objective, budget), objective.root
    value = objective.banked(phase)
    found = []
    for action in phase.legal:
        low, high = -math.inf, math.inf
        while low < high:
            goal = max(value, low + 1)
            value = search.after(phase, action, goal - 1, goal)
            low, high = (value, high) if value >= goal else (low, value)
        found.append(objective.sign * int(value))
    return found
