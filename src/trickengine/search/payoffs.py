"""Payoffs: what a hand is worth to a seat, in the points by which it gains on its rivals."""

from collections.abc import Callable, Sequence
from statistics import fmean

from trickengine.engine import Rules, View
from trickengine.engine.values.sides import side_of

_FARTHEST = 100


def gain(rules: Rules, seat: int, points: Sequence[int]) -> float:
    """A seat's points less the mean of its rivals', negated where the lowest score wins."""
    partners = side_of(rules.sides, seat)
    theirs = [points[other] for other in range(rules.players) if other not in partners]
    lead = points[seat] - fmean(theirs or [0])
    return -lead if rules.lowest_score_wins else lead


def what_counts(view: View) -> Callable[[float], float]:
    """A function that cuts a gain or a loss down to what it takes to end a race between two sides.

    So nobody is told to go for four points when one wins the game.
    """
    rules, hands = view.rules, view.hands_scored + 1
    sides = sorted(rules.sides or (), key=lambda side: view.seat not in side)
    if len(sides) != 2 or rules.lowest_score_wins or rules.is_over(view.scores, hands):
        return float

    def needed(side: tuple[int, ...]) -> float:
        for points in range(1, _FARTHEST):
            scores = tuple(score + points * (s in side) for s, score in enumerate(view.scores))
            if rules.is_over(scores, hands):
                return float(points)
        return float("inf")

    ours, theirs = map(needed, sides)
    return lambda outcome: max(-theirs, min(outcome, ours))
