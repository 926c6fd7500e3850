"""Judging one decision: by what the seat could know, and with hindsight."""

import functools
import math
from random import Random
from statistics import fmean, stdev

import attrs

from trickengine.analysis.solving import SolveError, side_to_move, solve
from trickengine.bots.seats import chance
from trickengine.engine import Action, Advice, State, View
from trickengine.engine.match.state import phase_of
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.alpha_beta import PointsSearch
from trickengine.search.budget import OverBudgetError
from trickengine.search.evaluation import evaluate
from trickengine.search.payoffs import gain, what_counts
from trickengine.search.solver import less_is_better

# A loss must be this many standard errors from zero, as a match has hundreds of decisions.
_CLEAR = 3.0
_MANY_ACTIONS = 16
_ROUNDS = 6
_SMALLEST_ROUND = 8
_ROUND_FOR_A_NAME = 96
_MOST_CARDS_SOLVED = 24
_SOLVER_BUDGET = 50_000
_POINTS_BUDGET = 300_000


@attrs.frozen
class Verdict:
    """An action that would have done better, and by how many points."""

    better: Action
    loss: float
    advice: Advice | None = None


def with_foresight(
    views: list[View], action: Action, effort: int, min_loss: float
) -> Verdict | None:
    """What an action costs on deals that fit the views, if that is at least ``min_loss``.

    The best of many actions is flattered by the deals that picked it. So those only nominate a
    challenger, and the loss is measured on fresh ones.
    """
    view = views[0]
    rng = chance("review", view)
    worlds = math.ceil(effort * min(1, _MANY_ACTIONS / len(view.legal_actions())))
    means = {each: fmean(row) for each, row in _outcomes(views, rng, worlds, None).items()}
    bot = view.rules.basic_bot()
    habit = action if bot is None else bot(view)
    best = max(means, key=lambda each: (means[each], each == habit))
    # The basic bot's choice always gets a second look, since chance did not pick it.
    nominees = [best, habit] if means[best] - means[action] > min_loss / 3 else [habit]
    challengers = [each for each in dict.fromkeys(nominees) if each != action]
    advice = {each: view.rules.advice(view, action, each) for each in challengers}
    # A mistake with a name is worth learning from even when it is cheap, and so hard to measure.
    bars = {each: min_loss / 2 if advice[each] else min_loss for each in challengers}
    least = min(4 * effort, _ROUND_FOR_A_NAME) if any(advice.values()) else 0
    losses = _confirmed(views, action, bars, rng, max(effort, least, _SMALLEST_ROUND))
    if not losses:
        return None
    better = max(losses, key=lambda each: (advice[each] is not None, losses[each]))
    return Verdict(better, losses[better], advice[better])


def _confirmed(
    views: list[View], action: Action, bars: dict[Action, float], rng: Random, effort: int
) -> dict[Action, float]:
    """The challengers that beat the action by their bar, and by more than chance explains."""
    gaps: dict[Action, list[float]] = {challenger: [] for challenger in bars}
    for done in range(1, _ROUNDS + 1):
        if not gaps:
            break
        outcomes = _outcomes(views, rng, effort, [action, *gaps])
        for challenger, row in gaps.items():
            row += [a - b for a, b in zip(outcomes[challenger], outcomes[action], strict=True)]
        gaps = {each: row for each, row in gaps.items() if _is_on_course(row, bars[each], done)}
    return {challenger: fmean(row) for challenger, row in gaps.items()}


def _is_on_course(gaps: list[float], bar: float, rounds: int) -> bool:
    """Ask more after each round, up to the whole test, so that little is spent on sound play."""
    error = stdev(gaps) / math.sqrt(len(gaps))
    share = rounds / _ROUNDS
    return fmean(gaps) >= bar * math.sqrt(share) and fmean(gaps) > _CLEAR * error * share


def _outcomes(
    views: list[View], rng: Random, effort: int, actions: list[Action] | None
) -> dict[Action, list[float]]:
    counts = what_counts(views[0])
    outcomes: dict[Action, list[float]] = {}
    for view in views:
        rows = evaluate(view, rng, math.ceil(effort / len(views)), actions=actions)
        for action, row in rows.items():
            outcomes.setdefault(action, []).extend(map(counts, row))
    return outcomes


def with_hindsight(state: State, action: Action) -> Verdict | None:
    """What an action cost on the real cards, with perfect play after it, if anything."""
    seat = state.turn
    cards = [size for other, size in enumerate(state.hand_sizes) if other not in state.sitting_out]
    phase = phase_of(state)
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
        search = PointsSearch(side_to_move(phase), worth, _POINTS_BUDGET)
        got = search.value(phase_of(state.apply(action)))
        most = search.value(phase_of(state.apply(better)), got)
    except (SolveError, OverBudgetError):
        return None
    return Verdict(better, most - got) if most > got else None
