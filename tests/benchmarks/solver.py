"""How much faster ``solve`` is than plain alpha-beta over ``apply``, on whole Euchre hands.

Run it as ``python -m tests.benchmarks.solver``. It fails if the two ever disagree, or if the
ratio falls short of the goal.
"""

import argparse
import random
import sys
import time

from trickengine import State
from trickengine._native import is_compiled
from trickengine.analysis.solving import solve
from trickengine.games.euchre import Euchre

GOAL = 20


def opening_lead(seed):
    """A hand of four players, in which a random seat has ordered up."""
    rng = random.Random(seed)
    state = Euchre().new_game(seed).deal()
    for action in [*["pass"] * rng.randrange(4), "order"]:
        state = state.apply(action)
    return state.apply(rng.choice(state.legal_actions()))


def alpha_beta(state, side, alpha, beta):
    turn = state.turn
    if turn is None:
        return sum(trick.winner % 2 == side for trick in state.tricks)
    for action in state.legal_actions():
        value = alpha_beta(state.apply(action), side, alpha, beta)
        if turn % 2 == side:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if turn % 2 == side else beta


def solve_plainly(state):
    side = state.turn % 2
    return {action: alpha_beta(state.apply(action), side, 0, 5) for action in state.legal_actions()}


def timed(solver, states):
    start = time.process_time()
    answers = [solver(state) for state in states]
    return answers, (time.process_time() - start) / len(states)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200)
    states = [opening_lead(seed) for seed in range(parser.parse_args().hands)]
    expected, slow = timed(solve_plainly, states)
    found, fast = timed(solve, states)
    print(f"{len(states)} hands on the {'compiled' if is_compiled(State) else 'plain'} build")
    print(f"alpha-beta over apply {slow * 1000:8.3f} ms a hand")
    print(f"solve                 {fast * 1000:8.3f} ms a hand")
    print(f"ratio                 {slow / fast:8.1f} (goal: {GOAL})")
    if found != expected:
        sys.exit("solve and alpha-beta disagree.")
    if slow < GOAL * fast:
        sys.exit("solve is too slow.")


if __name__ == "__main__":
    main()
