"""Play random hands of Skat in our engine and in OpenSpiel at once, card by card.

OpenSpiel has no auction, hand games or game values, so only the play and the card points are
compared. The long run, which exits with a traceback at the first disagreement:

    python -m tests.lockstep.skat --hands 100000
"""

import argparse

import pyspiel

from tests.lockstep.openspiel import Pair, compare, deal_text
from trickengine.games.skat import Skat

# OpenSpiel's actions are numbers: positions in this list.
CARDS = [rank + suit for suit in "DHSC" for rank in "789QKTAJ"]
GAMES = ["D", "H", "S", "C", "grand", "null"]
ACTIONS = [*CARDS, "pass", *GAMES]
# It deals three, the skat, four and three. The skat is pile 3.
PILES = "000111222" + "33" + "000011112222" + "000111222"
AUCTIONS = [["pass", "pass", "bid 18"], ["bid 18", "pass", "pass"], ["pass", "bid 18", "pass"]]


def skat_hand(rules, game, rng):
    """Compare one hand, and name the corners of the rules that it reached."""
    cards = rng.sample(CARDS, 32)
    declarer, contract = rng.randrange(3), rng.choice(GAMES)
    pair = Pair(rules.new_game(seed=0, dealer=2), game.new_initial_state(), ACTIONS)
    for action in [*cards, *["pass"] * declarer, contract]:
        pair.tell_theirs(action)
    piles = [[c for c, to in zip(cards, PILES, strict=True) if to == pile] for pile in "0123"]
    for action in [deal_text(piles), *AUCTIONS[declarer], "pickup"]:
        pair.tell_ours(action)
    for _ in range(2):
        pair.move_a_card("discard", rng)
    pair.tell_ours(f"declare {contract}")
    while not pair.theirs.is_terminal():
        pair.move_a_card("play", rng)

    pair.agree("phase", pair.ours.phase, "dealing")
    result = pair.ours.results[-1]
    # OpenSpiel returns the declarer's card points less 60, over 120. A null counts as 90 or 30.
    points = round(pair.theirs.returns()[declarer] * 120) + 60
    if contract != "null":
        pair.agree("card points", result.facts.card_points, points)
    pair.agree("the declarer wins", result.outcome == "won", points > 60)
    return [f"{'suit' if len(contract) == 1 else contract} {result.outcome}"]


def compare_skat(hands, seed=0, rules=None):
    return compare(skat_hand, [(rules or Skat(), pyspiel.load_game("skat"))], hands, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    reached = compare_skat(arguments.hands, arguments.seed)
    print(f"Skat: {arguments.hands:,} hands agree with OpenSpiel")
    for corner, count in sorted(reached.items()):
        print(f"{count:>9,}  {corner}")


if __name__ == "__main__":
    main()
