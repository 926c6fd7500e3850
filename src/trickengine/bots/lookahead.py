"""What each action is likely to bring, judged only from a view."""

import functools
import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from trickengine.bots.counting import TrickCounter, is_countable
from trickengine.bots.gains import gain
from trickengine.bots.playouts import Habits
from trickengine.bots.seats import choices
from trickengine.bots.worlds import until_play, worlds
from trickengine.cards import Card
from trickengine.engine import Action, HandOver, Phase, View
from trickengine.primitives.tricks import TrickPlay

# Plain trick play is solved from this many cards down. That is too quick to need a budget.
_MOST_CARDS_SOLVED = 20
_NO_BUDGET = 10**9
_PLAYOUTS = 2
_LADDER_CHECKS = 6


class Prospect(NamedTuple):
    """What an action led to on one world.

    ``tally`` is that of the seat's side where a card was judged by playouts, and otherwise 0.
    """

    outcome: float
    tally: float = 0.0


def evaluate(
    view: View, rng: Random, effort: int, *, actions: Sequence[Action] | None = None
) -> dict[Action, tuple[float, ...]]:
    """For each legal action, or each of ``actions``, its outcomes on the same ``effort`` worlds.

    An outcome is the seat's ``gain`` in this hand, so higher is always better.
    """
    wanted = choices(view) if actions is None else tuple(actions)
    lookahead = Lookahead(view, rng)
    rows = [lookahead.on_next_world(wanted) for _ in range(effort)]
    return {action: tuple(row[i].outcome for row in rows) for i, action in enumerate(wanted)}


class Lookahead:
    """Tries the actions of one view on one imagined world after another."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._seat = view.seat
        self._rng = rng
        self._worlds = worlds(view, rng)
        self._gain = functools.cache(functools.partial(gain, view.rules, view.seat))
        self._habits: dict[object, Habits] = {}
        self._ladders: dict[object, list[float] | None] = {}

    def on_next_world(self, actions: Sequence[Any]) -> list[Prospect]:
        """The prospect of each action, all on one new world and with the same dice."""
        world = next(self._worlds)
        dice = [self._rng.getrandbits(30) for _ in range(_PLAYOUTS)]
        phase = world._phase
        if not isinstance(phase, TrickPlay):
            starts = [until_play(world.apply(action), dice[0])._phase for action in actions]
            return [Prospect(self._from_first_lead(start, dice[0])) for start in starts]
        solved = self._solved(phase, [action.card for action in actions])
        if solved is not None:
            return [Prospect(outcome) for outcome in solved]
        habits = self._habits_for(phase)
        starts = [world.apply(action)._phase for action in actions]
        return [self._mean(phase, [habits.finish(at, seed) for seed in dice]) for at in starts]

    def _from_first_lead(self, phase: Phase, seed: int) -> float:
        if not isinstance(phase, TrickPlay):
            return self._outcome(phase)
        solved = self._solved(phase, [None])
        return solved[0] if solved else self._outcome(self._habits_for(phase).finish(phase, seed))

    def _outcome(self, end: Phase) -> float:
        points = end.points if isinstance(end, HandOver) else None
        return 0.0 if points is None else self._gain(points)

    def _mean(self, play: TrickPlay, ends: list[Phase]) -> Prospect:
        outcomes = [self._outcome(end) for end in ends]
        tallies = [play.rules.tally(end.table, self._side(end)) for end in ends]
        return Prospect(math.fsum(outcomes) / len(ends), sum(tallies) / len(ends))

    def _side(self, phase: Phase) -> tuple[int, ...]:
        return next((side for side in phase.table.sides or () if self._seat in side), (self._seat,))

    def _habits_for(self, phase: TrickPlay) -> Habits:
        key = (type(phase.rules), phase.rules.ranking)
        if key not in self._habits:
            self._habits[key] = Habits(phase)
        return self._habits[key]

    def _solved(self, phase: TrickPlay, cards: Sequence[Card | None]) -> list[float] | None:
        """The outcome of perfect play after each card, where that is quick and sound."""
        table = phase.table
        left = (table._hands[phase.order[-1]] & phase.unplayed).bit_count()
        if left * len(phase.order) > _MOST_CARDS_SOLVED or len(table.sides or ()) != 2:
            return None
        side = self._side(phase)
        if not is_countable(phase):
            return None
        key = (table.facts, table.trump, table.sides, table.sitting_out, left)
        if key not in self._ladders:
            self._ladders[key] = self._ladder(phase, side, left)
        ladder = self._ladders[key]
        if ladder is None:
            return None
        counter = TrickCounter(phase, side, _NO_BUDGET)
        return [_climb(ladder, counter, card) for card in cards]

    def _ladder(self, phase: TrickPlay, side: tuple[int, ...], left: int) -> list[float] | None:
        """The outcome for each count of the tricks left, if that decides and more is better."""
        ours = [seat for seat in phase.order if seat in side][:1]
        theirs = [seat for seat in phase.order if seat not in side][:1]
        if not ours or not theirs:
            return None
        habits = self._habits_for(phase)
        ends = [habits.finish(phase, seed << 20) for seed in range(1, _LADDER_CHECKS + 1)]
        ladder = [
            self._outcome(_rescored(phase, ends[0], ours * tricks + theirs * (left - tricks)))
            for tricks in range(left + 1)
        ]
        so_far = phase.rules.tally(phase._table_now(), side)
        for end in ends:
            tricks = phase.rules.tally(end.table, side) - so_far
            if not 0 <= tricks <= left or ladder[tricks] != self._outcome(end):
                return None
        return ladder if ladder == sorted(ladder) else None


def _rescored(phase: TrickPlay, end: Phase, winners: list[int]) -> Phase:
    """What would have followed the play, had its last tricks gone to these seats."""
    tricks = end.table._taken[len(phase.taken) :]
    taken = [trick.won_by(seat) for trick, seat in zip(tricks, winners, strict=False)]
    return phase.rules.finish(phase.table._after_play(end.table._played, (*phase.taken, *taken)))


def _climb(ladder: list[float], counter: TrickCounter, card: Card | None) -> float:
    """The highest rung that the side can reach. Tricks that change nothing are not searched."""
    for tricks, (below, above) in enumerate(pairwise(ladder), 1):
        if above > below and not counter.can_take(card, tricks):
            return below
    return ladder[-1]
