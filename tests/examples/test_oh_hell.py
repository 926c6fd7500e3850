"""The example plugin follows the rules in its docstring, and gets the rest from the engine."""

import json

import pytest

import trickengine
from tests.helpers import cli, texts
from trickengine import Suit, bots
from trickengine.testing import state_after

OhHell = pytest.importorskip("oh_hell").OhHell


def test_hands_go_down_to_one_card_and_back_up():
    state = bots.play_out(OhHell(most_cards=3).new_game(1), bots.random(1))
    assert state.is_over
    assert [sum(result.tricks_won) for result in state.results] == [3, 2, 1, 2, 3]


def test_the_turned_card_makes_trump():
    assert state_after(OhHell(), undealt="4D").view(None).trump is Suit.DIAMONDS


def test_the_dealer_may_not_let_everybody_succeed():
    state = state_after(OhHell(most_cards=3), "bid 1", "bid 0", "bid 1")
    assert texts(state.legal_actions()) == ["bid 0", "bid 2", "bid 3"]
    assert state.why_not("bid 1").code == "forbidden_bid"
    assert state.why_not("bid 4").code == state.why_not("bid -1").code == "bid_out_of_range"


def test_the_dealer_is_free_when_the_others_have_overbid():
    state = state_after(OhHell(most_cards=1), "bid 1", "bid 1", "bid 0")
    assert texts(state.legal_actions()) == ["bid 0", "bid 1"]


def test_only_an_exact_bid_scores():
    bids = ["bid 1", "bid 1", "bid 0", "bid 0"]
    plays = ["play AS", "play 2D", "play KS", "play AH"]
    state = state_after(OhHell(most_cards=1), *bids, *plays, undealt="4D")
    assert state.scores == (0, 11, 10, 10)


def test_it_is_found_saved_and_replayed_with_no_code_of_its_own(tmp_path):
    state = bots.play_out(trickengine.get_game("oh_hell")(players=7).new_game(2), bots.random(2))
    trickengine.save(state, tmp_path / "game.jsonl")
    assert trickengine.load(tmp_path / "game.jsonl", OhHell) == state
    status, out, _ = cli("replay", tmp_path / "game.jsonl", "--json")
    assert (status, json.loads(out)["scores"]) == (0, list(state.scores))
    assert "most_cards=7" in cli("games")[1]
