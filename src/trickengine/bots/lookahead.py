"""What each action is likely to bring, judged only from a view."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from trickengine.bots.counting import TrickCounter, is_countable
from trickengine.bots.playouts import Habits
from trickengine.bots.seats import choices
from trickengine.bots.worlds import until_play, worlds
from trickengine.cards import Card, CardSet
from trickengine.engine import Action, HandOver, Phase, State, View
from trickengine.engine.trail import Taken
from trickengine.primitives.tricks import TrickPlay

# Plain trick play is solved from this many cards down, which takes about a millisecond.
_MOST_CARDS_SOLVED = 20
_NO_LIMIT = 10**9
# All the playouts on one world are of about this many cards together.
_CARDS_A_WORLD = 800
_MOST_PLAYOUTS = 8
_LADDER_CHECKS = 6


def evaluate(
    view: View, rng: Random, effort: int, *, actions: Sequence[Action] | None = None
) -> dict[Action, tuple[float, ...]]:
    """For each legal action, or each of ``actions``, its outcomes on the same ``effort`` worlds.

    An outcome is the points that the seat scores in this hand less the mean of its rivals',
    negated where the lowest score wins. So higher is always better.
    """
    wanted = choices(view) if actions is None else tuple(actions)
    lookahead = Lookahead(view, rng)
    rows = [lookahead.on_next_world(wanted) for _ in range(effort)]
    return {action: tuple(row[index] for row in rows) for index, action in enumerate(wanted)}


class Lookahead:
    """Tries the actions of one view on one imagined world after another."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._seat = view.seat
        self._rng = rng
        self._worlds = worlds(view, rng)
        rules = view.rules
        partners = next((side for side in rules.sides or () if view.seat in side), (view.seat,))
        self._rivals = [seat for seat in range(rules.players) if seat not in partners]
        self._sign = -1 if rules.lowest_score_wins else 1
        self._habits: dict[int, tuple[TrickPlay, Habits]] = {}
        self._ladders: dict[Hashable, list[float] | None] = {}

    def on_next_world(self, actions: Sequence[Any]) -> list[float]:
        """The outcome of each action, all on one new world and with the same dice."""
        world = next(self._worlds)
        seed = self._rng.getrandbits(30)
        cards = sum(world.hand_sizes)
        playouts = min(max(_CARDS_A_WORLD // (max(cards, 1) * len(actions)), 1), _MOST_PLAYOUTS)
        dice = [self._rng.getrandbits(30) for _ in range(playouts)]
        phase = world._phase
        if isinstance(phase, TrickPlay):
            solved = self._solved(phase, [action.card for action in actions])
            return solved or [self._played(phase, world.apply(a)._phase, dice) for a in actions]
        return [self._from(until_play(world.apply(action), seed), dice) for action in actions]

    def _from(self, state: State, dice: list[int]) -> float:
        phase = state._phase
        if not isinstance(phase, TrickPlay):
            return self._outcome(phase)
        solved = self._solved(phase, [None])
        return solved[0] if solved else self._played(phase, phase, dice)

    def _outcome(self, end: Phase) -> float:
        points = end.points if isinstance(end, HandOver) else None
        if points is None:
            return 0.0
        theirs = sum([points[seat] for seat in self._rivals]) / max(len(self._rivals), 1)
        return self._sign * (points[self._seat] - theirs)

    def _played(self, play: TrickPlay, phase: Phase, dice: list[int]) -> float:
        habits = self._habits_for(play)
        return sum([self._outcome(habits.finish(phase, seed)) for seed in dice]) / len(dice)

    def _habits_for(self, phase: TrickPlay) -> Habits:
        key = id(phase.rules)
        if key not in self._habits:
            # Keeping the phase keeps the id from being used again.
            self._habits[key] = (phase, Habits(phase))
        return self._habits[key][1]

    def _solved(self, phase: TrickPlay, cards: Sequence[Card | None]) -> list[float] | None:
        """The outcome of perfect play after each card, where that is quick and sound."""
        table = phase.table
        side = next((side for side in table.sides or () if self._seat in side), None)
        left = len(table.hand(phase.order[-1]) - CardSet(None, phase.played))
        if side is None or left * len(phase.order) > _MOST_CARDS_SOLVED:
            return None
        if len(table.sides or ()) != 2 or not is_countable(phase):
            return None
        key = (table.facts, table.trump, table.sides, table.sitting_out, len(phase.taken))
        if key not in self._ladders:
            self._ladders[key] = self._ladder(phase, side, left)
        ladder = self._ladders[key]
        if ladder is None:
            return None
        counter = TrickCounter(phase, side, _NO_LIMIT)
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
        return ladder if ladder == sorted(ladder) and ladder[0] < ladder[-1] else None


def _rescored(phase: TrickPlay, end: Phase, winners: list[int]) -> Phase:
    """What would have followed the play, had its last tricks gone to these seats."""
    tricks = end.table._taken[len(phase.taken) :]
    taken = [Taken(t.cards, t.seats, t.suit, w) for t, w in zip(tricks, winners, strict=False)]
    return phase.rules.finish(phase.table._after_play(end.table._played, (*phase.taken, *taken)))


def _climb(ladder: list[float], counter: TrickCounter, card: Card | None) -> float:
    for tricks, (below, above) in enumerate(pairwise(ladder), 1):
        if above > below and not counter.can_take(card, tricks):
            return below
    return ladder[-1]
