"""A fixed deal, and random play, for tests of the engine itself."""

import random

from trickengine.games.euchre import Euchre

DEAL = "deal 9C TC JC QC KC / AC 9D TD JD QD / KD AD 9H TH JH / QH KH AH 9S TS / JS QS KS AS"


def after(*actions, **options):
    """Seat 3 deals, so seat 0 speaks first."""
    state = Euchre(**options).new_game(seed=1, dealer=3)
    for action in actions:
        state = state.apply(action)
    return state


def states_of(rules, seed, hands):
    """Every state of some random hands, the first included."""
    rng = random.Random(seed)
    states = [rules.new_game(seed)]
    while states[-1].hands_scored < hands and not states[-1].is_over:
        state = states[-1]
        move = state.legal_actions()[0] if state.turn is None else rng.choice(state.legal_actions())
        states.append(state.apply(move))
    return states
