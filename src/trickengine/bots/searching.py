"""The bot that samples the hidden cards and looks ahead."""

from typing import Any, ClassVar

import attrs

from trickengine.bots.playing import at_least_one
from trickengine.bots.seats import bot_seed, chance, choices
from trickengine.engine import Bot, View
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
        race = SuccessiveHalving(legal, None if basic is None else basic(view), self.effort)
        evaluator = Evaluator(view, chance(self.seed, view))
        counted = what_counts(view)
        for worlds in range(1, self.effort + 1):
            prospects = evaluator.on_next_world(race.runners)
            race.record([Prospect(counted(outcome), tally) for outcome, tally in prospects])
            if worlds % _WORLDS_A_LAP == 0:
                race.thin()
            if len(race.runners) == 1:
                break
        return race.winner()


def search(seed: int | str | None = None, effort: int = 40) -> Bot[Any]:
    """A bot for any game, which tries its actions on deals that fit what it has seen.

    ``effort`` is the most deals that it imagines for one move. Time grows in step with it, and
    by default stays under a second. The same seed, effort and view always give the same action.
    """
    return SearchBot(bot_seed(seed), at_least_one("effort", effort))
