import pickle
from random import Random

import pytest

from tests.every_game import INSTALLED
from tests.testing.odd_tricks import Uneven
from trickengine import TrickEngineError, bots
from trickengine.analysis import simulate
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.spades import Spades
from trickengine.testing import state_after
from trickengine.testing.generators.random_options import random_rules


def choices(state):
    return {str(bots.easy(seed)(state.view(state.turn))) for seed in range(30)}


@pytest.mark.parametrize("game", [game for game in INSTALLED if game().basic_bot()])
def test_it_plays_every_game_and_the_same_seed_plays_alike(game):
    start, bot = random_rules(game, Random(1)).new_game(1), bots.easy(1)
    end = bots.play_out(start, bot, hands=1)
    assert end == bots.play_out(start, pickle.loads(pickle.dumps(bot)), hands=1)


def test_it_needs_a_basic_bot():
    state = Uneven().new_game(1).deal()
    with pytest.raises(TrickEngineError, match="no basic bot"):
        bots.easy()(state.view(state.turn))


def test_it_lies_between_random_and_basic():
    easy, _ = simulate(Euchre(), ["easy", "basic"], games=30, seed=1).standings
    assert easy.lead.high < 0 < easy.win_rate.value
    assert simulate(Euchre(), ["easy", "random"], games=6, seed=1).standings[0].lead.low > 0


def test_it_misjudges_a_close_hand_but_not_a_clear_one_and_never_goes_alone():
    def bids(hand):
        return choices(state_after(Euchre(), hands={0: hand}, undealt="9H"))

    assert bids("JD KH QH 9C TS") == {"order", "pass"}
    assert bids("JH JD AH KH AS") == {"order"}
    assert bids("9C TC 9S TS 9D") == {"pass"}


def test_it_never_overlooks_an_ace():
    hand = "AS 2S 3S 2H 3H 4H 5H 2C 3C 4C 2D 3D 4D"
    assert "bid 0" not in choices(state_after(Spades(), hands={0: hand}))


def test_it_may_trump_its_partners_ace_but_throws_no_good_card_on_a_lost_trick():
    def plays(*tricks, hand):
        start = (*["pass"] * 4, "call H")
        return choices(state_after(Euchre(), *start, *tricks, hands={2: hand}, undealt="QS"))

    assert "play 9H" in plays("play AC", "play 9C", hand="9H JH 9S AS AD")
    assert plays("play 9C", "play JH", hand="9H JD 9S AS AD") == {"play 9S"}


def test_where_tricks_cost_points_it_does_not_chase_them():
    state = state_after(
        Hearts(passing=False),
        "play 2C",
        "play 3C",
        "play 4C",
        "play AC",
        "play 9D",
        hands={0: "2C 3D AD"},
    )
    assert "play AD" not in choices(state)
