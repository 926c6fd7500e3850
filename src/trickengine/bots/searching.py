"""The bot that samples the hidden cards and looks ahead."""

import math
from typing import Any

import attrs

from trickengine.bots.lookahead import Lookahead
from trickengine.bots.playing import at_least_one
from trickengine.bots.seats import chance, choices, seed_text
from trickengine.engine import Action, Bot, View

_BATCH = 4
_FEWEST_TO_JUDGE = 12
_HOPELESS = 2.0
_MARGIN = 0.7
_FIELD = 2


@attrs.frozen
class SearchBot:
    """See ``search``."""

    seed: str
    effort: int

    def __call__(self, view: View, /) -> Any:
        legal = choices(view)
        if len(legal) == 1:
            return legal[0]
        basic = view.rules.basic_bot()
        race = _Race(legal, None if basic is None else basic(view))
        lookahead = Lookahead(view, chance(self.seed, view))
        for worlds in range(1, self.effort + 1):
            race.record(lookahead.on_next_world(race.runners))
            if worlds % _BATCH == 0:
                race.thin(max(_FIELD * self.effort // worlds, 3))
                if len(race.runners) == 1:
                    break
        return race.winner()


class _Race:
    """Actions and their outcomes so far. Those that fall behind drop out, to save the effort.

    The ``habit``, which is the basic bot's action, wins unless another does clearly better.
    """

    def __init__(self, legal: tuple[Action, ...], habit: Action | None) -> None:
        self._habit = habit
        # The habit goes first, so that it wins ties.
        self.runners = sorted(legal, key=lambda action: action != habit)
        self._outcomes: dict[Action, list[float]] = {action: [] for action in legal}

    def record(self, outcomes: list[float]) -> None:
        for action, outcome in zip(self.runners, outcomes, strict=True):
            self._outcomes[action].append(outcome)

    def thin(self, most: int) -> None:
        ranked = self._ranked()
        self.runners = [
            action
            for action in self.runners
            if action is ranked[0]
            or (
                (action == self._habit or action in ranked[:most])
                and not self._is_out(action, ranked[0])
            )
        ]

    def _is_out(self, action: Action, leader: Action) -> bool:
        if len(self._outcomes[action]) < _FEWEST_TO_JUDGE:
            return False
        lead, error = self._lead(leader, action)
        return lead >= _HOPELESS * error

    def winner(self) -> Action:
        best = self._ranked()[0]
        if self._habit not in self.runners:
            return best
        lead, error = self._lead(best, self.runners[0])
        return best if lead > _MARGIN * error else self.runners[0]

    def _ranked(self) -> list[Action]:
        return sorted(self.runners, key=lambda action: -math.fsum(self._outcomes[action]))

    def _lead(self, one: Action, other: Action) -> tuple[float, float]:
        """How far one action is ahead of another on average, and the standard error of that."""
        gaps = [a - b for a, b in zip(self._outcomes[one], self._outcomes[other], strict=True)]
        mean = math.fsum(gaps) / len(gaps)
        return mean, math.sqrt(math.fsum([(gap - mean) * (gap - mean) for gap in gaps])) / len(gaps)


def search(seed: int | str | None = None, effort: int = 40) -> Bot[Any]:
    """A bot for any game, which tries its actions on deals that fit what it has seen.

    ``effort`` is the most deals that it imagines for one move. Time grows in step with it, and
    by default stays under a second. The same seed, effort and view always give the same action.
    """
    return SearchBot(seed_text(seed), at_least_one("effort", effort))
