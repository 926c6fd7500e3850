"""Perfect trick play between two sides with all cards open, by the quickest sound search."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any

from trickengine.cards.masks import removed, size_of
from trickengine.engine.hand.phase import THE_TABLE, Phase
from trickengine.engine.hand.table import Table
from trickengine.primitives.trick_play import TrickPlay
from trickengine.solver.budget import QUICK_POSITIONS
from trickengine.solver.double_dummy import TrickCounter, has_plain_tricks
from trickengine.solver.layout import cards_in_play, has_layout
from trickengine.solver.objectives import final_tallies, search_for_points
from trickengine.solver.partitions import Partition
from trickengine.solver.point_counter import MOST_WORTH, PointCounter

# About 10 MB, which is enough for most deals of 13 tricks.
_MOST_SPARE = 100_000
_SPARE: list[list[Partition]] = []


def values(phase: TrickPlay, budget: int) -> list[int]:
    """What each legal action brings the mover's side, looking at up to ``budget`` positions.

    That is its final tally, or its lead in points where its seats have different goals.
    """
    side = phase.table.side_of(phase.turn)
    sign = -1 if less_is_better(phase) else 1
    if not phase.kernel.has_one_goal_a_side():
        search = search_for_points(side, functools.partial(_lead, phase.turn, side, sign), budget)
        return [sign * int(search.after(phase, action)) for action in phase.legal]
    with _spare_partitions() as spare:
        counter = quick_counter(phase, side, budget, spare)
        if counter is not None:
            return _counted(phase, side, counter)
    return final_tallies(phase, side, sign, budget)


def final_tally(phase: TrickPlay, side: tuple[int, ...], budget: int) -> int:
    """The tally with which either side ends the hand. It is quicker than valuing every action."""
    with _spare_partitions() as spare:
        counter = quick_counter(phase, side, budget, spare)
        if counter is not None:
            taken = phase.kernel.rules.tally(phase.current_table(), side)
            return taken + counter.most(None, (counter.at_stake + 1) // 2)
    sign = -1 if less_is_better(phase) else 1
    tallies = final_tallies(phase, side, sign, budget)
    return max(tallies) if (phase.turn in side) == (sign > 0) else min(tallies)


def less_is_better(phase: TrickPlay) -> bool:
    """Whether the mover wants the lowest of ``values``."""
    if phase.kernel.has_one_goal_a_side():
        return phase.kernel.goal_of(phase.turn).is_to_lose
    return bool(phase.table.rules.lowest_score_wins)


def _lead(seat: int, side: tuple[int, ...], sign: int, points: tuple[int, ...]) -> float:
    best_of_theirs = max(sign * each for other, each in enumerate(points) if other not in side)
    return float(sign * points[seat] - best_of_theirs)


@contextlib.contextmanager
def _spare_partitions() -> Iterator[list[Partition]]:
    """Those of the search before, unless another thread has them.

    With new ones, the garbage collector would take a quarter of the time of a search.
    """
    try:
        spare = _SPARE.pop()
    except IndexError:
        spare = []
    yield spare
    if len(spare) > _MOST_SPARE:
        del spare[_MOST_SPARE:]
        for partition in spare:
            partition.next = None
    _SPARE[:] = [spare]


def quick_counter(
    phase: TrickPlay, side: tuple[int, ...], budget: int, spare: list[Partition] | None = None
) -> TrickCounter | PointCounter | None:
    """A search on the layout of the position, if that gives what the phases would."""
    kernel = phase.kernel
    if not has_layout(phase) or not _is_settled(phase, side):
        return None
    positions = (budget - len(phase.legal)) * QUICK_POSITIONS
    worths = kernel.card_worths() if kernel.hooks.card_worth else None
    is_to_lose = less_is_better(phase)
    if worths is None and not is_to_lose and has_plain_tricks(phase):
        return TrickCounter(phase, side, positions, spare)
    if worths is not None and not all(0 <= worth <= MOST_WORTH for worth in worths):
        return None
    return PointCounter(phase, side, positions, worths, is_to_lose=is_to_lose)


def _is_settled(phase: TrickPlay, side: tuple[int, ...]) -> bool:
    """Whether the hooks that are still to come leave the play and its worth as they are."""
    kernel, end = phase.kernel, _end_of_a_line(phase)
    if kernel.hooks.head_start and not kernel.hooks.card_worth:
        return False
    if kernel.waits_for(phase.held) and not all(_only_shows(phase, each) for each in phase.legal):
        return False
    return (
        end.turn == THE_TABLE
        and end.table.sides == phase.table.sides
        and kernel.rules.head_start(end.table, side) == kernel.rules.head_start(phase.table, side)
    )


def _end_of_a_line(phase: TrickPlay) -> Phase:
    """What follows the cards that are now in the hands, which might be more play."""
    end: Phase = phase
    for _ in range(size_of(cards_in_play(phase)) - phase.place):
        if isinstance(end, TrickPlay):
            end = end.after(end.legal[0])
    return end


def _only_shows(phase: TrickPlay, action: Any) -> bool:
    """Whether a card calls the last hook that was due, and that at most shows or tells a thing."""
    after = phase.after(action)
    if not isinstance(after, TrickPlay) or after.kernel.waits_for(after.held):
        return False
    was, now, seat = phase.current_table(), after.current_table(), phase.owner()
    hands = list(was.hand_masks)
    hands[seat] = removed(hands[seat], action.card.bit)
    return tuple(hands) == now.hand_masks and _terms(was) == _terms(now) and has_layout(after)


def _terms(table: Table) -> tuple[object, ...]:
    aside = [table.aside(seat) for seat in range(table.players)]
    cards = (table.undealt, aside, table.moves_to_winnings)
    return table.facts, table.sides, table.trump, table.sitting_out, cards


def _counted(
    phase: TrickPlay, side: tuple[int, ...], counter: TrickCounter | PointCounter
) -> list[int]:
    taken = phase.kernel.rules.tally(phase.current_table(), side)
    more = (counter.at_stake + 1) // 2
    found = []
    action: Any
    for action in phase.legal:
        more = counter.most(action.card, more)
        found.append(taken + more)
    return found
