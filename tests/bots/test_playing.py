"""The bots that do not look ahead, and playing a game out."""

import pickle
import random
from collections import Counter

import attrs
import pytest

from tests.primitives.toy import Toy
from trickengine import CardSet, IllegalActionError, OptionError, TrickEngineError, bots, get_game
from trickengine.engine import HandOver, Pass
from trickengine.games.euchre import Euchre
from trickengine.games.napoleon import Napoleon

START = Euchre().new_game(seed=1, dealer=3)


def any_rules(game, rng):
    while True:
        options = {o.name: rng.choice(o.choices) for o in game.options() if o.choices}
        try:
            return game(**options)
        except OptionError:
            continue


@pytest.mark.parametrize(("name", "rounds"), [("euchre", 150), ("napoleon", 40), ("hearts", 5)])
def test_basic_plays_legally_under_any_options_in_any_company(name, rounds):
    rng = random.Random(name)
    for seed in range(rounds):
        rules = any_rules(get_game(name), rng)
        company = [bots.basic(), bots.basic(), bots.random(seed)]
        seated = [rng.choice(company) for _ in range(rules.players)]
        assert bots.play_out(rules.new_game(seed), seated, hands=2).hands_scored == 2


def test_random_repeats_itself_given_a_seed():
    games = [bots.play_out(START, bots.random(seed)) for seed in (7, "7", 8, None, None)]
    assert games[0] == games[1]
    assert len(set(games)) == 4


def test_random_has_no_favourite():
    bot = bots.random(1)
    counts = Counter(bot(Euchre().new_game(seed, dealer=3).deal().view(0)) for seed in range(600))
    assert len(counts) == 3
    assert all(160 < count < 240 for count in counts.values())


def test_bots_leave_the_global_generator_alone():
    before = random.getstate()
    bots.play_out(START, [bots.random(), bots.basic()] * 2, hands=1)
    assert random.getstate() == before


@pytest.mark.parametrize("make", [bots.random, bots.basic])
def test_a_pickled_bot_plays_the_same(make):
    bot = make()
    copy = pickle.loads(pickle.dumps(bot))
    assert bots.play_out(START, copy, hands=2) == bots.play_out(START, bot, hands=2)


@pytest.mark.parametrize("make", [bots.random, bots.basic])
def test_a_bot_takes_only_the_view_of_the_seat_to_act(make):
    state = START.deal()
    with pytest.raises(TrickEngineError, match="whose turn it is not"):
        make()(state.view(1))
    with pytest.raises(TrickEngineError, match=r"state\.view"):
        make()(state)


def test_basic_says_so_when_a_game_has_no_bot_of_its_own():
    @attrs.frozen(kw_only=True)
    class Botless(Euchre):
        def basic_bot(self):
            return None

    with pytest.raises(TrickEngineError, match="Botless has no basic bot"):
        bots.play_out(Botless().new_game(), bots.basic())


def test_each_seat_is_played_by_its_own_bot_from_its_own_view():
    calls = set()

    def spy(number):
        return lambda view: calls.add((number, view.seat)) or bots.basic()(view)

    assert bots.play_out(START, [spy(seat) for seat in range(4)]).is_over
    assert calls == {(0, 0), (1, 1), (2, 2), (3, 3)}


def test_a_game_with_no_end_is_ended_after_one_round_of_deals():
    end = bots.play_out(Napoleon().new_game(seed=1), bots.basic())
    assert (end.is_over, end.hands_scored) == (True, 5)
    assert bots.play_out(end, bots.basic()) == end


def test_hands_are_counted_from_the_one_under_way_and_leave_the_game_open():
    state = Napoleon().new_game(seed=1, hands_scored=4).deal().apply("bid 11C")
    end = bots.play_out(state, bots.basic(), hands=2)
    assert (end.phase, end.hands_scored) == ("dealing", 6)


def test_play_stops_at_the_end_of_the_game_whatever_hands_asks():
    assert bots.play_out(Euchre(hands=1).new_game(seed=1), bots.basic(), hands=9).is_over


def test_endless_passing_is_an_error_and_not_a_hang():
    with pytest.raises(TrickEngineError, match="1000 deals in a row"):
        bots.play_out(START, lambda view: Pass())


@pytest.mark.parametrize("kind", [KeyError, StopIteration])
def test_a_bots_error_comes_with_the_bot_the_seat_and_the_seed(kind):
    def broken(view):
        raise kind

    with pytest.raises(kind) as caught:
        bots.play_out(START, [lambda view: "pass", broken] * 2)
    assert caught.value.__notes__ == [
        "The bot 'broken' in seat 1 failed at step 2 of the game with seed '1'."
    ]


def test_an_illegal_move_is_noted_and_its_refusal_keeps_the_seed_secret():
    with pytest.raises(IllegalActionError) as caught:
        bots.play_out(START, lambda view: "call H")
    assert str(caught.value) == str(START.deal().why_not("call H"))
    assert "in seat 0 chose 'call H' at step 1 of the game with seed" in caught.value.__notes__[0]


def test_a_bot_cannot_end_the_game_or_break_a_rule():
    with pytest.raises(IllegalActionError):
        bots.play_out(Napoleon().new_game(seed=1), lambda view: "end")


@pytest.mark.parametrize(
    ("state", "seated", "hands", "cause"),
    [
        (Euchre(), bots.basic(), None, "takes a state"),
        (START, [bots.basic()] * 3, None, "4 seats, but 3 bots"),
        (START, "basic", None, "not a bot"),
        (START, bots.basic, None, "call it first"),
        (START, bots.basic(), 0, "hands must be"),
    ],
)
def test_bad_arguments_are_refused(state, seated, hands, cause):
    with pytest.raises(TrickEngineError, match=cause):
        bots.play_out(state, seated, hands=hands)


def test_a_game_in_which_all_only_lose_points_is_given_up_unless_its_hands_are_limited():
    class Limited(Toy):
        def is_over(self, scores, hands_scored):
            return hands_scored >= 1_001

    def losing(game):
        return game(
            opening=lambda table: HandOver(table, [-1, -2]), players=2, pack=CardSet("2C 3C")
        ).new_game(0)

    with pytest.raises(TrickEngineError, match="lost points over 1,000 hands"):
        bots.play_out(losing(Toy), bots.random(0))
    assert bots.play_out(losing(Limited), bots.random(0)).scores == (-1_001, -2_002)
