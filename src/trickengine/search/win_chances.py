"""The chance of winning a game from a score between two hands, going by how hands tend to end."""

import functools
import math
from collections.abc import Sequence
from itertools import combinations
from random import Random
from statistics import fmean

from trickengine.engine import HandOver, Rules, State
from trickengine.engine.match.match import Match, first_match
from trickengine.search.self_play import usual_ends, usual_results

# A race between two sides is worked out exactly if hands end in few ways, and it is short.
_MOST_RESULTS = 20
_LONGEST_RACE = 20
_LAST_HAND = 40
_FUTURES = 16
_TRIALS = 200
# A logistic curve this steep is nearest to the normal distribution.
_STEEPNESS = 1.702


class WinChances:
    """A seat's chance of winning after each end of the hand under way. A tie is shared.

    ``sample`` is any state whose history begins with this hand. The game ``is_one_deal`` if it is
    won on the points of this hand alone. Such a board or deal is one of many, and its points count.
    """

    def __init__(self, sample: State, seat: int) -> None:
        self._match = first_match(sample.start)
        self._race = _race_of(sample.rules)
        self._side = next(at for at, side in enumerate(self._race.sides) if seat in side)
        self._known: dict[object, float] = {}
        self.is_one_deal = self._race.is_one_deal and len(set(sample.scores)) == 1

    def after(self, end: HandOver) -> float:
        """The chance once the hand has ended in this way."""
        key = (end.points, end.same_dealer, end.winners, end.ends_game)
        if key not in self._known:
            self._known[key] = self._chances(self._match.after(end))[self._side]
        return self._known[key]

    def _chances(self, match: Match) -> Sequence[float]:
        if not (match.is_over or self._race.is_for_the_lead):
            return self._race.by_trial(match)
        if match.is_over or self._race.is_short:
            return self._race.exactly(match)
        return self._race.roughly(match, self._hands_to_come)

    @functools.cached_property
    def _hands_to_come(self) -> float:
        return max(self._race.hands_left(self._match) - 1, 1)


class _Race:
    """The chances of the ``sides``, which are the seats if partners change."""

    def __init__(self, rules: Rules) -> None:
        results = usual_results(rules)
        self.sides = rules.sides or tuple((seat,) for seat in range(rules.players))
        self.is_for_the_lead = len(self.sides) > 1 and type(rules).winners_for is Rules.winners_for
        self._sign = -1 if rules.lowest_score_wins else 1
        self._results = list(results)
        self._shares = [count / results.total() for count in results.values()]
        self._known: dict[object, Sequence[float]] = {}
        pairs = list(combinations([side[0] for side in self.sides], 2)) or [(0, 0)]
        squares = [fmean((each[a] - each[b]) ** 2 for a, b in pairs) for each in self._results]
        self._swing = math.sqrt(math.fsum(map(math.prod, zip(squares, self._shares, strict=True))))
        hands = self.hands_left(first_match(rules.new_game(0).start))
        self.is_one_deal = hands == 1 and self.is_for_the_lead and self._swing > 0
        self.is_short = (
            len(self.sides) == 2
            and len(results) <= _MOST_RESULTS
            and min(map(min, results)) >= 0
            and hands <= _LONGEST_RACE
        )

    def exactly(self, match: Match) -> Sequence[float]:
        """The chances over every way in which the hands to come may end."""
        if match.is_over:
            winners = match.winners()
            won = [not set(side).isdisjoint(winners) for side in self.sides]
            # Only a tie for the lead is shared. Seats that a game lets win together have each won.
            shares = max(sum(won), 1) if self.is_for_the_lead else 1
            return [has_won / shares for has_won in won]
        if match.hands_scored >= _LAST_HAND or min(match.scores) < 0:
            return self.roughly(match, self.hands_left(match))
        key = (match.scores, match.dealer, match.hands_scored)
        if key not in self._known:
            first = math.fsum(
                share * self.exactly(_after(match, points))[0]
                for points, share in zip(self._results, self._shares, strict=True)
            )
            self._known[key] = (first, 1 - first)
        return self._known[key]

    def roughly(self, match: Match, hands: float) -> Sequence[float]:
        """The chances if the gaps between the scores wander at random for so many hands."""
        scale = self._sign * _STEEPNESS / ((self._swing or 1) * math.sqrt(hands))
        leads = [scale * match.scores[side[0]] for side in self.sides]
        odds = [math.exp(lead - max(leads)) for lead in leads]
        return [each / sum(odds) for each in odds]

    def by_trial(self, start: Match) -> Sequence[float]:
        """The chances over futures made of ordinary hands, where a lead tells nothing."""
        ends, finals = usual_ends(start.start.rules), []
        for trial in range(_TRIALS):
            match = start
            for end in Random(trial).choices(ends, k=_LAST_HAND):
                match = _after_end(match, end)
                if match.is_over:
                    break
            finals.append(self.exactly(match if match.is_over else match.ended()))
        return [fmean(chances) for chances in zip(*finals, strict=True)]

    def hands_left(self, start: Match) -> float:
        """About how many more hands the game lasts."""
        rng, hands = Random(0), 0
        for _ in range(_FUTURES):
            match = start
            for points in rng.choices(self._results, self._shares, k=_LAST_HAND):
                match, hands = _after(match, points), hands + 1
                if match.is_over:
                    break
        return hands / _FUTURES


_race_of = functools.lru_cache(maxsize=16)(_Race)


def _after_end(match: Match, end: HandOver) -> Match:
    """The match after a hand like this one, which seat 0 dealt."""
    after = match if end.points is None else _after(match, end.points)
    if not end.ends_game:
        return after
    winners = [(seat + match.dealer) % len(match.scores) for seat in end.winners]
    return after.after(HandOver(end.table, None, winners=winners, nobody_wins=not winners))


def _after(match: Match, points: tuple[int, ...]) -> Match:
    """The match after a hand with these points, the dealer's first."""
    seats, dealer = len(points), match.dealer
    by_seat = points[seats - dealer :] + points[: seats - dealer]
    return match.with_dealer((dealer + 1) % seats).with_points(by_seat, 1)
