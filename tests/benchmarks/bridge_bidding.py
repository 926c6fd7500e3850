"""How well Bridge's basic bot bids, against that of release 1.1. Run it as ``nox -s bidding``.

Each deal is bid twice, with the two pairs in each other's seats. DDS plays each contract, so the
play of the cards has no part in the result. It exits with status 1 unless the lead is above 0
throughout its interval.
"""

import argparse
import functools
import sys
from fractions import Fraction

from endplay.dds import solve_board
from endplay.types import Deal, Denom, Player

from tests.benchmarks.rivals import released_action
from trickengine import Suit, bots
from trickengine.analysis.estimates import Sums
from trickengine.games.bridge import Bridge

# The system was tuned on the deals before this one.
FIRST = 700


def dealt(seed):
    """Every dealer and vulnerability comes up in turn."""
    return Bridge().new_game(seed, dealer=seed % 4, hands_scored=seed % 16).deal()


@functools.cache
def tricks_taken(seed, declarer, strain):
    def spelt(hand):
        suits = [sorted(hand.of_suit(Suit(suit)), reverse=True) for suit in "SHDC"]
        return ".".join("".join(str(card)[0] for card in suit) for suit in suits)

    hands = " ".join(spelt(dealt(seed).hand(seat)) for seat in range(4))
    deal = Deal(f"N:{hands}", first=Player((declarer + 1) % 4), trump=Denom.find(strain))
    return 13 - max(tricks for _, tricks in solve_board(deal))


def score(seed, side, release):
    """What this release's pair gains or loses on a deal, sitting on one side."""
    state, bot = dealt(seed), bots.basic()
    while state.phase == "bidding":
        is_ours = state.turn % 2 == side
        call = bot(state.view(state.turn)) if is_ours else released_action(release, "basic", state)
        state = state.apply(call)
    facts = state.facts
    if facts.declarer is None:
        return 0
    tricks = tricks_taken(seed, facts.declarer, str(facts.bid.strain or "NT"))
    return state.rules.declarers_score(tricks, facts) * (1 if facts.declarer % 2 == side else -1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", required=True, help="a folder with release 1.1 installed")
    parser.add_argument("--deals", type=int, default=1000)
    args = parser.parse_args()
    sums = Sums()
    for seed in range(FIRST, FIRST + args.deals):
        sums = sums.plus(Fraction(sum(score(seed, side, args.release) for side in (0, 1)), 2))
    lead = sums.mean()
    print(
        f"basic against that of 1.1, {args.deals} deals at double dummy: "
        f"leads by {lead.value:.1f} points a board ({lead.low:.1f} to {lead.high:.1f})"
    )
    return 0 if lead.low > 0 else 1


if __name__ == "__main__":
    sys.exit(main())
