"""The first choice of ``advise`` before the play, against that of ``basic`` in self-play."""

import math
from itertools import islice
from random import Random
from statistics import fmean, variance
from typing import NamedTuple

from tests.benchmarks.strength import verdict
from trickengine import bots, get_game
from trickengine.analysis import advise
from trickengine.engine import Acted
from trickengine.search.payoffs import gain

BASIC = bots.basic()
EFFORT = 40
HANDS_FOR_POINTS, HANDS_TO_COMPARE = 30, 100
# With 8, the means of Spades and Napoleon varied twice as much as those of independent deals.
SHUFFLES_A_HAND = 40


class Finding(NamedTuple):
    """``gap`` is the advised points less self-play's, and ``noise`` its variance by chance."""

    differs: bool = False
    is_worse: bool = False
    gap: float | None = None
    noise: float = 0.0


def random_decision(game, number):
    """A state before the play that ``basic`` bots reach, and in which there is a choice."""
    rng = Random(f"{game}/{number}")
    # Hearts passes in another direction in each of three hands.
    state = get_game(game)().new_game(rng.getrandbits(64), hands_scored=number % 3).deal()
    choices = []
    while state.turn is not None and state.trick is None:
        choices += [state] * (len(state.legal_actions()) > 1)
        state = state.apply(BASIC(state.view(state.turn)))
    return rng.choice(choices)


def like_states(state, rng):
    """States without end that ``basic`` bots reach, and in which the seat to act sees the same.

    Few random deals lead to the same bids. So this is a Markov chain from the real deal, which
    shuffles some of the unseen cards, and keeps the result if it fits.
    """
    view, (_, deal), *acts = state.view(state.turn), *state.history
    seen = [event.action for event in view.seen if isinstance(event, Acted)]
    start = state.rules.new_game(0, state.dealer, hands_scored=state.hands_scored)
    words, unseen = str(deal).split(), set(map(str, view.cards_out))
    places = [at for at, word in enumerate(words) if word in unseen]

    def reached(words):
        other = start.apply(" ".join(words))
        for (seat, action), shown in zip(acts, seen, strict=True):
            chosen = action if seat == view.seat else BASIC(other.view(seat))
            if shown not in (None, chosen) or other.why_not(chosen) is not None:
                return None
            other = other.apply(chosen)
        return other if other.view(view.seat) == view else None

    while True:
        for _ in range(SHUFFLES_A_HAND):
            some = rng.sample(places, round(2 * (len(places) / 2) ** rng.random()))
            moved = dict(zip(some, rng.sample(some, len(some)), strict=True))
            tried = [words[moved.get(at, at)] for at in range(len(words))]
            if (other := reached(tried)) is not None:
                state, words = other, tried
        yield state


def self_play(state, action):
    seat, end = state.turn, state.apply(action)
    while end.turn is not None:
        legal = end.legal_actions()
        end = end.apply(BASIC(end.view(end.turn)) if len(legal) > 1 else legal[0])
    return gain(state.rules, seat, end.scores)


def finding(game, number):
    state = random_decision(game, number)
    view = state.view(state.turn)
    best, usual = advise(view, effort=EFFORT, seed=number)[0], BASIC(view)
    differs = best.action != usual
    if best.doubt == "not_judged" and not differs:
        return Finding()
    hands = HANDS_TO_COMPARE if differs else HANDS_FOR_POINTS
    states = list(islice(like_states(state, Random(number)), hands))
    ours = [self_play(each, best.action) for each in states]
    noise = variance(ours) / hands + ((best.points.high - best.points.value) / 1.96) ** 2
    is_worse = False
    if differs:
        losses = [self_play(each, usual) - got for each, got in zip(states, ours, strict=True)]
        is_worse = fmean(losses) > 3 * math.sqrt(variance(losses) / hands)
    if is_worse:
        print(f"  {game} {number}: '{best.action}' is {fmean(losses):.2f} worse than '{usual}'")
    return Finding(differs, is_worse, best.points.value - fmean(ours), noise)


def first_choices(game, numbers, pool):
    found = list(pool.map(finding, [game] * len(numbers), numbers))
    differ, worse = sum(each.differs for each in found), sum(each.is_worse for each in found)
    text = f"{game}: of {len(found)} first choices, {differ} differ and {worse} are clearly worse"
    if valued := [each for each in found if each.gap is not None]:
        beyond_chance = math.sqrt(max(fmean(each.gap**2 - each.noise for each in valued), 0))
        lean = fmean(each.gap for each in valued)
        text += f"; points are too high by {lean:+.2f}, and off by {beyond_chance:.2f}"
    return verdict(text, "at most 1 in 100", 100 * worse <= len(found))
