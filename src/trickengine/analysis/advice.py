"""Advice: every choice in a position, with what it is likely to bring."""

import math
from fractions import Fraction
from typing import Any

import attrs

from trickengine.analysis.estimates import Estimate, Sums
from trickengine.bots.playing import at_least_one
from trickengine.bots.seats import bot_seed, chance
from trickengine.engine import Action, View
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.strategy import basic_choice
from trickengine.search.determinization import speaks_to_partner
from trickengine.search.evaluation import Evaluator, Prospect, worlds_for

_USUAL_EFFORT = 200
_FEWEST_WORLDS = 8
# A large field is cut down to the best few, after each of these shares of the worlds.
_FIELD_AFTER = ((1 / 16, 12), (1 / 4, 6))


@attrs.frozen
class Suggestion:
    """A legal action, and what the seat can expect of it.

    ``points`` are those of this hand, less the mean of the rivals', and negated where the lowest
    score wins: more is always better. ``win_chance`` is of the whole game, if that has an end.
    """

    action: Action
    points: Estimate
    win_chance: Estimate | None

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, with the action as text."""
        return {
            "action": str(self.action),
            "points": self.points.to_dict(),
            "win_chance": self.win_chance and self.win_chance.to_dict(),
        }


def advise(
    view: View, *, effort: int | None = None, seed: int | str | None = None
) -> tuple[Suggestion, ...]:
    """Every legal action of a view, best first: by the chance of winning, and then by points.

    More ``effort`` takes longer and narrows the intervals; it means what it does for the search
    bot, and is 200 by default. The same seed, effort and view give the same advice. What a
    seat may do out of turn is left out.
    """
    view = _in_turn(view)
    legal = view.legal_actions()
    worlds = worlds_for(view, _USUAL_EFFORT if effort is None else at_least_one("effort", effort))
    evaluator = Evaluator(view, chance(bot_seed(seed), view))
    habit = basic_choice(view)
    trials = _Trials(evaluator, sorted(legal, key=lambda action: action != habit))
    field = trials.best_first()
    for share, size in _FIELD_AFTER:
        trials.run(field, max(math.ceil(share * worlds), min(worlds, _FEWEST_WORLDS)))
        field = [each for at, each in enumerate(trials.best_first()) if at < size or each == habit]
    trials.run(field, worlds)
    # An action that was dropped may still lead by luck, and must then prove itself.
    while trials.count(leader := trials.best_first()[0]) < worlds:
        trials.run([leader], worlds)
    ranked = trials.best_first()
    if habit is not None and speaks_to_partner(evaluator.phase):
        # What a call tells partner is worth more than any trial shows.
        ranked.sort(key=lambda action: action != habit)
    return tuple(trials.suggestion(action, not view.rules.is_open_ended) for action in ranked)


def _in_turn(view: object) -> View:
    if not isinstance(view, View):
        raise TrickEngineError(f"advise takes state.view(state.turn), not {quote(view)}.")
    if view.seat not in view.waiting_for:
        whose = "a spectator" if view.seat is None else f"seat {view.seat}"
        raise TrickEngineError(f"There is nothing to advise on, as {whose} is not to act.")
    return view.in_turn()


class _Trials:
    """What each action has led to so far. Of equals, the earlier in ``actions`` is the better."""

    def __init__(self, evaluator: Evaluator, actions: list[Action]) -> None:
        self._evaluator = evaluator
        self._prospects: dict[Action, list[Prospect]] = {action: [] for action in actions}

    def count(self, action: Action) -> int:
        return len(self._prospects[action])

    def run(self, actions: list[Action], worlds: int) -> None:
        """Try the actions on new worlds, until each has been tried on so many."""
        while due := [action for action in actions if self.count(action) < worlds]:
            for action, prospect in zip(due, self._evaluator.on_next_world(due), strict=True):
                self._prospects[action].append(prospect)

    def best_first(self) -> list[Action]:
        def worth(action: Action) -> float:
            total = math.fsum(prospect.worth for prospect in self._prospects[action])
            return total / max(self.count(action), 1)

        return sorted(self._prospects, key=worth, reverse=True)

    def suggestion(self, action: Action, has_an_end: bool) -> Suggestion:
        points, chances = Sums(), Sums()
        for prospect in self._prospects[action]:
            points = points.plus(Fraction(prospect.points))
            chances = chances.plus(Fraction(prospect.chance))
        won = chances.mean()
        win_chance = Estimate(won.value, max(won.low, 0), min(won.high, 1))
        return Suggestion(action, points.mean(), win_chance if has_an_end else None)
