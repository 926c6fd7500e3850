"""How much is at stake in an ordinary hand."""

import functools
from statistics import fmean

from trickengine import bots
from trickengine.engine import Rules
from trickengine.search.payoffs import gain

_TRIAL_HANDS = 24


@functools.lru_cache(maxsize=16)
def usual_gain(rules: Rules) -> float:
    """How much a seat gains or loses in an ordinary hand, which sets the scale of a mistake."""
    bot = bots.basic() if rules.basic_bot() else bots.random(0)
    ends = (bots.play_out(rules.new_game(seed), bot, hands=1) for seed in range(_TRIAL_HANDS))
    return fmean(
        abs(gain(rules, seat, end.scores)) for end in ends for seat in range(rules.players)
    )
