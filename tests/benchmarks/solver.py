"""``solve`` beside plain alpha-beta on whole hands of Euchre, and beside DDS on deals of Bridge.

Run it as ``python -m tests.benchmarks.solver``. It fails if two solvers ever disagree, or if a
ratio is beyond its bound. The deals of Bridge need the compiled build, endplay and shared/records.
"""

import argparse
import importlib.util
import random
import sys
import time

from tests.analysis import bridge_deals
from trickengine import State
from trickengine._native import is_compiled
from trickengine.analysis.solving import solve, solve_deal
from trickengine.games.euchre import Euchre

GOAL = 20
BOUND_BESIDE_DDS = 10
GOAL_BESIDE_DDS = 2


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


def beside_alpha_beta(hands):
    states = [opening_lead(seed) for seed in range(hands)]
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


def solve_by_dds(board):
    from endplay.dds import solve_board
    from endplay.types import Deal, Denom, Player

    return solve_board(Deal(board.deal, first=Player(board.leader), trump=Denom.find(board.strain)))


def beside_dds(count):
    """Each deal is solved by one and then the other, so that both meet the same load."""
    boards = list(bridge_deals.boards_with_leads())[:count]
    solve_by_dds(boards[-1][0]._replace(strain="C"))
    ours, theirs = [], []
    for board, expected in boards:
        [found], seconds = timed(solve, [board.state()])
        if {str(lead): tricks for lead, tricks in found.items()} != expected:
            sys.exit(f"solve and DDS disagree on {board}.")
        ours.append(seconds)
        theirs.append(timed(solve_by_dds, [board])[1])
    print(f"every opening lead of {len(boards)} deals of Bridge")
    for name, times in [("solve", ours), ("DDS", theirs)]:
        print(f"{name:21} {sum(times) / len(times):8.3f} s a deal, at most {max(times):.2f}")
    ratio = sum(ours) / sum(theirs)
    print(f"ratio {ratio:24.1f} (at most: {BOUND_BESIDE_DDS}, goal: {GOAL_BESIDE_DDS})")
    if ratio > BOUND_BESIDE_DDS:
        sys.exit("solve is too slow beside DDS.")


def check_tables(count):
    deals = list(bridge_deals.deals_with_tables())[:count]
    found, seconds = timed(solve_deal, [board.state() for board, _ in deals])
    for (board, expected), table in zip(deals, found, strict=True):
        if table != expected:
            sys.exit(f"solve_deal and the hand record disagree on {board.deal}.")
    print(f"all {len(deals)} tables of the hand record agree, at {seconds:.2f} s a table")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=200, help="of Euchre")
    parser.add_argument("--deals", type=int, default=100, help="of Bridge, for every lead")
    parser.add_argument("--tables", type=int, default=36, help="of Bridge, with 20 results each")
    options = parser.parse_args()
    beside_alpha_beta(options.hands)
    if not (
        is_compiled(State) and bridge_deals.LEADS.exists() and importlib.util.find_spec("endplay")
    ):
        print("Bridge is left out: it needs the compiled build, endplay and shared/records.")
        return
    beside_dds(options.deals)
    check_tables(options.tables)


if __name__ == "__main__":
    main()
