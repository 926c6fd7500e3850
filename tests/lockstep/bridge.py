"""Play random boards of Bridge in our engine and in OpenSpiel at once, comparing every step.

python -m tests.lockstep.bridge --hands 100000
"""

import argparse

import pyspiel

from tests.lockstep.openspiel import Pair, compare, deal_text
from trickengine.games.bridge import Bridge

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]
BIDS = [f"bid {level}{strain}" for level in range(1, 8) for strain in ["C", "D", "H", "S", "NT"]]
ACTIONS = [*CARDS, "pass", "double", "redouble", *BIDS]


def bridge_board(rules, game, rng):
    """Compare one board, and name the corners of the rules that it reached."""
    cards = rng.sample(CARDS, 52)
    # OpenSpiel's dealer is always North.
    pair = Pair(rules.new_game(seed=0, dealer=0), game.new_initial_state(), ACTIONS)
    for card in cards:
        pair.tell_theirs(card)
    pair.tell_ours(deal_text([cards[seat::4] for seat in range(4)]))

    while pair.ours.phase == "bidding":
        offered = pair.their_moves()
        pair.agree_on_move(offered)
        # Even choices would end nearly every auction at the seven level.
        call = "pass" if rng.random() < 0.55 else rng.choice(offered[: rng.choice([2, 6, 6, 38])])
        pair.tell_ours(call)
        pair.tell_theirs(call)
    while not pair.theirs.is_terminal():
        pair.move_a_card("play", rng)

    pair.agree("phase", pair.ours.phase, "dealing")
    # OpenSpiel charges one side what the other scores.
    pair.agree("points", list(pair.ours.scores), [max(0, won) for won in pair.theirs.returns()])
    facts, outcome = pair.ours.facts, pair.ours.results[-1].outcome
    if facts.bid is None:
        return [outcome]
    stakes = "redoubled" if facts.redoubled else "doubled" if facts.doubled else "undoubled"
    return [f"{outcome} {stakes}", f"{outcome} at level {facts.bid.level}"]


def openspiel_bridge(vulnerable):
    options = {
        "use_double_dummy_result": False,
        "dealer_vul": vulnerable in ("ns", "both"),
        "non_dealer_vul": vulnerable in ("ew", "both"),
    }
    return pyspiel.load_game("bridge", options)


def compare_bridge(hands, seed=0):
    tables = [
        (Bridge(vulnerable=who), openspiel_bridge(who)) for who in ("none", "ns", "ew", "both")
    ]
    return compare(bridge_board, tables, hands, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    reached = compare_bridge(arguments.hands, arguments.seed)
    print(f"Bridge: {arguments.hands:,} boards agree with OpenSpiel")
    for corner, count in sorted(reached.items()):
        print(f"{count:>9,}  {corner}")


if __name__ == "__main__":
    main()
