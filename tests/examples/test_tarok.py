"""What OpenSpiel cannot vouch for in the example plugin. The last seat deals."""

from random import Random

import pytest

from tests.games.hands import passes, playable, plays, seats_that_know
from trickengine import IllegalActionError
from trickengine.analysis import view_after
from trickengine.testing import state_after

tarok = pytest.importorskip("tarok")
Tarok = tarok.Tarok

FOREHANDS = passes(3)
TOP = "22T 21T 20T 19T 18T 17T 16T 15T 14T 13T 12T 11T"


def test_the_pack_counts_seventy():
    assert (len(tarok.PACK), tarok.points(tarok.PACK)) == (54, 70)


def test_a_seat_with_no_tarok_throws_the_deal_in():
    state = state_after(Tarok(), lacks={1: "*T"})
    assert state.results[-1].outcome == "thrown_in"


def test_every_sample_gives_each_seat_a_tarok():
    view = state_after(Tarok(), "pass", hands={0: TOP}).view(0)
    samples = [view.sample(Random(seed)) for seed in range(30)]
    assert all(each.hand(seat) & tarok.TAROKS for each in samples for seat in range(4))


def test_the_partner_is_secret_unless_the_king_lies_in_the_talon():
    calling = [*FOREHANDS, "bid two", "call KH"]
    assert state_after(Tarok(), *calling, hands={2: "KH"}).view(1).sides is None
    assert state_after(Tarok(), *calling, undealt="KH").view(1).sides == ((0,), (1, 2, 3))


def test_a_tarok_is_discarded_face_up_and_another_card_face_down():
    start = [*FOREHANDS, "bid solo_two", "take 1", "discard 7S", "discard 2T"]
    state = state_after(Tarok(), *start, hands={0: f"7S 2T {TOP[8:]}"}, undealt="KH 3T")
    assert seats_that_know(state, "7S") == [0]
    assert seats_that_know(state, "2T") == [0, 1, 2, 3, None]


def test_a_seat_that_can_follow_suit_does_not_complete_the_trula():
    hands = {0: "7S", 1: "21T", 2: "22T", 3: "1T 8S"}
    state = state_after(
        Tarok(), *FOREHANDS, "bid klop", *plays("7S 21T 22T"), hands=hands, lacks={3: "*S"}
    )
    assert playable(state) == "8S"


def test_the_skis_must_beat_the_mond_though_the_pagat_then_wins():
    start = [*FOREHANDS, "bid klop", *plays("6T 21T 1T")]
    state = state_after(Tarok(), *start, hands={2: "1T", 3: "22T 8T"}, lacks={2: "*T"})
    assert playable(state) == "22T"
    assert state.apply("play 22T").tricks[0].winner == 2


def test_the_open_beggar_shows_its_hand_after_the_first_trick():
    start = [*FOREHANDS, "bid open_beggar", *plays("7S 8S 9S")]
    assert not state_after(Tarok(), *start).view(1).shown[0]
    state = state_after(Tarok(), *start, "play KS")
    assert state.view(1).shown[0] == state.hand(0)


def test_every_trick_is_worth_250_in_place_of_all_else():
    start = [*FOREHANDS, "bid solo_one", "take 1", "discard 7S"]
    state = state_after(Tarok(), *start, hands={0: TOP}, undealt="7S")
    while state.turn is not None:
        state = state.apply(state.legal_actions()[-1])
    assert state.scores == (250, 0, 0, 0)


def test_a_position_is_one_that_was_not_thrown_in():
    view = view_after(Tarok(), hand=TOP, seat=1)
    assert (view.phase, view.turn) == ("bidding", 1)
    with pytest.raises(IllegalActionError, match="The hand is over"):
        view_after(Tarok(), hand="KH QH NH JH KS QS NS JS KD QD ND JD", seat=1)
