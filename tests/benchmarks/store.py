"""A move in a store, late in a long game against early: ``python -m tests.benchmarks.store``.

It uses SQLite, and PostgreSQL too if the tests would. The exit status is 1 if late is dearer.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.long_game import play
from tests.records.databases import POSTGRES, empty_database
from trickengine.games.napoleon import Napoleon
from trickengine.records import GameStore, Record

HANDS = 1000
MOVES = 300
MOST = 1.25


def seconds_for_a_move(store, id):
    game = store.get(id)
    action = random.Random(game.revision).choice(game.state.legal_actions())
    began = time.perf_counter()
    store.apply(id, action, revision=game.revision)
    return time.perf_counter() - began


def main():
    long = Record(play(HANDS + 20))
    late = long.state_at(long.state.step * HANDS // (HANDS + 20))
    ratios = []
    for kind in ["sqlite", "postgresql"] if POSTGRES else ["sqlite"]:
        with (
            tempfile.TemporaryDirectory() as folder,
            empty_database(kind, Path(folder)) as url,
            GameStore(url) as store,
        ):
            ids = store.create(Napoleon(hands=HANDS).new_game(seed=0)), store.create(late)
            pairs = [[seconds_for_a_move(store, id) for id in ids] for _ in range(MOVES)]
        first, last = map(statistics.median, zip(*pairs, strict=True))
        ratios.append(last / first)
        print(f"{kind}: {first * 1000:.2f} ms, and {ratios[-1]:.2f} times that at step {late.step}")
    return int(max(ratios) > MOST)


if __name__ == "__main__":
    sys.exit(main())
