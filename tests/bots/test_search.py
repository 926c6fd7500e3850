import pickle
import random

import pytest

from tests.analysis.endings import any_options
from trickengine import TrickEngineError, View
from trickengine.bots import basic, play_out, search
from trickengine.bots import random as random_bot
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon
from trickengine.games.spades import Spades
from trickengine.search.evaluation import Evaluator
from trickengine.testing import state_after


def choice(state, **options):
    return str(search(1, **options)(state.view(state.turn)))


def said(state):
    return [str(action) for seat, action in state.history if seat is not None]


@pytest.mark.parametrize(("game", "hands"), [(Euchre, 12), (Napoleon, 3), (Hearts, 1), (Spades, 1)])
def test_search_plays_legally_in_every_phase_under_any_options(game, hands):
    for seed in range(hands):
        rules = any_options(game, random.Random(seed))
        seats = [search(seed, effort=1), random_bot(seed)] * 3
        assert play_out(rules.new_game(seed), seats[: rules.players], hands=1).hands_scored == 1


def test_search_beats_random_in_a_game_with_no_basic_bot():
    rules = pytest.importorskip("oh_hell").OhHell(most_cards=3)
    seats = [search(1, effort=6), random_bot(1)] * 2
    scores = [play_out(rules.new_game(seed), seats).scores for seed in range(4)]
    assert sum(s[0] + s[2] for s in scores) > 1.3 * sum(s[1] + s[3] for s in scores)


def test_search_beats_random_where_cards_are_drawn_and_more_than_plays_are_offered():
    rules = pytest.importorskip("schnapsen").Schnapsen(target=99)
    scores = play_out(rules.new_game(1), [search(1, effort=1), random_bot(1)], hands=5).scores
    assert scores[0] > 2 * scores[1]


def test_the_same_seed_and_view_give_the_same_action_anywhere():
    bot = search(7, effort=2)
    first = play_out(Euchre().new_game(1), bot, hands=3)
    far_away = pickle.loads(pickle.dumps(search("7", effort=2)))
    again = play_out(
        Euchre().new_game(1), lambda view: far_away(View.from_dict(view.to_dict())), hands=3
    )
    assert again == first
    assert play_out(Euchre().new_game(1), search(8, effort=2), hands=3) != first


def test_the_global_generator_is_left_alone():
    before = random.getstate()
    choice(Euchre().new_game(1).deal(), effort=2)
    assert random.getstate() == before


def test_out_of_time_search_tries_one_world_and_keeps_to_the_basic_action(monkeypatch):
    tried, try_them = [], Evaluator.on_next_world
    monkeypatch.setattr(Evaluator, "on_next_world", lambda *a: tried.append(1) or try_them(*a))
    view = state_after(Euchre()).view(0)
    assert search(1, seconds=1e-9)(view) == basic()(view)
    assert len(tried) == 1
    assert pickle.loads(pickle.dumps(search(1, seconds=1e9)))(view) == search(1)(view)


def test_search_goes_alone_on_five_sure_tricks():
    state = state_after(Euchre(), hands={0: "JH JD AH KH QH"}, undealt="9H")
    assert choice(state) == "order alone"


def test_search_does_not_order_up_without_a_trump():
    state = state_after(Euchre(), hands={0: "9C TC 9S TS 9D"}, undealt="JH")
    assert choice(state) == "pass"


def test_search_goes_alone_where_that_is_likely_to_pay_but_not_when_two_points_win():
    def with_scores(ours):
        hands = {0: "JH JD AH AS KC"}
        return state_after(Euchre(), hands=hands, undealt="9H", scores=(ours, 0, ours, 0))

    assert str(basic()(with_scores(0).view(0))) == "order"
    assert choice(with_scores(0), effort=100) == "order alone"
    assert choice(with_scores(9), effort=100) == "order"


def test_search_ducks_the_queen_of_spades():
    plays = ["play 2C", "play AC", "play 3C", "play 4C", "play 5S", "play QS", "play 6S"]
    state = state_after(Hearts(), *plays, hands={0: "KS 2S"}, hands_scored=3)
    assert choice(state, effort=12) != "play KS"


def test_search_keeps_to_the_basic_action_when_nothing_is_at_stake():
    state = state_after(
        Euchre(), "order alone", "discard *", hands={0: "JH JD AH KH QH"}, undealt="9H"
    )
    assert choice(state) == str(basic()(state.view(0)))


@pytest.mark.parametrize("effort", [0, -3, 2.5, "much", None])
def test_effort_must_be_a_count(effort):
    with pytest.raises(TrickEngineError, match="effort must be a whole number"):
        search(effort=effort)


@pytest.mark.parametrize("seat", [1, None])
def test_a_view_that_is_not_on_turn_is_refused(seat):
    with pytest.raises(TrickEngineError, match="whose turn it is not"):
        search()(state_after(Euchre()).view(seat))
