"""What each action is likely to bring, judged only from a view."""

import functools
import math
from collections.abc import Sequence
from itertools import islice, pairwise
from random import Random
from typing import Any, NamedTuple

from trickengine.cards import Card
from trickengine.cards.masks import size_of
from trickengine.engine import Acted, Action, HandOver, Pass, Phase, View
from trickengine.engine.hand.claims import hand_out
from trickengine.engine.match.state import phase_of
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.alpha_beta import PointsSearch
from trickengine.search.auctions import is_auction
from trickengine.search.budget import OverBudgetError
from trickengine.search.determinization import determinizations, until_play
from trickengine.search.double_dummy import TrickCounter, is_countable
from trickengine.search.payoffs import gain
from trickengine.search.rollouts import RolloutPolicy
from trickengine.search.worlds import World

# Plain trick play is solved from this many cards down. That is too quick to need a budget.
_MOST_CARDS_COUNTED = 20
_NO_BUDGET = 10**9
# Any other play between two sides is searched for its points, from fewer cards down.
_MOST_CARDS_SEARCHED = 10
_SEARCH_BUDGET = 2_000
_ROLLOUTS = 2
_DRAWS_FOR_A_BID = 4


class Prospect(NamedTuple):
    """What an action led to on one world.

    ``tally`` is that of the seat's goal where a card was judged by rollouts, and otherwise 0.
    """

    outcome: float
    tally: float = 0.0


def evaluate(
    view: View, rng: Random, effort: int, *, actions: Sequence[Action] | None = None
) -> dict[Action, tuple[float, ...]]:
    """For each legal action, or each of ``actions``, its outcomes on the same ``effort`` worlds.

    An outcome is the seat's ``gain`` in this hand, so higher is always better.
    """
    wanted = view.legal_actions() if actions is None else tuple(actions)
    evaluator = Evaluator(view, rng)
    rows = [evaluator.on_next_world(wanted) for _ in range(effort)]
    return {action: tuple(row[i].outcome for row in rows) for i, action in enumerate(wanted)}


class Evaluator:
    """Tries the actions of one view on one imagined world after another."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._seat = view.seat
        self._rng = rng
        self._worlds = determinizations(view, rng)
        self._gain = functools.cache(functools.partial(gain, view.rules, view.seat))
        self._policies: dict[object, RolloutPolicy] = {}
        self._payoff_tables: dict[object, list[float]] = {}
        self._is_too_large = False
        self._bidder = _unexplained_bidder(view)

    def on_next_world(self, actions: Sequence[Any]) -> list[Prospect]:
        """The prospect of each action, all on one new world and with the same dice."""
        world = self._next_world()
        dice = [self._rng.getrandbits(30) for _ in range(_ROLLOUTS)]
        phase = world.phase
        if not isinstance(phase, TrickPlay):
            starts = [world.state.apply(action, seat=self._seat) for action in actions]
            states = [until_play(start, dice[0]) for start in starts]
            return [Prospect(self._from_first_lead(phase_of(state), dice[0])) for state in states]
        exact = self.exact_outcomes(phase, actions)
        if exact is not None:
            return [Prospect(outcome) for outcome in exact]
        policy = self._policy(phase)
        phases = [phase.after(action) for action in actions]
        return [self._mean(phase, [policy.finish(at, seed) for seed in dice]) for at in phases]

    def _next_world(self) -> World:
        """With no basic bot to explain a bid, it is the one of a few in which the bid does best."""
        world, bidder = next(self._worlds), self._bidder
        if bidder is None or not is_auction(world.phase):
            return world

        def bidders_gain(world: World) -> float:
            seed = self._rng.getrandbits(30)
            end = phase_of(until_play(world.state, seed))
            end = self._policy(end).finish(end, seed) if isinstance(end, TrickPlay) else end
            points = end.points if isinstance(end, HandOver) else None
            return 0.0 if points is None else gain(world.state.rules, bidder, points)

        return max([world, *islice(self._worlds, _DRAWS_FOR_A_BID - 1)], key=bidders_gain)

    def exact_outcomes(self, phase: TrickPlay, actions: Sequence[Any]) -> list[float] | None:
        """The outcome of perfect play after each action, where that is quick to find."""
        if len(phase.table.sides or ()) != 2:
            return None
        payoffs = self._payoffs(phase)
        if payoffs is not None:
            counter = TrickCounter(phase, self._side(phase), _NO_BUDGET)
            return [_best_payoff(payoffs, counter, action.card) for action in actions]
        if self._is_too_large or _cards_in_play(phase) > _MOST_CARDS_SEARCHED:
            return None
        search = PointsSearch(self._side(phase), self._gain, _SEARCH_BUDGET)
        try:
            return [search.value(phase.after(action)) for action in actions]
        except OverBudgetError:
            self._is_too_large = True
            return None

    def _from_first_lead(self, phase: Phase, seed: int) -> float:
        if not isinstance(phase, TrickPlay):
            return self._outcome(phase)
        payoffs = self._payoffs(phase)
        if payoffs is None:
            return self._outcome(self._policy(phase).finish(phase, seed))
        return _best_payoff(payoffs, TrickCounter(phase, self._side(phase), _NO_BUDGET), None)

    def _outcome(self, end: Phase) -> float:
        points = end.points if isinstance(end, HandOver) else None
        return 0.0 if points is None else self._gain(points)

    def _mean(self, play: TrickPlay, ends: list[Phase]) -> Prospect:
        seats = play.kernel.goal_of(self._seat).seats
        outcomes = [self._outcome(end) for end in ends]
        tallies = [play.kernel.rules.tally(end.table, seats) for end in ends]
        return Prospect(math.fsum(outcomes) / len(ends), sum(tallies) / len(ends))

    def _side(self, phase: Phase) -> tuple[int, ...]:
        return phase.table.side_of(self._seat)

    def _policy(self, phase: TrickPlay) -> RolloutPolicy:
        key = (type(phase.kernel.rules), phase.kernel.ranks)
        if key not in self._policies:
            self._policies[key] = RolloutPolicy(phase)
        return self._policies[key]

    def _payoffs(self, phase: TrickPlay) -> list[float] | None:
        """The outcome for each count of the tricks left, where the goals say that this decides.

        It is ``None`` unless more tricks are never worse, and a ``TrickCounter`` is quick.
        """
        if _cards_in_play(phase) > _MOST_CARDS_COUNTED or not is_countable(phase):
            return None
        table, side = phase.table, self._side(phase)
        ours = [seat for seat in phase.seats if seat in side][:1]
        theirs = [seat for seat in phase.seats if seat not in side][:1]
        if not (ours and theirs and phase.kernel.goals() and phase.counts_only_tricks()):
            return None
        left = _cards_in_play(phase) // len(phase.seats)
        key = (table.facts, table.trump, table.sides, table.sitting_out, left)
        if key not in self._payoff_tables:
            ends = [hand_out(phase, ours * tricks + theirs) for tricks in range(left + 1)]
            self._payoff_tables[key] = [self._outcome(end) for end in ends]
        payoffs = self._payoff_tables[key]
        return payoffs if payoffs == sorted(payoffs) else None


def _unexplained_bidder(view: View) -> int | None:
    """The last other seat to do more than pass, in a game that has no basic bot."""
    if view.rules.basic_bot() is not None:
        return None
    acts = [event for event in view.seen if isinstance(event, Acted) and event.seat != view.seat]
    return next((act.seat for act in reversed(acts) if act.action != Pass()), None)


def _cards_in_play(phase: TrickPlay) -> int:
    """The cards that the seats held at the start of this trick."""
    return size_of(phase.kernel.hands[phase.owner()] & phase.held) * len(phase.seats)


def _best_payoff(payoffs: list[float], counter: TrickCounter, card: Card | None) -> float:
    """The best payoff that the side can reach. Tricks that change nothing are not searched."""
    for tricks, (below, above) in enumerate(pairwise(payoffs), 1):
        if above > below and not counter.can_take(card, tricks):
            return below
    return payoffs[-1]
