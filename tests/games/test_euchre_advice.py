"""Which of Euchre's usual mistakes an action is, once another has been found better.

Seat 3 deals, and 9H is turned up. Whole reviews are in tests/analysis/test_review_tags.py.
"""

import pytest

from tests.games.hands import passes, plays
from trickengine.games.euchre import Euchre
from trickengine.testing import state_after


def tag(seat, hand, before, action, better, **options):
    rules = Euchre(**options)
    state = state_after(rules, *before, hands={seat: hand}, undealt="9H")
    assert state.turn == seat
    advice = rules.advice(state.view(seat), *map(rules.parse_action, (action, better)))
    return advice and advice.tag


@pytest.mark.parametrize(
    ("seat", "hand", "passed", "better", "named"),
    [
        (0, "JC AS KS AD AC", 4, "call S", "forgot_left_bower"),
        (3, "JD AH AS 9S 9C", 3, "order", "forgot_left_bower"),
        (0, "JH AH KH AS AC", 0, "order", None),
        (0, "JC AS KS AD AC", 4, "call NT", None),
    ],
)
def test_a_pass_may_forget_the_left_bower(seat, hand, passed, better, named):
    assert tag(seat, hand, passes(passed), "pass", better, no_trump=True) == named


@pytest.mark.parametrize(
    ("seat", "hand", "named"),
    [(0, "QH TH 9C TS QD", "weak_order"), (1, "QH TH 9C TS QD", None), (0, "JH TH 9C TS QD", None)],
)
def test_an_order_is_weak_with_no_bower_on_the_other_sides_deal(seat, hand, named):
    assert tag(seat, hand, passes(seat), "order", "pass") == named


@pytest.mark.parametrize(
    ("better", "forced", "named"),
    [("order", False, "needless_loner"), ("pass", True, None)],
)
def test_a_loner_is_needless_only_where_it_was_a_choice(better, forced, named):
    assert tag(1, "KH QH 9C TC TD", ["pass"], "order alone", better, canadian_loner=forced) == named


@pytest.mark.parametrize(
    ("trick", "better", "named"),
    [("AS 9S", "9C", "trumped_partner"), ("9S AS", "9C", None), ("AS 9S", "TH", None)],
)
def test_a_trump_is_wasted_on_partners_trick(trick, better, named):
    before = ["order", "discard 9H", *plays(trick)]
    assert tag(2, "JH TH 9C TC 9D", before, "play JH", f"play {better}") == named


def test_a_lead_or_a_discard_is_none_of_them():
    hand = "JH TH 9C TC 9D"
    assert tag(0, hand, ["order", "discard 9H"], "play JH", "play 9C") is None
    assert tag(3, hand, ["order"], "discard JH", "discard 9D") is None
