"""The bot that samples the hidden cards and looks ahead."""

import math
from collections.abc import Callable
from random import Random
from typing import Any, ClassVar

import attrs

from trickengine.bots.playing import at_least_one
from trickengine.bots.seats import bot_seed, chance, choices
from trickengine.engine import Action, Bot, Pass, View
from trickengine.engine.match.state import phase_of
from trickengine.search.auctions import is_auction, speaks_to_partner
from trickengine.search.evaluation import Evaluator, Prospect
from trickengine.search.payoffs import what_counts
from trickengine.search.successive_halving import SuccessiveHalving

_WORLDS_A_LAP = 4


@attrs.frozen
class SearchBot:
    """See ``search``."""

    name: ClassVar[str] = "search"
    seed: str
    effort: int

    def __call__(self, view: View, /) -> Any:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        basic = view.rules.basic_bot()
        # Any deal that fits the view shows what kind of decision this is.
        phase = phase_of(view.sample(Random(0))) if Pass() in legal else None
        if phase is None or not is_auction(phase):
            return self._race(view, None if basic is None else basic(view)).winner()
        if basic is None:
            # With little idea what the others' bids show, a gamble or a sacrifice is a guess.
            race = self._race(view, Pass(), _with_caution)
            return race.winner() if race.is_gain(race.winner()) else Pass()
        if speaks_to_partner(phase):
            return basic(view)
        return self._race(view, basic(view)).winner()

    def _race(
        self, view: View, habit: Action | None, worth: Callable[[float], float] = float
    ) -> SuccessiveHalving:
        race = SuccessiveHalving(view.legal_actions(), habit, self.effort)
        evaluator = Evaluator(view, chance(self.seed, view))
        counted = what_counts(view)
        for worlds in range(1, self.effort + 1):
            prospects = evaluator.on_next_world(race.runners)
            race.record([Prospect(worth(counted(outcome)), tally) for outcome, tally in prospects])
            if worlds % _WORLDS_A_LAP == 0:
                race.thin()
            if len(race.runners) == 1:
                break
        return race


def _with_caution(outcome: float) -> float:
    """Large stakes count for less, so that a likely gain beats a long shot."""
    return math.copysign(math.sqrt(abs(outcome)), outcome)


def search(seed: int | str | None = None, effort: int = 40) -> Bot[Any]:
    """A bot for any game, which tries its actions on deals that fit what it has seen.

    ``effort`` is the most deals that it imagines for one move. Time grows in step with it, and
    by default stays under a second. The same seed, effort and view always give the same action.
    """
    return SearchBot(bot_seed(seed), at_least_one("effort", effort))
