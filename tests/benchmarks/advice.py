"""Whether advice comes true. Run it as ``python -m tests.benchmarks.advice``.

For random bids in Euchre, it sets the points that ``advise`` expects beside those of self-play:
``basic`` bots play on from deals in which they would have passed as the others did. In every game,
it plays out the first choice of ``advise`` beside that of ``basic``. Where the shared records are
at hand, it also counts the seeds with which ``search`` gets each hard position right, and solves
the cards that ``review`` faults.
"""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import fmean

from tests.benchmarks.first_choices import first_choices
from tests.benchmarks.reviewed_cards import FILES, beginners_cards, reviewed_cards
from tests.benchmarks.strength import GAMES, verdict
from tests.helpers import RECORDS
from trickengine import bots, load
from trickengine.analysis import advise
from trickengine.games.euchre import Euchre

BASIC = bots.basic()
MOST_ERROR = 0.1
SEEDS, LEAST_RIGHT = 20, 18
PARTS = ["positions", "cards", "choices", "bids"]


def random_bid(number):
    """A state that ``basic`` bots reach, and a bid there. Every other one is a loner."""
    rng = Random(number)
    while True:
        state, passes = Euchre().new_game(rng.getrandbits(64)).deal(), rng.randrange(8)
        while passes and str(BASIC(state.view(state.turn))) == "pass":
            state, passes = state.apply("pass"), passes - 1
        bids = [bid for bid in state.legal_actions() if str(bid) != "pass"]
        usual = str(BASIC(state.view(state.turn))).removesuffix(" alone")
        # Half are bids that a player would think of, and half may be any.
        bids = [bid for bid in bids if number % 4 < 2 or str(bid).startswith(usual)]
        if bids and not passes:
            return state, rng.choice([bid for bid in bids if bid.alone == bool(number % 2)])


def self_play(view, bid, hands):
    rng, gains = Random(0), []
    while len(gains) < hands:
        state = earlier = view.sample(rng)
        while earlier.step > 1:
            earlier = earlier.previous
            if earlier.turn != view.seat and str(BASIC(earlier.view(earlier.turn))) != "pass":
                break
        else:
            points = bots.play_out(state.apply(bid), BASIC, hands=1).scores
            gains.append(points[view.seat] - points[view.seat - 1])
    return fmean(gains)


def error_of(hands, number):
    state, bid = random_bid(number)
    view = state.view(state.turn)
    [choice] = [each for each in advise(view, seed=number) if each.action == bid]
    return choice.points.value - self_play(view, bid, hands)


def bids_come_true(bids, hands, pool):
    errors = list(pool.map(partial(error_of, hands), range(bids)))
    for kind, some in {"with partner": errors[::2], "alone": errors[1::2]}.items():
        size = fmean(map(abs, some))
        text = f"{len(some)} bids {kind}: off by {size:.3f}, and too high by {fmean(some):+.3f}"
        yield verdict(text, f"within {MOST_ERROR}", size <= MOST_ERROR)


def hard_positions(folder):
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        state = load(folder / name)
        chosen = [str(bots.search(seed)(state.view(state.turn))) for seed in range(SEEDS)]
        right = sum(action in expected["right"] for action in chosen)
        yield verdict(
            f"{name}: right with {right} seeds of {SEEDS}", LEAST_RIGHT, right >= LEAST_RIGHT
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bids", type=int, default=300)
    parser.add_argument("--hands", type=int, default=2000, help="of self-play for each bid")
    parser.add_argument("--decisions", type=int, default=200, help="in each game")
    parser.add_argument("--first", type=int, default=0, help="the number of the first decision")
    parser.add_argument("--only", choices=PARTS, help="run one part")
    parser.add_argument("--game", choices=GAMES, help="only the choices and cards of one game")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    parts = [args.only] if args.only else PARTS if RECORDS.is_dir() else PARTS[2:]
    games, met = [args.game] if args.game else GAMES, []
    with ProcessPoolExecutor(args.jobs) as pool:
        if "positions" in parts:
            met += hard_positions(RECORDS / "positions")
        if "cards" in parts:
            met += [reviewed_cards(game, pool) for game in games if game in FILES]
            met += [beginners_cards(game, pool) for game in games if game in FILES]
        if "choices" in parts:
            numbers = range(args.first, args.first + args.decisions)
            met += [first_choices(game, numbers, pool) for game in games]
        if "bids" in parts:
            met += bids_come_true(args.bids, args.hands, pool)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
