"""How fast ``scan`` reads PBN, checking every call and card, beside ``endplay`` parsing it.

Run it as ``python -m tests.benchmarks.pbn``. It fails if the compiled build is the slower.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from endplay.parsers import pbn

from tests.helpers import RECORDS
from trickengine import State, bots
from trickengine._native import is_compiled
from trickengine.engine import Claim
from trickengine.games.bridge import Bridge
from trickengine.records import Record, scan, write

GOAL = 1
ROUNDS = 7


def own_board(seed):
    """A board of the basic bot's. Three in four end in a claim, as real ones do."""
    state, rng = Bridge(hands=1).new_game(seed).deal(), random.Random(seed)
    cards = 52 if seed % 4 == 0 else rng.randrange(16, 48)
    while state.turn is not None and sum(state.hand_sizes) > 52 - cards:
        state = state.apply(bots.basic()(state.view(state.turn)))
    return state if state.is_over else state.apply(Claim(state.facts.declarer))


def ours(path):
    return sum(isinstance(each, Record) for each in scan(path))


def theirs(path):
    with path.open(encoding="utf-8") as file:
        return len(pbn.load(file))


def rate(read, path):
    start = time.process_time()
    return read(path) / (time.process_time() - start)


def compare(path):
    assert ours(path) == theirs(path)
    rates = [(rate(ours, path), rate(theirs, path)) for _ in range(ROUNDS)]
    ratio = statistics.median(one / other for one, other in rates)
    print(f"{path.name}: {max(rates)[0]:,.0f} boards a second, {ratio:.2f} times endplay's rate")
    return ratio


def main():
    real = RECORDS / "bridge" / "qualifier.pbn"
    with tempfile.TemporaryDirectory() as folder:
        path = real if real.exists() else Path(folder, "own.pbn")
        if path != real:
            write([own_board(seed) for seed in range(200)], path)
        ratio = compare(path)
    return is_compiled(State) and ratio < GOAL


if __name__ == "__main__":
    sys.exit(int(main()))
