"""Random hands under random options, against a second and naive statement of the rules.

No outside engine has most of these options. For a longer run:

    python -m tests.games.test_naive_rules 20000
"""

import random
import sys

import pytest

from tests.games import naive_bid_euchre, naive_euchre, naive_hearts, naive_napoleon
from tests.games.hands import legal, winners
from tests.helpers import texts
from trickengine import OptionError
from trickengine.games.bid_euchre import BidEuchre
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

NAIVE = {
    Euchre: naive_euchre.hand,
    CutthroatEuchre: naive_euchre.cutthroat_hand,
    BidEuchre: naive_bid_euchre.hand,
    Hearts: naive_hearts.hand,
    Napoleon: naive_napoleon.hand,
}
OUTCOMES = {
    Euchre: {"thrown_in", "made", "march", "euchred"},
    CutthroatEuchre: {"thrown_in", "made", "march", "euchred"},
    BidEuchre: {"thrown_in", "made", "set"},
    Hearts: {"scored", "shot_the_moon"},
    Napoleon: {"thrown_in", "made", "defeated"},
}


def random_rules(game, rng):
    while True:
        options = {
            option.name: rng.choice(option.choices or range(option.minimum, option.minimum + 5))
            for option in game.options()
        }
        try:
            return game(**options)
        except OptionError:
            continue


def choose(actions, rng):
    """Pass often and bid low, as even choices would seldom reach a second round or a made bid."""
    if "pass" in actions and rng.random() < 0.7:
        return "pass"
    return rng.choice(actions[:6] if actions[-1].startswith("bid") else actions)


def compare_hand(game, rng):
    """Play one hand in both, and return its outcome."""
    rules = random_rules(game, rng)
    state = rules.new_game(seed=rng.random().hex(), hands_scored=rng.randrange(rules.hands))
    deal = state.legal_actions()[0]
    cards = list(map(texts, deal.hands)), texts(deal.undealt)
    naive = NAIVE[game](rules, state.dealer, *cards, state.hands_scored)
    state, action = state.apply(deal), None
    while True:
        try:
            seat, actions = naive.send(action)
        except StopIteration as end:
            assert state.turn is None
            assert (winners(state), list(state.scores)) == end.value, (rules, state.history)
            return state.results[-1].outcome
        offered = legal(state)
        assert (state.turn, sorted(offered)) == (seat, sorted(actions)), (rules, state.history)
        action = choose(offered, rng)
        state = state.apply(action)


def compare(game, hands):
    rng = random.Random(0)
    return {compare_hand(game, rng) for _ in range(hands)}


@pytest.mark.parametrize("game", NAIVE)
def test_turns_legal_actions_trick_winners_and_points_agree(game):
    assert compare(game, 200 if game in (CutthroatEuchre, BidEuchre) else 500) >= OUTCOMES[game]


if __name__ == "__main__":
    for game in NAIVE:
        outcomes = compare(game, int(sys.argv[1]))
        print(f"{game.__name__}: {sys.argv[1]} hands agree, ending {', '.join(sorted(outcomes))}")
