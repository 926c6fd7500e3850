"""The bot that samples the hidden cards and looks ahead."""

import math
import time
from typing import Any, ClassVar

import attrs

from trickengine.bots.playing import at_least_one
from trickengine.bots.seats import bot_seed, chance, choices
from trickengine.engine import Action, Bot, Pass, View
from trickengine.search.determinization import speaks_to_partner
from trickengine.search.evaluation import Evaluator, Prospect, worlds_for
from trickengine.search.successive_halving import SuccessiveHalving

_WORLDS_A_LAP = 4
# Where few deals explain the bidding, a race makes do with fewer worlds.
_DRAWS_A_WORLD = 4


@attrs.frozen
class SearchBot:
    """See ``search``."""

    name: ClassVar[str] = "search"
    seed: str
    effort: int

    def __call__(self, view: View, /) -> Any:
        return self.choose_by(math.inf, view)

    def choose_by(self, deadline: float, view: View) -> Any:
        """The action, from no more trials than fit before that ``time.monotonic()``."""
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        evaluator = Evaluator(view, chance(self.seed, view))
        basic = view.rules.basic_bot()
        if basic is None and evaluator.is_auction:
            # With little idea what the others' bids show, a gamble or a sacrifice is a guess.
            race = self._race(view, evaluator, Pass(), deadline, is_cautious=True)
            return race.winner() if race.is_gain(race.winner()) else Pass()
        habit = None if basic is None else basic(view)
        if speaks_to_partner(evaluator.phase):
            return habit
        return self._race(view, evaluator, habit, deadline).winner()

    def _race(
        self,
        view: View,
        evaluator: Evaluator,
        habit: Action | None,
        deadline: float,
        *,
        is_cautious: bool = False,
    ) -> SuccessiveHalving:
        length = worlds_for(view, self.effort)
        race = SuccessiveHalving(view.legal_actions(), habit, length)
        lap = _WORLDS_A_LAP
        for worlds in range(1, length + 1):
            prospects = evaluator.on_next_world(race.runners)
            race.record([*map(_with_caution, prospects)] if is_cautious else prospects)
            if worlds == lap:
                race.thin()
                lap += max(_WORLDS_A_LAP, lap // 4)
            is_spent = evaluator.draws > _DRAWS_A_WORLD * length or time.monotonic() > deadline
            if len(race.runners) == 1 or is_spent:
                break
        return race


def _with_caution(prospect: Prospect) -> Prospect:
    """Large stakes count for less, so that a likely gain beats a long shot."""
    points = math.copysign(math.sqrt(abs(prospect.points)), prospect.points)
    return Prospect(points, points)


def search(seed: int | str | None = None, effort: int = 40) -> Bot[Any]:
    """A bot for any game, which tries its actions on deals that fit what it has seen.

    It plays for the chance of winning the game, or for points if the game has no end. The deals
    that it imagines grow in step with ``effort``, and so does its time. By default that stays
    under a second a move on the compiled build, and takes about five times as long on the plain
    one. The same seed, effort and view always give the same action.
    """
    return SearchBot(bot_seed(seed), at_least_one("effort", effort))


def search_within(seconds: float, seed: int) -> Bot[Any]:
    """The same bot, but on a slow machine it stops short when its time is up."""
    bot: Any = search(seed)
    return lambda view: bot.choose_by(time.monotonic() + seconds, view)
