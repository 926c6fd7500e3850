"""What a hand costs to tell, sum up or put in a page, in a long game against a short one.

Run it as ``python -m tests.benchmarks.replaying``. It fails if the cost of a hand grows.
"""

import sys
import time

from trickengine import bots
from trickengine.games.euchre import Euchre
from trickengine.records import Line, Note, Record
from trickengine.render import summary, tell, to_html

SHORT, LONG = 50, 1000
MOST = 1.5


def annotated(hands):
    """A game with a note and an alternative line at every twentieth action."""
    state = bots.play_out(Euchre(target=None, hands=hands).new_game(1), bots.random(1))
    chosen = list(enumerate(state.history))[::20]
    notes = [Note(step, "A note.") for step, _ in chosen]
    return Record(state, notes=notes, lines=[Line(step, [action]) for step, (_, action) in chosen])


def cost_of_a_hand(show, record):
    rounds = LONG // record.state.hands_scored
    start = time.process_time()
    for _ in range(rounds):
        show(record)
    return (time.process_time() - start) / LONG


def main():
    records = annotated(SHORT), annotated(LONG)
    ratios = []
    for show in (summary, tell, to_html):
        short, long = (cost_of_a_hand(show, record) for record in records)
        ratios.append(long / short)
        print(
            f"{show.__name__:8} {short * 1e3:.2f} ms a hand in {SHORT} hands, "
            f"{long * 1e3:.2f} ms in {LONG}: {ratios[-1]:.2f}x"
        )
    return max(ratios) > MOST


if __name__ == "__main__":
    sys.exit(int(main()))
