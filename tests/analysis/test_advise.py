import json

import pytest

from tests.helpers import RECORDS, needs_records
from trickengine import TrickEngineError, bots, game_names, get_game, load
from trickengine.analysis import advise, review
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.testing import state_after

POSITIONS = RECORDS / "positions"


def ranked(state, **options):
    return {str(each.action): each for each in advise(state.view(state.turn), seed=1, **options)}


@pytest.mark.parametrize("name", game_names())
def test_every_legal_action_is_ranked_in_every_game(name):
    rules = get_game(name)()
    state = rules.new_game(1).deal()
    advice = advise(state.view(state.turn), effort=1, seed=1)
    assert sorted(str(each.action) for each in advice) == sorted(map(str, state.legal_actions()))
    assert all((each.win_chance is None) == rules.is_open_ended for each in advice)
    assert all(each.points.low <= each.points.value <= each.points.high for each in advice)
    if name != "bridge":
        worths = [(each.win_chance or each.points).value for each in advice]
        assert worths == pytest.approx(sorted(worths, reverse=True), abs=1e-5)


def test_five_sure_tricks_are_worth_four_alone_and_two_with_partner():
    found = ranked(state_after(Euchre(), hands={0: "JH JD AH KH QH"}, undealt="9H"), effort=2)
    assert [(text, each.points.value) for text, each in found.items()][:2] == [
        ("order alone", 4),
        ("order", 2),
    ]


def test_a_hand_that_ends_the_game_has_a_certain_chance():
    state = state_after(Euchre(), hands={0: "JH JD AH KH QH"}, undealt="9H", scores=(6, 9, 6, 9))
    found = ranked(state, effort=2)
    assert found["order alone"].win_chance.low == 1 > found["order"].win_chance.high


def donation(scores, *actions):
    hands = {0: "9C TC 9S TS QS"}
    return state_after(Euchre(), *actions, hands=hands, undealt="JH", scores=scores)


def test_at_nine_to_six_a_hopeless_order_stops_a_loner_and_is_no_mistake():
    found = ranked(donation((9, 6, 9, 6)), effort=40)
    assert next(iter(found)) == "order"
    assert str(bots.search(1)(donation((9, 6, 9, 6)).view(0))) == "order"
    assert review(donation((9, 6, 9, 6), "order"), effort=16).mistakes == ()


def test_at_nine_to_eight_the_same_order_throws_the_game_away():
    assert next(iter(ranked(donation((9, 8, 9, 8)), effort=20))) == "pass"


def test_a_call_that_partner_builds_on_is_that_of_the_system():
    state = Bridge().new_game(2).deal()
    view = state.view(state.turn)
    assert advise(view, effort=1)[0].action == bots.basic()(view)


def test_the_same_seed_gives_the_same_advice_and_more_effort_narrows_it():
    state = state_after(Euchre(), hands={0: "JD KH TH AS 9C"}, undealt="9H")
    assert ranked(state, effort=2) == ranked(state, effort=2)
    rough, fine = (ranked(state, effort=effort)["order"].points for effort in (4, 40))
    assert fine.high - fine.low < (rough.high - rough.low) / 2


def test_a_choice_is_plain_json():
    choice = ranked(state_after(Euchre(), hands={0: "JH JD AH KH QH"}, undealt="9H"), effort=1)
    data = json.loads(json.dumps(choice["order"].to_dict()))
    assert (data["action"], data["points"]) == ("order", {"value": 2, "low": 2, "high": 2})
    assert 0.5 < data["win_chance"]["value"] < 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (advise, r"takes state.view\(state.turn\)"),
        (lambda state: advise(state.view(1)), "seat 1 is not to act"),
        (lambda state: advise(state.view(None)), "a spectator is not to act"),
        (lambda state: advise(state.view(0), effort=0), "effort must be"),
    ],
)
def test_bad_arguments_are_refused(call, cause):
    with pytest.raises(TrickEngineError, match=cause):
        call(state_after(Euchre()))


@needs_records
def test_search_advice_and_review_agree_on_the_hard_positions():
    for name, expected in json.loads((POSITIONS / "expected.json").read_bytes()).items():
        state = load(POSITIONS / name)
        best = next(iter(ranked(state, effort=100)))
        assert best in expected["right"], name
        assert str(bots.search(1)(state.view(state.turn))) in expected["right"], name
        remarks = review(state.apply(best), state.turn, effort=4).mistakes
        assert state.step + 1 not in [remark.step for remark in remarks], name
