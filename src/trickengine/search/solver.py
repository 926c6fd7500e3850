"""Perfect trick play between two sides with all cards open, by the quickest sound search."""

import functools
from typing import Any

from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.alpha_beta import PointsSearch, TallySearch
from trickengine.search.double_dummy import TrickCounter, is_countable


def values(phase: TrickPlay, budget: int) -> list[int]:
    """What each legal action brings the mover's side, looking at up to ``budget`` positions.

    That is its final tally, or its lead in points where its seats have different goals.
    """
    side = phase.table.side_of(phase.turn)
    sign = -1 if less_is_better(phase) else 1
    if not phase.kernel.has_one_goal_a_side():
        search = PointsSearch(side, functools.partial(_lead, phase.turn, side, sign), budget)
        return [sign * int(search.value(phase.after(action))) for action in phase.legal]
    if sign > 0 and is_countable(phase):
        return _counted(phase, side, budget)
    return TallySearch(phase, side, sign, budget).totals()


def less_is_better(phase: TrickPlay) -> bool:
    """Whether the mover wants the lowest of ``values``."""
    if phase.kernel.has_one_goal_a_side():
        return phase.kernel.goal_of(phase.turn).is_to_lose
    return bool(phase.table.rules.lowest_score_wins)


def _lead(seat: int, side: tuple[int, ...], sign: int, points: tuple[int, ...]) -> float:
    best_of_theirs = max(sign * each for other, each in enumerate(points) if other not in side)
    return float(sign * points[seat] - best_of_theirs)


def _counted(phase: TrickPlay, side: tuple[int, ...], budget: int) -> list[int]:
    counter = TrickCounter(phase, side, budget)
    taken = phase.kernel.rules.tally(phase.current_table(), side)
    tricks = (counter.tricks_left + 1) // 2
    found = []
    action: Any
    for action in phase.legal:
        tricks = counter.most(action.card, tricks)
        found.append(taken + tricks)
    return found
