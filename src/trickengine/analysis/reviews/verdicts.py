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
from trickengine.solver.budget import OverBudgetError
from trickengine.solver.objectives import search_for_points
from trickengine.solver.perfect_play import less_is_better

# A loss must be this many standard errors from zero, as a match has hundreds of decisions.
_CLEAR = 3.0
# Losing this much of the chance of winning is costly, whatever it does to the points.
_COSTLY_CHANCE = 0.03
_MANY_ACTIONS = 16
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
        self._deadline = deadline
        rng = chance("review", views[0])
        self._evaluators = [Evaluator(view, rng) for view in views]
        self._counts = what_counts(views[0])

    def run(self, actions: Sequence[Action], worlds: int) -> dict[Action, list[Prospect]]:
        """Each action's prospects on the same new worlds, in the points that still count."""
        rounds = range(math.ceil(worlds / len(self._evaluators)))
        rows = [self._row(each, actions) for each in self._evaluators for _ in rounds]
        return {
            action: [row[at]._replace(points=self._counts(row[at].points)) for row in rows]
            for at, action in enumerate(actions)
        }

    def _row(self, evaluator: Evaluator, actions: Sequence[Action]) -> list[Prospect]:
        if self._deadline.has_passed():
            raise NoVerdictError
        return evaluator.on_next_world(actions)


@attrs.define
class _Lead:
    """How much better a challenger did than the real action, world by world."""

    has_an_end: bool
    points: list[float] = attrs.Factory(list)
    worths: list[float] = attrs.Factory(list)

    def add(self, challenger: list[Prospect], real: list[Prospect]) -> "_Lead":
        for ours, theirs in zip(challenger, real, strict=True):
            self.points.append(ours.points - theirs.points)
            self.worths.append(ours.worth - theirs.worth)
        return self

    def chance(self) -> float | None:
        return fmean(self.worths) if self.has_an_end else None

    def size(self, min_loss: float) -> float:
        """It is 1 for a lead that is just worth a remark, in points or in the chance of winning."""
        return max(fmean(self.points) / (min_loss or 1), (self.chance() or 0) / _COSTLY_CHANCE)

    def is_clear(self, errors: float) -> bool:
        return fmean(self.worths) > errors * stdev(self.worths) / math.sqrt(len(self.worths))


def with_foresight(
    views: list[View], action: Action, effort: int, min_loss: float, deadline: Deadline
) -> Verdict | None:
    """What an action costs on deals that fit the views, if it surely costs enough.

    The best of many actions is flattered by the deals that picked it. So those only nominate a
    challenger, and the loss is measured on fresh ones.
    """
    view, trials = views[0], _Trials(views, deadline)
    # A jump in bids with no limit is not listed.
    legal = tuple(dict.fromkeys([*view.legal_actions(), action]))
    has_an_end = not view.rules.is_open_ended
    first = trials.run(legal, math.ceil(effort * min(1, _MANY_ACTIONS / len(legal))))
    habit = basic_choice(view) or action
    best = max(legal, key=lambda each: (fmean(p.worth for p in first[each]), each == habit))
    is_promising = _Lead(has_an_end).add(first[best], first[action]).size(min_loss) > 1 / 3
    # The basic bot's choice always gets a second look, since chance did not pick it.
    nominees = [best, habit] if is_promising else [habit]
    leads = {each: _Lead(has_an_end) for each in nominees if each != action}
    advice = {each: view.rules.advice(view, action, each) for each in leads}
    least = min(4 * effort, _ROUND_FOR_A_NAME) if any(advice.values()) else 0

    def is_on_course(challenger: Action, share: float) -> bool:
        # A mistake with a name is worth learning from even when it is cheap.
        size = leads[challenger].size(min_loss) * (2 if advice[challenger] else 1)
        return size >= math.sqrt(share) and leads[challenger].is_clear(_CLEAR * share)

    # Each round asks more, up to the whole test, so that little is spent on sound play.
    for done in range(1, _ROUNDS + 1):
        if not leads:
            break
        rows = trials.run([action, *leads], max(effort, least, _SMALLEST_ROUND))
        for challenger, lead in leads.items():
            lead.add(rows[challenger], rows[action])
        leads = {each: lead for each, lead in leads.items() if is_on_course(each, done / _ROUNDS)}
    if not leads:
        return None
    better = max(leads, key=lambda each: (advice[each] is not None, fmean(leads[each].worths)))
    lead = leads[better]
    return Verdict(better, max(fmean(lead.points), 0.0), advice[better], lead.chance())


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
