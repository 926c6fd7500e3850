"""``solve`` beside DDS, on whole deals of Bridge: ``python -m tests.benchmarks.solver``.

It fails if the two ever disagree, or if the ratio of their times is beyond its bound. It needs the
compiled build, endplay and shared/records.
"""

import argparse
import importlib.util
import sys
import time

from tests.analysis import bridge_deals
from trickengine import State
from trickengine._native import is_compiled
from trickengine.analysis.solving import solve, solve_deal

BOUND_BESIDE_DDS = 2
GOAL_BESIDE_DDS = 1


def timed(solver, states):
    start = time.process_time()
    answers = [solver(state) for state in states]
    return answers, (time.process_time() - start) / len(states)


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
    print(f"ratio {ratio:24.2f} (at most: {BOUND_BESIDE_DDS}, goal: {GOAL_BESIDE_DDS})")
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
    parser.add_argument("--deals", type=int, default=100, help="of Bridge, for every lead")
    parser.add_argument("--tables", type=int, default=36, help="of Bridge, with 20 results each")
    options = parser.parse_args()
    if not (
        is_compiled(State) and bridge_deals.LEADS.exists() and importlib.util.find_spec("endplay")
    ):
        print("This is left out: it needs the compiled build, endplay and shared/records.")
        return
    check_tables(options.tables)
    beside_dds(options.deals)


if __name__ == "__main__":
    main()
