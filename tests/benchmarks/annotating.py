"""What it costs to annotate every hand of a long game, against one a tenth as long.

Run it as ``python -m tests.benchmarks.annotating``. It fails if the cost is far over tenfold.
"""

import sys
import time

from trickengine import bots
from trickengine.engine import Deal
from trickengine.games.euchre import Euchre
from trickengine.records import Record

SHORT, LONG = 30, 300
MOST = 15
ROUNDS = 7


def state_at(record, step, action):
    record.state_at(step)
    return record


def with_note(record, step, action):
    return record.with_note(step, "A note.")


def with_line(record, step, action):
    return record.with_line(step, [action])


def all_three(record, step, action):
    for annotate in (state_at, with_note, with_line):
        record = annotate(record, step, action)
    return record


def played(hands):
    """A game, and the step and action of the first call in each hand."""
    state = bots.play_out(Euchre(target=None, hands=hands).new_game(1), bots.random(1))
    actions = [action for _, action in state.history]
    return state, [(n, actions[n]) for n, each in enumerate(actions, 1) if isinstance(each, Deal)]


def cost(annotate, state, places):
    start = time.process_time()
    record = Record(state)
    for step, action in places:
        record = annotate(record, step, action)
    return time.process_time() - start


def main():
    games = played(SHORT), played(LONG)
    ratios = []
    for annotate in (state_at, with_note, with_line, all_three):
        short, long = (min(cost(annotate, *game) for _ in range(ROUNDS)) for game in games)
        ratios.append(long / short)
        print(
            f"{annotate.__name__:9} {short * 1e3:.2f} ms for {SHORT} hands, "
            f"{long * 1e3:.2f} ms for {LONG}: {ratios[-1]:.1f}x"
        )
    return max(ratios) > MOST


if __name__ == "__main__":
    sys.exit(int(main()))
