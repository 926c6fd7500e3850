"""Random hands of Skat keep the laws, and agree with a naive auction and naive values."""

import random
from collections import Counter

import attrs
import pytest

from tests.games import naive_skat
from tests.games.hands import legal
from tests.helpers import texts
from trickengine.games.skat import Skat
from trickengine.testing import check_game

PACK = ["JC", "JS", "JH", "JD"] + [rank + suit for suit in "CSHD" for rank in "ATKQ987"]


class Hand:
    """One hand in the engine, which must offer exactly what the naive rules do."""

    def __init__(self, rules, rng):
        self.rng = rng
        self.seats = rng.choice([(0, 1, 2), (1, 2, 0), (2, 0, 1)])
        # A pack that is shuffled only a little gives long runs of matadors, and schwarz.
        spread = rng.choice([3, 12, 1000])
        cards = sorted(PACK, key=lambda card: PACK.index(card) + spread * rng.random())
        self.hands = rng.sample([cards[:10], cards[12:22], cards[22:]], 3)
        self.skat = cards[10:12]
        deal = "deal " + " / ".join(map(" ".join, [*self.hands, self.skat]))
        self.state = rules.new_game(seed=0, dealer=self.seats[2]).apply(deal)

    def ask(self, position, choices):
        assert (self.state.turn, sorted(legal(self.state))) == (
            self.seats[position],
            sorted(choices),
        )
        # Even choices would bid nearly every hand far above its value.
        is_modest = choices[0] in ("pass", "pickup") and self.rng.random() < 0.9
        choice = self.rng.choice(choices[:2] if is_modest else choices)
        self.state = self.state.apply(choice)
        return choice


def compare_hand(rules, rng):
    """Play one hand, and name the corners of the rules that it reached."""
    hand = Hand(rules, rng)
    won = naive_skat.auction(hand.ask)
    if won is None:
        assert hand.state.results[-1].thrown_in
        return ["thrown in"]
    position, bid = won
    declarer, skat = hand.seats[position], hand.skat
    twelve = hand.hands[declarer] + skat
    games = naive_skat.declarations(bid, hand=True)
    declaration = hand.ask(position, ["pickup", *rng.sample(games, len(games))])
    is_hand = declaration != "pickup"
    if not is_hand:
        skat = []
        for _ in range(2):
            skat.append(hand.ask(position, [f"discard {c}" for c in twelve if c not in skat])[-2:])
        declaration = hand.ask(position, naive_skat.declarations(bid, hand=False))

    state, tricks = hand.state, []
    while not naive_skat.is_over(declaration, len(tricks), len(state.tricks) - len(tricks)):
        for _ in range(3):
            state = state.apply(rng.choice(state.legal_actions()))
        tricks = [trick for trick in state.tricks if trick.winner == declarer]
    taken = skat + [card for trick in tricks for card in texts(trick.cards)]
    score = naive_skat.score(declaration, bid, is_hand, twelve, taken, len(tricks))
    expected = [0, 0, 0]
    if rules.scoring == "seeger_fabian":
        expected = [40 * (score < 0)] * 3
        score += 50 if score > 0 else -50
    expected[declarer] = score
    assert (state.phase, list(state.scores)) == ("dealing", expected), texts(state.history)
    words = declaration.split()[1:]
    kind = ["suit" if len(words[0]) == 1 else words[0], *["hand"] * is_hand, *words[1:]]
    return [f"{' '.join(kind)} {state.results[-1].outcome}", f"position {position}"]


def compare(hands, tables):
    rng = random.Random(0)
    return Counter(corner for _ in range(hands) for corner in compare_hand(rng.choice(tables), rng))


def test_the_auction_and_the_values_agree():
    assert set(compare(800, [Skat(), Skat(scoring="seeger_fabian")])) >= {
        *["thrown in", "position 0", "position 1", "position 2"],
        *["suit won", "suit lost", "suit overbid", "suit hand won", "grand won", "grand lost"],
        *["suit hand schneider won", "suit hand schwarz won", "suit hand ouvert won"],
        *["suit hand schwarz lost", "null lost", "null ouvert lost", "null hand lost"],
    }


def test_the_comparison_notices_another_rule():
    @attrs.frozen(kw_only=True)
    class SingleLosses(Skat):
        def points_for_declarer(self, value, *, won):
            return value if won else -value

    with pytest.raises(AssertionError):
        compare(20, [SingleLosses()])


def test_it_keeps_the_laws():
    check_game(Skat, effort=20)
