"""Successive halving: choosing among actions from noisy trials, with few spent on poor ones."""

import math
from collections.abc import Sequence

from trickengine.engine import Action
from trickengine.search.evaluation import Prospect

_FEWEST_TO_JUDGE = 12
# A risk may show on few worlds, so the habit gets longer, as do actions that have done alike.
_FEWEST_TO_SHOW_A_RISK = 48
_FEWEST_FINALISTS = 3
# A field is larger than a hand of cards only in the bidding, where most of it is hopeless.
_MOST_KEPT = 13
# Leads, in standard errors. The best of many looks good by luck, so the margin grows with them.
_DECISIVE = 2.0
_MARGIN_BY_LOG = 0.45


class SuccessiveHalving:
    """Actions that are tried on the same worlds, at most ``length`` of them.

    The ``habit``, which is the basic bot's action, wins unless another does clearly better.
    """

    def __init__(self, legal: Sequence[Action], habit: Action | None, length: int) -> None:
        # The habit goes first, so that it wins ties.
        self.runners = sorted(legal, key=lambda action: action != habit)
        self._habit = self.runners[0] if habit in legal else None
        self._length = length
        self._margin = _MARGIN_BY_LOG * math.log(len(legal))
        self._trials: dict[Action, list[Prospect]] = {action: [] for action in legal}

    def record(self, prospects: Sequence[Prospect]) -> None:
        """Note how the runners fared on one more world."""
        for action, prospect in zip(self.runners, prospects, strict=True):
            self._trials[action].append(prospect)

    def thin(self) -> None:
        """Drop those that have fallen behind, and in a large field the worse part."""
        scores = self._scores()
        ranked = _best_first(scores)
        leader = scores[ranked[0]]
        kept = ranked[: min(max(2 * self._length // len(leader), _FEWEST_FINALISTS), _MOST_KEPT)]
        if self._habit in scores and 2 * len(leader) >= self._length:
            kept = [action for action in kept if is_ahead(scores[action], scores[self._habit], 0)]
        self.runners = [
            action
            for action in self.runners
            if action is ranked[0]
            or (action is self._habit and len(leader) < _FEWEST_TO_SHOW_A_RISK)
            or ((action is self._habit or action in kept) and not _is_out(scores[action], leader))
        ]

    def winner(self) -> Action:
        """The action to take."""
        scores = self._scores()
        best = _best_first(scores)[0]
        if self._habit is None or self._habit not in scores:
            return best
        return best if is_ahead(scores[best], scores[self._habit], self._margin) else self._habit

    def is_gain(self, action: Action) -> bool:
        """Whether an action has clearly won more than it has lost."""
        points = [trial.points for trial in self._trials[action]]
        return is_ahead(points, [0.0] * len(points), self._margin)

    def _scores(self) -> dict[Action, list[float]]:
        """The worth of each trial, plus what each tally has been worth on average in these trials.

        A contract is won or lost, but the tally also tells a near miss from a rout.
        """
        slope = _slope([trial for action in self.runners for trial in self._trials[action]])
        return {
            action: [trial.worth + slope * trial.tally for trial in self._trials[action]]
            for action in self.runners
        }


def _slope(trials: list[Prospect]) -> float:
    mean = math.fsum([trial.tally for trial in trials]) / len(trials)
    spread = math.fsum([(trial.tally - mean) * (trial.tally - mean) for trial in trials])
    base = trials[0].worth
    rise = math.fsum([(trial.tally - mean) * (trial.worth - base) for trial in trials])
    return rise / spread if spread else 0.0


def _best_first(scores: dict[Action, list[float]]) -> list[Action]:
    return sorted(scores, key=lambda action: -math.fsum(scores[action]))


def _is_out(scores: list[float], leader: list[float]) -> bool:
    if scores == leader:
        return len(scores) >= _FEWEST_TO_SHOW_A_RISK
    return len(scores) >= _FEWEST_TO_JUDGE and is_ahead(leader, scores, _DECISIVE)


def is_ahead(ours: list[float], theirs: list[float], errors: float) -> bool:
    """Whether the mean lead, world by world, is over this many of its standard errors."""
    gaps = [one - other for one, other in zip(ours, theirs, strict=True)]
    lead = math.fsum(gaps) / len(gaps)
    error = math.sqrt(math.fsum([(gap - lead) * (gap - lead) for gap in gaps])) / len(gaps)
    return lead > errors * error
