"""Judging one decision: by what the seat could know, and with hindsight."""

import functools
import math
from collections.abc import Sequence
from statistics import fmean, stdev

import attrs

from trickengine.analysis.solving import SolveError, side_to_move, solve
from trickengine.bots.seats import chance
from trickengine.engine import Action, Advice, State, View
from trickengine.engine.game.strategy import basic_choice
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.deadlines import Deadline
from trickengine.search.evaluation import Evaluator, Prospect
from trickengine.search.payoffs import gain, what_counts
from trickengine.search.successive_halving import is_ahead
from trickengine.solver.budget import OverBudgetError
from trickengine.solver.objectives import search_for_points
from trickengine.solver.perfect_play import less_is_better

# A loss must be this many standard errors from zero, as a match has hundreds of decisions.
_CLEAR = 3.0
# Losing this much of the chance of winning is costly, whatever it does to the points.
_COSTLY_CHANCE = 0.03
_MANY_ACTIONS = 16
# Trials by the solver or the basic bot take longer, and there are so many times fewer.
_SLOWER = 4
# Players read more from the bids and the play than the imagined deals do. So a solved card is
# faulted only for one that is worse on at most one deal in so many. A small loss then counts too.
_SELDOM = 20
_NEEDLESS = 8
# The share of the effort for which the solver may work on the first look.
_SHARE_TO_NOMINATE = 0.05
_ROUNDS = 6
_SMALLEST_ROUND = 16
_ROUND_FOR_A_NAME = 96
_MOST_CARDS_SOLVED = 24
_SOLVER_BUDGET = 50_000
_POINTS_BUDGET = 300_000


@attrs.frozen
class Verdict:
    """An action that would have done better: by how many points, and in the chance of winning."""

    better: Action
    loss: float
    advice: Advice | None = None
    chance_lost: float | None = None


class NoVerdictError(Exception):
    """A decision could not be judged with the means that were allowed."""


class _Trials:
    """Tries actions on worlds that fit any of the views that a seat may have had."""

    def __init__(self, views: list[View], deadline: Deadline) -> None:
        rng = chance("review", views[0])
        self.evaluators = [Evaluator(view, rng, deadline, is_advice=True) for view in views]
        self._deadline = deadline
        self._counts = what_counts(views[0])

    def solve_for(self, effort: float) -> None:
        for each in self.evaluators:
            each.solve_for(effort / len(self.evaluators))

    def is_slow(self) -> bool:
        return any(each.is_solving or each.goes_by_basic for each in self.evaluators)

    def is_spent(self) -> bool:
        return any(each.is_spent for each in self.evaluators)

    def run(
        self, actions: Sequence[Action], worlds: int, *, is_proof: bool = False
    ) -> dict[Action, list[Prospect]]:
        """Each action's prospects on the same new worlds, in the points that still count.

        Where the solver is spent, quick play may go on to nominate an action, but proves nothing.
        """
        rows: list[list[Prospect]] = []
        while len(rows) < worlds and not (is_proof and len(rows) > 1 and self.is_spent()):
            for each in self.evaluators:
                was_spent = each.is_spent
                rows.append(each.on_next_world(actions))
                if self._deadline.has_passed() or (is_proof and (was_spent or each.gave_up)):
                    raise NoVerdictError
        return {
            action: [row[at]._replace(points=self._counts(row[at].points)) for row in rows]
            for at, action in enumerate(actions)
        }


@attrs.define
class _Lead:
    """How much better a challenger did than the real action, world by world."""

    is_for_points: bool
    points: list[float] = attrs.Factory(list)
    worths: list[float] = attrs.Factory(list)
    chances: list[float] = attrs.Factory(list)

    def add(self, challenger: list[Prospect], real: list[Prospect]) -> "_Lead":
        for ours, theirs in zip(challenger, real, strict=True):
            self.points.append(ours.points - theirs.points)
            self.worths.append(ours.worth - theirs.worth)
            self.chances.append(ours.chance - theirs.chance)
        return self

    def size(self, min_loss: float) -> float:
        """It is 1 for a lead that is just worth a remark, in points or in the chance of winning."""
        in_chance = 0 if self.is_for_points else fmean(self.chances) / _COSTLY_CHANCE
        return max(fmean(self.points) / (min_loss or 1), in_chance)

    def is_safe(self) -> bool:
        return _SELDOM * sum(worth < 0 for worth in self.worths) <= len(self.worths)

    def is_clear(self, errors: float) -> bool:
        return fmean(self.worths) > errors * stdev(self.worths) / math.sqrt(len(self.worths))


def with_foresight(
    views: list[View], action: Action, effort: int, min_loss: float, deadline: Deadline
) -> Verdict | None:
    """What an action costs on deals that fit the views, if it surely costs enough.

    The best of many actions is flattered by the deals that picked it. So those only nominate a
    challenger, and the loss is measured on fresh ones. Raises ``NoVerdictError``.
    """
    view, trials = views[0], _Trials(views, deadline)
    trials.solve_for(effort * _SHARE_TO_NOMINATE)
    nominees = _nominees(view, action, trials, effort, min_loss)
    leads = {each: _Lead(trials.evaluators[0].is_for_points) for each in nominees}
    advice = {each: view.rules.advice(view, action, each) for each in leads}
    least = min(4 * effort, _ROUND_FOR_A_NAME) if any(advice.values()) else 0
    size = max(effort // _SLOWER if trials.is_slow() else effort, least, _SMALLEST_ROUND)
    trials.solve_for(max(effort, _SMALLEST_ROUND))

    def weight(challenger: Action, lead: _Lead) -> int:
        if trials.evaluators[0].is_solving:
            return _NEEDLESS if lead.is_safe() else 0
        # A mistake with a name is worth learning from even when it is cheap.
        return 2 if advice[challenger] else 1

    def on_course(share: float) -> dict[Action, _Lead]:
        return {
            each: lead
            for each, lead in leads.items()
            if lead.size(min_loss) * weight(each, lead) >= math.sqrt(share)
            and lead.is_clear(_CLEAR * share)
        }

    # Each round asks more, up to the whole test, so that little is spent on sound play.
    done = 0
    while leads and done < _ROUNDS and not trials.is_spent():
        rows, done = trials.run([action, *leads], size, is_proof=True), done + 1
        for challenger, lead in leads.items():
            lead.add(rows[challenger], rows[action])
        leads = on_course(done / _ROUNDS)
    if not leads:
        return None
    leads = {each: lead for each, lead in on_course(1).items() if len(lead.worths) >= size}
    if not leads:
        raise NoVerdictError
    better = max(leads, key=lambda each: fmean(leads[each].worths))
    if view.trick is None and (habit := basic_choice(view)) in leads:
        # Among many bids that do about as well, the luckiest is often an odd jump.
        better = better if is_ahead(leads[better].worths, leads[habit].worths, _CLEAR) else habit
    named = advice[better] or next(filter(None, map(advice.get, leads)), None)
    chance_lost = None if view.rules.is_open_ended else max(fmean(leads[better].chances), 0.0)
    return Verdict(better, max(fmean(leads[better].points), 0.0), named, chance_lost)


def _nominees(
    view: View, action: Action, trials: _Trials, effort: int, min_loss: float
) -> list[Action]:
    """After a first look: the best action, the best that names a mistake, and the basic bot's."""
    # A jump in bids with no limit is not listed.
    legal, evaluator = [*dict.fromkeys([*view.legal_actions(), action])], trials.evaluators[0]
    many = _MANY_ACTIONS / (_SLOWER if trials.is_slow() else 1)
    first = trials.run(legal, math.ceil(effort * min(1, many / len(legal))))
    habit = basic_choice(view) or action
    ranked = sorted(legal, key=lambda each: (-fmean(p.worth for p in first[each]), each != habit))
    leads = {each: _Lead(evaluator.is_for_points).add(first[each], first[action]) for each in legal}
    promising = [each for each in ranked if leads[each].size(min_loss) > 1 / 3]
    named = [each for each in promising if view.rules.advice(view, action, each)]
    # Chance did not pick the basic bot's choice, so it gets a second look if that is cheap.
    usual = [habit] if habit in promising or not evaluator.is_solving else []
    best = ranked[:1] if ranked[0] in promising else []
    safe = [
        each
        for each in (ranked if evaluator.is_solving else ())
        if leads[each].is_safe() and _NEEDLESS * leads[each].size(min_loss) > 1 / 2
    ]
    return [each for each in dict.fromkeys(best + safe[:1] + named[:1] + usual) if each != action]


def with_hindsight(state: State, action: Action) -> Verdict | None:
    """What an action cost on the real cards, with perfect play after it, if anything."""
    seat = state.turn
    cards = [size for other, size in enumerate(state.hand_sizes) if other not in state.sitting_out]
    phase = state.current_phase
    if seat is None or not isinstance(phase, TrickPlay) or sum(cards) > _MOST_CARDS_SOLVED:
        return None
    counts = what_counts(state.view(seat))
    worth = functools.cache(lambda points: counts(gain(state.rules, seat, points)))
    try:
        totals = solve(state, budget=_SOLVER_BUDGET)
        # The solver is quick, but it plays for a tally. So it only nominates.
        better = (min if less_is_better(phase) else max)(totals, key=totals.__getitem__)
        if totals[better] == totals[action]:
            return None
        search = search_for_points(side_to_move(phase), worth, _POINTS_BUDGET)
        got = search.after(phase, action)
        most = search.after(phase, better, got)
    except (SolveError, OverBudgetError):
        return None
    return Verdict(better, most - got) if most > got else None
