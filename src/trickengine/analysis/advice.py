"""Advice: every choice in a position, with what it is likely to bring."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Literal

import attrs

from trickengine.analysis.estimates import Estimate, Sums
from trickengine.analysis.reasons import BARE, Reasons
from trickengine.bots.playing import at_least_one
from trickengine.bots.seats import bot_seed, chance
from trickengine.engine import Action, Reason, View
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.strategy import basic_choice
from trickengine.search.deadlines import Deadline, checked_seconds
from trickengine.search.determinization import speaks_to_partner
from trickengine.search.evaluation import Evaluator, Prospect, worlds_for
from trickengine.search.successive_halving import is_ahead
from trickengine.search.worlds import World

_USUAL_EFFORT = 200
_FEWEST_WORLDS = 8
_ENOUGH_TRIALS = 30
_ROUNDS_IF_CLOSE = 6
# The best of many must be this many standard errors ahead to be clearly better than the habit.
_CLEAR = 3.0
# A large field is cut down to the best few, after each of these shares of the worlds or time.
_FIELD_AFTER = ((1 / 16, 12), (1 / 4, 6))


@attrs.frozen
class Suggestion:
    """A legal action, and what the seat can expect of it.

    ``points`` are those of this hand, less the mean of the rivals', and negated where the lowest
    score wins: more is always better. ``win_chance`` is of the whole game, if that has an end.

    They rest on ``trials`` imagined deals. ``doubt`` is ``"few_trials"`` if those are under 30, and
    ``"not_judged"`` where no trial can tell what the choice is worth. The intervals are then
    endless, and the basic bot's action comes first.

    ``reason`` is something true of the action that a player can see. It is not how it was valued.
    """

    action: Action
    points: Estimate
    win_chance: Estimate | None
    trials: int = attrs.field(default=0, kw_only=True)
    doubt: Literal["few_trials", "not_judged"] | None = attrs.field(default=None, kw_only=True)
    reason: Reason = attrs.field(factory=lambda: BARE, kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with the action as text."""
        return {
            "action": str(self.action),
            "points": self.points.to_dict(),
            "win_chance": self.win_chance and self.win_chance.to_dict(),
            "trials": self.trials,
            "doubt": self.doubt,
            "reason": self.reason.to_dict(),
        }


def advise(
    view: View,
    *,
    effort: int | None = None,
    seed: int | str | None = None,
    seconds: float | None = None,
) -> tuple[Suggestion, ...]:
    """Every legal action of a view, best first: by the chance of winning, and then by points.

    More ``effort`` takes longer and narrows the intervals; it means what it does for the search
    bot, and is 200 by default. The same seed, effort and view give the same advice, unless
    ``seconds`` cuts it short. What a seat may do out of turn is left out.
    """
    deadline = Deadline(checked_seconds(seconds))
    view = _in_turn(view)
    legal = view.legal_actions()
    effort = _USUAL_EFFORT if effort is None else at_least_one("effort", effort)
    evaluator = Evaluator(view, chance(bot_seed(seed), view), deadline, is_advice=True)
    evaluator.solve_for(effort)
    worlds, rounds = worlds_for(view, effort), 1
    if evaluator.goes_by_basic:
        # These trials are slow, so they are saved for choices that are close.
        worlds, rounds = math.ceil(worlds / 2), _ROUNDS_IF_CLOSE
    habit = basic_choice(view)
    trials = _Trials(
        evaluator, sorted(legal, key=lambda action: action != habit), deadline, Reasons(view)
    )
    if speaks_to_partner(evaluator.phase):
        trials.run(legal, 1)
        return tuple(_not_judged(trials.suggestion(action, view)) for action in trials.actions)
    ranked = _ranked(trials, habit, worlds, rounds)
    return tuple(trials.suggestion(action, view) for action in ranked)


def _ranked(trials: "_Trials", habit: Action | None, worlds: int, rounds: int) -> list[Action]:
    """While the leader is close to the habit, both get more worlds, in up to so many rounds."""
    field = trials.best_first()
    for share, size in _FIELD_AFTER:
        trials.run(field, max(math.ceil(share * worlds), min(worlds, _FEWEST_WORLDS)), share)
        field = [each for at, each in enumerate(trials.best_first()) if at < size or each == habit]
    is_whole, due = trials.run(field, worlds), worlds
    while is_whole:
        # An action that was dropped may still lead by luck, and must then prove itself.
        if trials.count(leader := trials.best_first()[0]) < due:
            is_whole = trials.run([leader], due)
            continue
        is_last = due == rounds * worlds
        if is_last or habit is None or habit == leader or trials.is_clearly_better(leader, habit):
            break
        due += worlds
        is_whole = trials.run([leader, habit], due)
    ranked = trials.best_first()
    if is_whole or (trials.is_spent() and trials.count(ranked[0]) >= _ENOUGH_TRIALS):
        return ranked
    first = next(action for action in ranked if action in field)
    if habit is not None and not trials.is_clearly_better(first, habit):
        first = habit
    return sorted(ranked, key=lambda action: (action != first, action not in field))


def _not_judged(guess: Suggestion) -> Suggestion:
    def endless(estimate: Estimate) -> Estimate:
        return Estimate(estimate.value, -math.inf, math.inf)

    chances = guess.win_chance and endless(guess.win_chance)
    return attrs.evolve(guess, points=endless(guess.points), win_chance=chances, doubt="not_judged")


def _in_turn(view: object) -> View:
    if not isinstance(view, View):
        raise TrickEngineError(f"advise takes state.view(state.turn), not {quote(view)}.")
    if view.seat not in view.waiting_for:
        whose = "a spectator" if view.seat is None else f"seat {view.seat}"
        raise TrickEngineError(f"There is nothing to advise on, as {whose} is not to act.")
    return view.in_turn()


class _Trials:
    """What each action has led to so far. Of equals, the earlier in ``actions`` is the better.

    All meet the same worlds in the same order, so that luck favours none.
    """

    def __init__(
        self, evaluator: Evaluator, actions: list[Action], deadline: Deadline, reasons: Reasons
    ) -> None:
        self.actions = actions
        self._evaluator = evaluator
        self._deadline = deadline
        self._worlds: list[tuple[World, int]] = []
        self._reasons = reasons
        self._prospects: dict[Action, list[Prospect]] = {action: [] for action in actions}

    def count(self, action: Action) -> int:
        return len(self._prospects[action])

    def is_spent(self) -> bool:
        return self._evaluator.is_spent and not self._evaluator.gave_up

    def run(self, actions: Sequence[Action], worlds: int, share: float = 1.0) -> bool:
        """Try each action on so many worlds, and say if that fitted in the work and time left."""
        for at in range(min(map(self.count, actions)), worlds):
            if at and (self._evaluator.is_spent or self._deadline.has_passed(share)):
                return False
            if at == len(self._worlds):
                self._worlds.append(self._evaluator.draw())
            due = [action for action in actions if self.count(action) == at]
            found = self._evaluator.on_world(self._worlds[at], due)
            for action, prospect in zip(due, found, strict=True):
                self._prospects[action].append(prospect)
        return True

    def is_clearly_better(self, action: Action, other: Action) -> bool:
        ours, theirs = ([p.worth for p in self._prospects[each]] for each in (action, other))
        count = min(len(ours), len(theirs))
        return count >= _FEWEST_WORLDS and is_ahead(ours[:count], theirs[:count], _CLEAR)

    def best_first(self) -> list[Action]:
        def worth(action: Action) -> float:
            total = math.fsum(prospect.worth for prospect in self._prospects[action])
            return total / max(self.count(action), 1)

        return sorted(self._prospects, key=worth, reverse=True)

    def suggestion(self, action: Action, view: View) -> Suggestion:
        points, chances = Sums(), Sums()
        for prospect in self._prospects[action]:
            points = points.plus(Fraction(prospect.points))
            chances = chances.plus(Fraction(prospect.chance))
        won = chances.mean()
        win_chance = Estimate(won.value, max(won.low, 0), min(won.high, 1))
        return Suggestion(
            action,
            points.mean(),
            None if view.rules.is_open_ended else win_chance,
            trials=points.count,
            doubt="few_trials" if points.count < _ENOUGH_TRIALS else None,
            reason=self._reasons.of(action),
        )
