"""Memory over many one-hand games: ``python -m tests.benchmarks.memory``."""

import argparse
import random
import resource
import sys

from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    games = parser.parse_args().games
    rotation = [*[Euchre(hands=1)] * 8, Hearts(hands=1), Napoleon(hands=1)]
    choice = random.Random(0).choice
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peaks = []
    for seed in range(1, games + 1):
        state = rotation[seed % len(rotation)].new_game(seed)
        while actions := state.legal_actions():
            state = state.apply(choice(actions))
        if seed % (games // 5) == 0:
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit)
            print(f"{seed:>9,} games: peak {peaks[-1]:.1f} MB")
    growth = peaks[-1] / peaks[0]
    print(f"The last peak, over the first: {growth:.2f}")
    return int(growth > 1.1)


if __name__ == "__main__":
    sys.exit(main())
