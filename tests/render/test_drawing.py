import re

import pytest

from tests.render.games import BIDDING, DEAL, HAND, PLAY, after, at_random
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

MID_TRICK = after(DEAL, *BIDDING, *PLAY[:6])


def test_a_state_prints_every_hand_sorted_under_trump():
    assert str(after(DEAL, *BIDDING, *PLAY[:5])).splitlines() == [
        "Euchre: playing, seat 0 to act.",
        "Spades are trump. Seat 1 is the maker.",
        "Seat             Score  Tricks  Played  Hand",
        "0                0      0               JC KC QC TC",
        "1                0      0               QD JD TD 9D",
        "2                0      0               JH TH AD KD",
        "3 (dealer, led)  0      1       JS      TS AH KH",
    ]


@pytest.mark.parametrize(("seat", "own"), [(1, "QD JD TD 9D"), (None, "")])
def test_a_view_prints_only_its_own_cards_and_those_played(seat, own):
    cards = re.findall(r"\b[9TJQKA][CDHS]\b", str(MID_TRICK.view(seat)))
    assert set(cards) == {"JS", "JC", *own.split()}


def test_the_turned_card_shows_until_it_is_picked_up():
    assert "Turned up: JS." in str(after(DEAL, "pass"))
    assert "Turned up" not in str(after(DEAL, "order"))


def test_a_finished_trick_stays_until_the_next_lead():
    assert "Last trick" in str(after(DEAL, *BIDDING, *PLAY[:4]))
    assert "Last trick" not in str(MID_TRICK)


def test_a_state_prints_before_the_deal_and_after_the_end():
    assert str(after()).startswith("Euchre: seat 3 to deal.\n")
    over = after(*HAND, scores=(0, 9, 0, 9))
    assert str(over).startswith("Euchre: game over. Seat 1 and Seat 3 win.\n")


@pytest.mark.parametrize(("rules", "label"), [(Hearts(), "Penalties"), (Napoleon(), "Captured")])
def test_a_fact_with_a_value_for_each_seat_gets_a_column(rules, label):
    text = str(at_random(rules, 45))
    assert label in text
    assert text.isascii()


def test_a_notebook_draws_suits_as_symbols_and_hidden_cards_face_down():
    state, view = MID_TRICK._repr_html_(), MID_TRICK.view(1)._repr_html_()
    assert "10♦" in view
    assert "A♥" in state
    assert "A♥" not in view
    assert (state.count("face down"), view.count("face down")) == (0, 10)
    assert "<script" not in state
