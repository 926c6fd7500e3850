"""Random endings of hands, and their value by brute force over ``apply``."""

import random

from trickengine import OptionError


def any_options(game, rng):
    """A game with each of its switches and choices set at random."""
    options = {o.name: rng.choice(o.choices) for o in game.options() if o.choices}
    try:
        return game(**options)
    except OptionError:
        return any_options(game, rng)


def ending(rules, seed, cards):
    """A hand played at random until the seats in play hold this many cards, or fewer."""
    rng = random.Random(seed)
    state = rules.new_game(seed)
    while state.phase != "playing" or _cards_in_play(state) > cards:
        state = state.deal() if state.turn is None else state.apply(_any_action(state, rng))
    return state


def _any_action(state, rng):
    # The first few are the modest ones, without which nearly every maker would be alone.
    return rng.choice(state.legal_actions()[: 2 if rng.random() < 0.5 else None])


def _cards_in_play(state):
    return sum(size for seat, size in enumerate(state.hand_sizes) if seat not in state.sitting_out)


def brute_force(state, side, total, *, best=max, worst=min):
    """For each action, ``total(last state, side)`` when every line is played to its end."""

    def value(state):
        if state.turn is None:
            return total(state, side)
        choose = best if state.turn in side else worst
        return choose(value(state.apply(action)) for action in state.legal_actions())

    return {action: value(state.apply(action)) for action in state.legal_actions()}


def tricks_taken(state, side):
    return sum(trick.winner in side for trick in state.tricks)
