"""Random games of Spades under random options, against a second and naive statement of the rules.

For a longer run:

    python -m tests.games.test_naive_spades 5000
"""

import random
import sys

from tests.games import naive_spades
from tests.games.hands import legal
from tests.helpers import texts
from trickengine.games.spades import Spades, SpadesFacts


def random_rules(rng):
    return Spades(
        target=rng.choice([None, 250, 500]),
        hands=rng.choice([None, 2, 3]),
        bag_limit=rng.choice([None, 1, 3, 5, 10]),
        **{
            option.name: rng.choice(option.choices) for option in Spades.options() if option.choices
        },
    )


def compare_hand(state, naive, rng):
    deal = state.legal_actions()[0]
    hand = naive.hand(list(map(texts, deal.hands)))
    state, action = state.apply(deal), None
    while True:
        try:
            seat, cards, actions = hand.send(action)
        except StopIteration as end:
            assert list(state.tricks_won) == end.value
            return state
        assert (state.turn, sorted(legal(state))) == (seat, sorted(actions)), state.history
        if state.phase != "playing":
            assert texts(state.view(seat).hand) == cards
        # Even choices would seldom make a contract.
        action = rng.choice(actions[:5] if "bid 0" in actions and rng.random() < 0.9 else actions)
        state = state.apply(action)


def compare_game(rng):
    """Take a game up midway, play up to three hands in both, and name the corners reached."""
    rules, dealer = random_rules(rng), rng.randrange(4)
    scores = [rng.choice([-50, 0, 99, 100, 200]) for _ in range(2)]
    bags = [rng.randrange(rules.bag_limit or 30) for _ in range(2)]
    state = rules.new_game(
        rng.getrandbits(64), dealer, scores * 2, carried=SpadesFacts(bags=tuple(bags))
    )
    naive = naive_spades.Game(rules, dealer, scores, bags)
    while not state.is_over and state.hands_scored < 3:
        state = compare_hand(state, naive, rng)
        ours = (list(state.scores), list(state.facts.bags), list(state.winners))
        assert ours == (naive.scores * 2, naive.bags, naive.winners()), (rules, state.history)
    return naive.corners


def compare(games):
    rng = random.Random(0)
    return set().union(*(compare_game(rng) for _ in range(games)))


def test_turns_legal_actions_scores_bags_and_winners_agree():
    nils = {(stake, end) for stake in (100, 200) for end in ("made", "failed")}
    assert compare(120) == {*nils, "set", "set with bags", "bag penalty"}


if __name__ == "__main__":
    print(f"Spades: {sys.argv[1]} games agree, reaching {compare(int(sys.argv[1]))}")
