"""Cutthroat Euchre, where it differs from Euchre. Seat 2 deals."""

import pytest

import trickengine
from tests.games.hands import actors, code, legal, passes, plays, refusal, then
from trickengine import OptionError, View
from trickengine.games.euchre import CutthroatEuchre, Euchre
from trickengine.testing import state_after

NEED_A_PARTNER = [
    "canadian_loner",
    "loner_lead",
    "defend_alone",
    "partners_best",
    "alone_must_take_five",
    "lone_march_points",
    "lone_euchre_points",
]
# With spades as trump, seat 0 wins the first so many tricks and seat 1 the rest.
TAKING = {
    5: plays("JS 9D 9H", "JC TD TH", "AS JD JH", "KS QD QH", "QS KD KH"),
    4: plays("JS 9D 9H", "JC TD TH", "AS JD JH", "KS QD QH", "9C AC KH"),
    3: plays("JS 9D 9H", "JC TD TH", "AS JD JH", "9C AC QH", "KC KH TC"),
    2: plays("JS 9D 9H", "JC TD TH", "9C AC JH", "KC QH TC", "AD KH QC"),
}


def cutthroat_after(*actions, scores=None, **options):
    return state_after(CutthroatEuchre(**options), *actions, undealt="9S", scores=scores)


def maker_takes(tricks, **options):
    return cutthroat_after("order", "discard 9S", *TAKING[tricks], **options)


def test_three_players_get_five_cards_each_from_the_24():
    state = cutthroat_after()
    assert (state.hand_sizes, state.rules.pack) == ((5, 5, 5), Euchre().pack)


def test_nobody_has_a_standing_partner():
    assert cutthroat_after().sides is None


@pytest.mark.parametrize(
    ("passed", "offered", "alone"),
    [(0, ["order"], "order alone"), (3, ["call C", "call D", "call H"], "call H alone")],
)
def test_alone_is_never_offered(passed, offered, alone):
    state = cutthroat_after(*passes(passed))
    assert legal(state) == ["pass", *offered]
    assert refusal(state, alone) == (
        "no_partner",
        "You have no partner, so you cannot choose to go alone.",
    )


def test_the_maker_plays_against_the_other_two():
    state = cutthroat_after("pass", "order")
    assert (state.sides, state.view(0).sides, state.sitting_out) == (*[((1,), (0, 2))] * 2, ())


@pytest.mark.parametrize(
    ("tricks", "scores", "outcome"),
    [(5, (3, 0, 0), "march"), (4, (1, 0, 0), "made"), (3, (1, 0, 0), "made")],
)
def test_the_maker_scores_one_for_three_or_four_tricks_and_three_for_all(tricks, scores, outcome):
    state = maker_takes(tricks)
    assert (state.scores, state.results[-1].outcome) == (scores, outcome)


def test_each_of_the_others_scores_two_for_a_euchre():
    state = maker_takes(2)
    assert (state.scores, state.results[-1].outcome) == ((0, 2, 2), "euchred")


def test_the_result_counts_the_makers_own_tricks():
    assert maker_takes(3).facts.describe_result("ABC", (3, 1, 1)) == "A took 3 tricks."


@pytest.mark.parametrize(("scores", "winners"), [((9, 8, 8), (1, 2)), ((9, 8, 9), (2,))])
def test_seats_that_tie_for_the_best_total_share_the_win(scores, winners):
    assert maker_takes(2, scores=scores).winners == winners


def test_six_passes_throw_the_hand_in():
    state = cutthroat_after(*passes(6))
    assert (actors(state), state.turn, state.scores) == ([0, 1, 2] * 2, None, (0, 0, 0))


def test_the_dealer_can_be_stuck():
    assert code(cutthroat_after(*passes(5), stick_the_dealer=True), "pass") == "dealer_is_stuck"


def test_it_has_the_options_that_need_no_partner_with_the_same_defaults():
    kept = [option for option in Euchre.options() if option.name not in NEED_A_PARTNER]
    assert list(CutthroatEuchre.options()) == kept


@pytest.mark.parametrize("name", NEED_A_PARTNER)
def test_an_option_that_needs_a_partner_is_refused_by_name(name):
    with pytest.raises(OptionError, match=f"has no option '{name}'"):
        CutthroatEuchre(**{name: getattr(Euchre(), name)})


def test_logs_and_views_hold_only_its_own_options():
    state = then(cutthroat_after(joker=True), "order")
    log, data = trickengine.dumps(state), state.view(0).to_dict()
    shown = log + str(data) + repr(state.rules)
    assert [name for name in NEED_A_PARTNER if name in shown] == []
    assert (trickengine.loads(log), View.from_dict(data)) == (state, state.view(0))


def test_it_is_registered_as_cutthroat_euchre():
    assert trickengine.get_game("cutthroat_euchre") is CutthroatEuchre
