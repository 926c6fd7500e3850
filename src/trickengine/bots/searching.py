"""The bot that samples the hidden cards and looks ahead."""

import math
from typing import Any, ClassVar

import attrs

from trickengine.bots.playing import at_least_one
from trickengine.bots.seats import bot_seed, chance, choices
from trickengine.engine import Action, Bot, Pass, View
from trickengine.engine.game.strategy import basic_choice
from trickengine.search.deadlines import Deadline, checked_seconds
from trickengine.search.determinization import speaks_to_partner
from trickengine.search.evaluation import Evaluator, Prospect, worlds_for
from trickengine.search.successive_halving import SuccessiveHalving

_WORLDS_A_LAP = 4
# Where few deals explain the bidding, a race makes do with fewer worlds.
_DRAWS_A_WORLD = 4
_WORLDS_TO_BE_SURE = 120
# If the time is up before so many worlds, any lead over the basic bot's action may be luck.
_FEWEST_IN_HASTE = 8


@attrs.frozen
class SearchBot:
    """See ``search``."""

    name: ClassVar[str] = "search"
    seed: str
    effort: int

    def __call__(self, view: View, /) -> Any:
        return self.choose_by(Deadline(), view)

    def choose_by(self, deadline: Deadline, view: View) -> Any:
        """The action, from no more trials than fit before the deadline."""
        choices(view)
        if view.out_of_turn:
            spoken = view.rules.basic_out_of_turn(view) or self._sure_thing(view, deadline)
            if spoken is not None or view.seat not in view.waiting_for:
                return spoken
            view = view.in_turn()
        legal = view.legal_actions()
        if len(legal) == 1:
            return legal[0]
        evaluator = Evaluator(view, chance(self.seed, view))
        habit = basic_choice(view)
        if habit is None and evaluator.is_auction:
            # With little idea what the others' bids show, a gamble or a sacrifice is a guess.
            race = self._race(view, evaluator, Pass(), deadline, is_cautious=True)
            return race.winner() if race.is_gain(race.winner()) else Pass()
        if speaks_to_partner(evaluator.phase):
            return habit
        return self._race(view, evaluator, habit, deadline).winner()

    def _sure_thing(self, view: View, deadline: Deadline) -> Action | None:
        """The best action out of turn that does no harm in any world, if it does some good.

        A mean gain would not do. Worlds seldom give a bidder the hand that it really has, so
        doubling would always look right.
        """
        evaluator = Evaluator(view, chance(self.seed, view))
        gains = dict.fromkeys(view.out_of_turn, 0.0)
        for _ in range(max(worlds_for(view, self.effort), _WORLDS_TO_BE_SURE)):
            found = zip(gains.items(), evaluator.gains_out_of_turn([*gains]), strict=True)
            gains = {action: total + gain for (action, total), gain in found if gain >= 0}
            if not gains or deadline.has_passed():
                return None
        best = max(gains, key=gains.__getitem__)
        return best if gains[best] > 0 else None

    def _race(
        self,
        view: View,
        evaluator: Evaluator,
        habit: Action | None,
        deadline: Deadline,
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
            is_late = deadline.has_passed()
            # With no basic bot the habit is only to pass, and a whole table would never play.
            if is_late and worlds < _FEWEST_IN_HASTE and habit in race.runners and not is_cautious:
                race.runners = [habit]
            if len(race.runners) == 1 or is_late or evaluator.draws > _DRAWS_A_WORLD * length:
                break
        return race


@attrs.frozen
class TimedSearchBot:
    """A ``SearchBot`` that has so many seconds for each decision."""

    name: ClassVar[str] = "search"
    bot: SearchBot
    seconds: float

    def __call__(self, view: View, /) -> Any:
        return self.bot.choose_by(Deadline(self.seconds), view)


def _with_caution(prospect: Prospect) -> Prospect:
    """Large stakes count for less, so that a likely gain beats a long shot."""
    points = math.copysign(math.sqrt(abs(prospect.points)), prospect.points)
    return Prospect(points, points)


def search(
    seed: int | str | None = None, effort: int = 40, *, seconds: float | None = None
) -> Bot[Any]:
    """A bot for any game, which tries its actions on deals that fit what it has seen.

    It plays for the chance of winning the game, or for points if the game has no end. The deals
    that it imagines grow in step with ``effort``, and so does its time. By default that stays
    under a second a move on the compiled build, and takes about five times as long on the plain
    one. The same seed, effort and view always give the same action. It speaks out of turn where
    the basic bot would, or where no deal that it imagines makes that a mistake.

    With ``seconds`` it stops imagining deals once that time is up, and so may choose otherwise on
    a slower machine.
    """
    bot = SearchBot(bot_seed(seed), at_least_one("effort", effort))
    return bot if seconds is None else TimedSearchBot(bot, checked_seconds(seconds))
