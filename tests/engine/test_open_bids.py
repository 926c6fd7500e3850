"""Bids with no upper limit."""

import pickle
import random

import pytest

from tests.testing.plugins import Take
from tests.testing.powers import Bid, Raising, Unlimited
from trickengine import bots
from trickengine.analysis import review
from trickengine.engine import Pass, Refusal
from trickengine.learning import Encoder
from trickengine.testing import check_game, state_after


def test_the_next_ten_are_listed_and_any_higher_one_is_taken():
    state = state_after(Unlimited(), "bid 50", "bid 90000")
    assert state.legal_actions() == (Pass(), *[Bid(n) for n in range(90005, 90055, 5)])
    end = state.apply(Bid(200000)).apply("pass").apply("pass").apply("pass")
    assert (end.facts.taker, end.facts.bags) == (2, 200000)
    assert pickle.loads(pickle.dumps(end)) == end
    assert end.view(0).sample(random.Random(0)).facts == end.facts


@pytest.mark.parametrize(
    ("before", "bid", "sentence"),
    [
        ([], "bid 45", "A bid is for 50 or more, in steps of 5."),
        (["bid 60"], "bid 60", "Your bid must beat 60."),
        (["bid 60"], "bid 67", "A bid is for 65 or more, in steps of 5."),
        (["bid 60"], "bid 1001", "A bid is for 65 or more, in steps of 5."),
    ],
)
def test_a_bid_is_higher_by_whole_steps(before, bid, sentence):
    assert str(state_after(Unlimited(), *before).why_not(bid)) == sentence


def test_no_bid_is_listed_that_a_log_could_not_read():
    assert state_after(Unlimited(), "bid 999999990").legal_actions() == (Pass(), Bid(999999995))


def test_a_rule_against_a_bid_holds_above_the_list():
    class ByTens(Unlimited):
        class Raising(Raising):
            def forbids(self, action):
                is_odd = isinstance(action, Bid) and action.number % 10
                return Refusal("by_tens", "Bid by tens.") if is_odd else None

    state = state_after(ByTens())
    assert (state.why_not("bid 1005").code, state.why_not("bid 1010")) == ("by_tens", None)


def test_a_bid_after_the_ladder_beats_every_number():
    class Topped(Unlimited):
        def open_hand(self, table):
            return Raising(table, 0, [*Bid.ladder(), Take()])

    state = state_after(Topped(), "bid 500", "take 1")
    assert state.legal_actions() == (Pass(),)
    assert state.why_not("bid 9000").code == "wrong_phase"


def test_a_review_weighs_a_jump():
    assert review(state_after(Unlimited(), "bid 1000"), effort=1).judged == 1


def test_an_agent_bids_within_its_ids_and_sees_the_bids_above_them():
    encoder = Encoder(Unlimited())
    assert [a for a in encoder.actions if isinstance(a, Bid)] == [*map(Bid, range(50, 550, 5))]
    views = [state_after(Unlimited(), f"bid {n}").view(1) for n in (540, 600, 605)]
    assert [encoder.mask(view).sum() for view in views] == [2, 1, 1]
    assert (encoder.observe(views[1]) != encoder.observe(views[2])).any()


def test_the_game_keeps_every_law_and_bots_finish_it():
    check_game(Unlimited, effort=2)
    assert bots.play_out(Unlimited(hands=1).new_game(0), bots.random(0)).is_over
