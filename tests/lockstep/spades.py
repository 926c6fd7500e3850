"""Play random hands of Spades in our engine and in OpenSpiel at once, comparing every step.

OpenSpiel's game is one hand, dealt by seat 3, with ``nil_tricks="partner"``. Its spades never
break, so a spade lead that only we allow is checked against the rule and then left unplayed.

    python -m tests.lockstep.spades --hands 100000
"""

import argparse

import pyspiel

from tests.lockstep.openspiel import Pair, compare, deal_text
from trickengine.games.spades import Spades

CARDS = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]
ACTIONS = [*CARDS, *(f"bid {tricks}" for tricks in range(14))]
SHARED_RULES = Spades(nil_tricks="partner")


def spades_hand(rules, game, rng):
    """Compare one hand, and name the corners of the rules that it reached."""
    cards = rng.sample(CARDS, 52)
    hands = [cards[seat::4] for seat in range(4)]
    pair = Pair(rules.new_game(seed=0, dealer=3), game.new_initial_state(), ACTIONS)
    for card in cards:
        pair.tell_theirs(card)
    pair.tell_ours(deal_text(hands))

    reached = set()
    for _ in range(4):
        bids = pair.their_moves()
        pair.agree_on_move(bids)
        reached.update(["bid limited by partner's"] * (len(bids) < 14))
        # Even choices would seldom make a contract.
        bid = rng.choice(bids[: rng.choice([2, 4, 6, 14])])
        pair.tell_ours(bid)
        pair.tell_theirs(bid)

    is_broken = False
    for number in range(52):
        hand, theirs = hands[pair.ours.turn], pair.their_moves()
        is_lead = number % 4 == 0
        only_ours = [c for c in hand if is_lead and is_broken and c[1] == "S" and c not in theirs]
        reached.update(["spade lead that OpenSpiel wrongly bars"] * bool(only_ours))
        pair.move_a_card("play", rng, only_ours=only_ours)
        card = str(pair.ours.last_action[1].card)
        hand.remove(card)
        reached.update(["spade led unbroken"] * (is_lead and card[1] == "S" and not is_broken))
        is_broken = is_broken or card[1] == "S"

    pair.agree("hand is over", pair.ours.turn is None, pair.theirs.is_terminal())
    pair.agree("points", list(pair.ours.scores), pair.theirs.returns())
    return reached | _corners_of_scoring(pair.ours.results[-1])


def _corners_of_scoring(result):
    bids, won = result.facts.bids, result.tricks_won
    reached = {"nil failed" if won[s] else "nil made" for s in range(4) if bids[s] == 0}
    for seat in (0, 1):
        contract = bids[seat] + bids[seat + 2]
        over = won[seat] + won[seat + 2] - contract
        reached.add("double nil" if not contract else "set" if over < 0 else "contract made")
        reached.update(["ten bags in one hand"] * (over >= 10))
    return reached


def compare_spades(hands, seed=0, rules=SHARED_RULES):
    return compare(spades_hand, [(rules, pyspiel.load_game("spades"))], hands, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    reached = compare_spades(arguments.hands, arguments.seed)
    print(f"Spades: {arguments.hands:,} hands agree with OpenSpiel")
    for corner, count in sorted(reached.items()):
        print(f"{count:>9,}  {corner}")


if __name__ == "__main__":
    main()
