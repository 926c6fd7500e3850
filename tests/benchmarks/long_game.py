"""A very long game: ``python -m tests.benchmarks.long_game``.

Napoleon is played at random, saved and loaded, for 1,000 hands and then for ten times as many.
The exit status is 1 if the cost is far from linear, or the peak of memory reaches 400 MB.
"""

import argparse
import itertools
import pickle
import random
import resource
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from trickengine import load, save
from trickengine.games.napoleon import Napoleon

MOST_MEGABYTES = 400
# Linear growth is 10 and quadratic 100. Caches and the collector add a little.
MOST_GROWTH = 20


def play(hands):
    choice = random.Random(0).choice
    state = Napoleon(hands=hands).new_game(seed=0)
    while actions := state.legal_actions():
        state = state.apply(choice(actions))
    return state


def measure(hands, path):
    """The processor time of each stage."""
    times = [time.process_time()]
    state = play(hands)
    times.append(time.process_time())
    save(state, path)
    times.append(time.process_time())
    loaded = load(path)
    times.append(time.process_time())
    if len({state, loaded, pickle.loads(pickle.dumps(state))}) != 1:
        sys.exit("The game did not come back equal.")
    seconds = [end - start for start, end in itertools.pairwise(times)]
    stages = "play {:.2f} s, save {:.2f} s, load {:.2f} s".format(*seconds)
    print(f"{hands:6} hands, {state.step:7} actions, {path.stat().st_size / 1e6:4.1f} MB: {stages}")
    return sum(seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=10_000, help="of the longer game")
    hands = parser.parse_args().hands
    # All of it, freeing included, runs on a thread with a small stack.
    threading.stack_size(256 * 1024)
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as pool:
        path = Path(folder, "game.jsonl")
        save(play(10), path)
        # The short game is timed on both sides of the long one, as the machine's speed drifts.
        before, long, after = pool.map(measure, (hands // 10, hands, hands // 10), [path] * 3)
    short = (before + after) / 2
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 * (1 if sys.platform == "darwin" else 1024)
    print(f"Ten times the hands cost {long / short:.1f} times as much. Peak: {megabytes:.0f} MB.")
    return int(long / short > MOST_GROWTH or megabytes >= MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
