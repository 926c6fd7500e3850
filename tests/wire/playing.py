"""Short games of everything in the registry, under random options, and what they refuse."""

import functools
import random

import trickengine
from trickengine.engine import Award, Claim, Forfeit, Misdeal, NextDealer
from trickengine.testing.generators.random_options import random_rules
from trickengine.testing.generators.unlisted_actions import some_unlisted

NAMES = trickengine.game_names()
TABLES = 8


@functools.cache
def states_of(name):
    """At each table a hand or more is played, perhaps claimed, and the other rulings follow."""
    rng = random.Random(name)
    states = []
    for table in range(TABLES):
        rules = random_rules(trickengine.get_game(name), rng)
        state = rules.new_game(seed=table)
        states.append(state)
        while not state.hands_scored and not state.is_over and state.step < 400:
            claims = table % 2 and state.tricks and state.why_not(Claim(state.turn)) is None
            state = state.apply(Claim(state.turn) if claims else _choice(state, rng))
            states.append(state)
        award = Award([1] * rules.players)
        for step in (NextDealer(0), None, Misdeal(), None, award, None, Forfeit(0)):
            if not state.is_over:
                state = state.deal() if step is None else state.apply(step)
                states.append(state)
    return states


def _choice(state, rng):
    """A verb first, so that a pass is as likely as all the bids together."""
    legal = state.legal_actions()
    verb = rng.choice(sorted({action.verb for action in legal} - {"end"}))
    return rng.choice([action for action in legal if action.verb == verb])


@functools.cache
def errors_of(name):
    rng = random.Random(name)
    errors = []
    for state in states_of(name):
        if state.trick and len(state.tricks) > 1 and rng.random() < 0.8:
            continue
        seats = state.rules.players
        tries = [*some_unlisted(state, rng, 6), "end", "nonsense", "play", "play 1X", "deal AS AS"]
        tries += [Misdeal(), NextDealer(seats), NextDealer(0), Award([1]), Award(range(seats))]
        if rng.random() < 0.1:
            tries += [Claim(seat, tricks) for seat in (0, 1) for tricks in (1, 99)]
        errors += [state.why_not(action) for action in tries]
        errors += [state.why_not("pass", seat=seat) for seat in (None, "north", 0, 1)]
        errors.append(state.why_not(Misdeal(), seat=0))
    return [error for error in errors if error is not None]
