"""Each usual mistake of Euchre has a hand that earns its tag, and near misses that do not.

Seat 3 deals. Only the last action is looked at.
"""

import pytest

from trickengine.analysis import review
from trickengine.engine import Pass
from trickengine.games.euchre import Euchre, Order
from trickengine.testing import state_after

ROUND_ONE = ["pass"] * 4


def last_remark(hand, up_card, *actions, rules=None, seat=0):
    state = state_after(rules or Euchre(), *actions, hands={seat: hand}, undealt=up_card)
    assert state.history[-1][0] == seat
    mistakes = review(state, seat, effort=16).mistakes
    return next((remark for remark in mistakes if remark.step == state.step), None)


def tag_of(*arguments, **options):
    remark = last_remark(*arguments, **options)
    return remark and remark.tag


def test_passing_a_hand_that_the_left_bower_makes_is_forgetting_it():
    remark = last_remark("JD AH KH AS AC", "9S", *ROUND_ONE, "pass")
    assert remark.tag == "forgot_left_bower"
    assert str(remark.better).startswith("call H")
    assert "JD is the left bower" in remark.sentence


def test_the_dealer_counts_the_left_bower_with_the_up_card():
    assert tag_of("JD KH AS 9S 9C", "AH", *ROUND_ONE, seat=3) == "forgot_left_bower"


def test_passing_a_hand_with_the_right_bower_is_a_mistake_of_another_kind():
    remark = last_remark("JH AH KH AS AC", "9S", *ROUND_ONE, "pass")
    assert str(remark.better).startswith("call H")
    assert remark.tag is None


def test_passing_a_hand_that_is_weak_even_with_the_left_bower_is_sound():
    assert last_remark("JD 9H 9C TC TS", "9S", *ROUND_ONE, "pass") is None


def test_ordering_the_other_sides_dealer_up_with_two_middling_trumps_is_weak():
    remark = last_remark("QH TH 9C TS QD", "AH", "order")
    assert (remark.tag, str(remark.better)) == ("weak_order", "pass")
    assert "AH" in remark.sentence


@pytest.mark.parametrize(("ours", "tag"), [(7, None), (4, "weak_order")])
def test_an_order_with_no_trump_by_the_side_that_leads_is_a_donation(ours, tag):
    scores = (ours, 4, ours, 4)
    view = state_after(Euchre(), hands={0: "KS TS TH KD QD"}, undealt="JC", scores=scores).view(0)
    advice = Euchre().advice(view, Order(), Pass())
    assert (advice and advice.tag) == tag


def test_the_same_order_on_partners_deal_is_not_a_weak_order():
    assert tag_of("QH TH 9C TS QD", "AH", "pass", "order", seat=1) is None


def test_ordering_with_two_trumps_that_are_the_bowers_is_not_weak():
    assert tag_of("JH JD AC TS QD", "9H", "order") is None


OPENING = ("order", "discard *", "play AS", "play 9S")


def test_trumping_partners_ace_is_named():
    actions = ("pass", "order", "discard 9C", "play 9S", "play AS", "play TS", "play JH")
    remark = last_remark("JH 9C TC 9D TD", "9H", *actions, seat=3)
    assert remark.tag == "trumped_partner"
    assert str(remark.better) != "play JH"
    assert "AS" in remark.sentence


def test_trumping_the_other_sides_ace_is_sound():
    actions = ("order", "discard *", "play 9S", "play AS", "play JH")
    assert tag_of("JH 9C TC 9D TD", "9H", *actions, seat=2) is None


def test_trumping_partners_ace_with_nothing_but_trumps_is_not_named():
    assert tag_of("JH AH KH QH TH", "9H", *OPENING, "play JH", seat=2) is None


def test_going_alone_on_a_hand_that_needs_its_partner_is_needless():
    remark = last_remark("JH QH 9H 9C TD", "9S", *ROUND_ONE, "call H alone")
    assert remark.tag == "needless_loner"
    assert not str(remark.better).endswith("alone")


def test_going_alone_with_five_tricks_in_hand_is_sound():
    assert last_remark("JH JD AH KH AC", "9S", *ROUND_ONE, "call H alone") is None


@pytest.mark.parametrize(("canadian", "tag"), [(False, "needless_loner"), (True, None)])
def test_a_loner_that_the_rules_force_is_not_needless(canadian, tag):
    rules = Euchre(canadian_loner=canadian)
    assert tag_of("KH QH 9C TC TD", "9H", "pass", "order alone", rules=rules, seat=1) == tag
