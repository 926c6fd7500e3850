import gc
import json

import attrs
import pytest

from tests.engine.playing import DEAL, after, states_of
from trickengine import CardSet, State, TrickEngineError, UnknownGameError, View
from trickengine.engine import Acted, Moved, Pile, ShowedVoid
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.games.napoleon import Napoleon

NAMES = ["North", "East", "South", "West"]


def sentences(events):
    return [text for event in events if (text := event.describe(NAMES))]


def test_a_seat_sees_only_its_own_hand_dealt():
    state = after(DEAL)
    assert state.events[0].hands[2] == CardSet("KD AD 9H TH JH")
    assert state.events_for(1)[0].hands == (None, CardSet("AC 9D TD JD QD"), None, None)
    assert state.events_for(1)[0].undealt is None
    assert state.events_for(None)[0].hands == (None,) * 4
    assert sentences(state.events_for(None)) == ["West deals.", "JS is turned up."]


def test_only_the_seat_to_act_has_legal_actions():
    state = after(DEAL)
    assert state.view(0).legal_actions() == state.legal_actions()
    assert state.view(1).legal_actions() == state.view(None).legal_actions() == ()
    assert after().view(None).legal_actions() == ()
    assert not state.view(None).hand


def test_others_see_a_discard_as_its_verb_and_a_count():
    state = after(DEAL, "order", "discard 9S")
    assert state.events_for(0) == state.events_for(None)
    assert state.events_for(0) == (
        Acted(3, "discard", None),
        Moved(Pile("hand", 3), Pile("aside", 3), 1, None),
    )
    assert state.events_for(3) == state.events
    assert sentences(state.events_for(0)) == ["West lays a card face down."]
    assert sentences(state.events) == ["West discards 9S."]


def test_not_following_suit_shows_a_void_in_the_cards_still_unplayed():
    state = after(DEAL, "order", "discard 9S", "play 9C", "play AC", "play KD")
    assert state.events_for(None)[1:] == (ShowedVoid(2, CardSet("TC QC KC")),)


@pytest.mark.parametrize("rules", [Euchre(hands=2), Napoleon(hands=2), Hearts(hands=2)], ids=type)
def test_seen_is_the_events_of_the_latest_hand_in_whatever_order_views_are_asked(rules):
    expected, seen = [], ()
    for state in states_of(rules, seed=1, hands=2):
        events = state.events_for(1)
        seen = events if events and events[0].kind == "dealt" else seen + events
        expected.append(seen)
    states = states_of(rules, seed=1, hands=2)
    for step in [*range(len(states) - 1, 0, -7), *range(len(states))]:
        assert states[step].view(1).seen == expected[step]


def test_a_view_holds_no_reference_to_a_state_or_the_seed():
    state = Napoleon().new_game(seed="the secret seed").deal()
    found, waiting = {}, [state.view(0)]
    while waiting:
        value = waiting.pop()
        if id(value) not in found and not isinstance(value, type):
            found[id(value)] = value
            waiting += gc.get_referents(value)
    assert len(found) > 20
    assert not [v for v in found.values() if isinstance(v, State) or v == "the secret seed"]


def test_a_client_need_not_sort_the_hand_or_count_the_tricks():
    state = after(DEAL, "order", "discard 9S", "play 9C", "play AC", "play KD", "play TS")
    data = state.view(0).to_dict()
    assert data["sorted_hand"] == ["JC", "KC", "QC", "TC"]
    assert tuple(data["tricks_won"]) == state.tricks_won == (0, 0, 0, 1)


def test_actions_and_events_become_plain_data():
    state = after(DEAL, "order alone")
    assert [event.to_dict() for event in state.events] == [
        {
            "type": "acted",
            "seat": 0,
            "verb": "order",
            "action": {"type": "order", "text": "order alone", "alone": True},
        },
        {"type": "trump_made", "maker": 0, "trump": "S", "alone": True},
        {"type": "sat_out", "seat": 2},
        {
            "type": "moved",
            "source": {"kind": "turned", "seat": None},
            "target": {"kind": "hand", "seat": 3},
            "count": 1,
            "cards": ["JS"],
            "among": None,
        },
    ]


@pytest.mark.parametrize("rules", [Euchre(hands=1), Napoleon(hands=1), Hearts(hands=1)], ids=type)
def test_a_view_survives_json(rules):
    for state in states_of(rules, seed=2, hands=1)[::-6]:
        view = state.view(state.turn)
        data = json.loads(json.dumps(view.to_dict()))
        assert data == view.to_dict()
        assert View.from_dict(data) == View.from_dict(data, type(rules)) == view
        assert hash(View.from_dict(data)) == hash(view)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "tarot"}, "'tarot' is not installed"),
        ({"rules": {"target": 0}}, "target must be"),
        ({"rules": 3}, "not a view"),
        ({"seat": "0"}, "'seat' must be a whole number or null, not '0'"),
        ({"hand": ["1X"]}, "not a card"),
        ({"seen": [{"type": "cheered"}]}, "unknown type, 'cheered'"),
        (
            {"seen": [{"type": "moved", "source": {"kind": "sleeve"}}]},
            "source.kind' must be 'hand'",
        ),
        ({"seen": [{"type": "sat_out"}]}, "lacks its 'seat'"),
    ],
)
def test_data_that_is_no_view_is_refused(change, cause):
    with pytest.raises(TrickEngineError, match=cause):
        View.from_dict({**after(DEAL).view(0).to_dict(), **change})


def test_a_view_of_another_game_is_refused():
    with pytest.raises(TrickEngineError, match="a view of 'euchre', not of Hearts"):
        View.from_dict(after(DEAL).view(0).to_dict(), Hearts)


def test_a_view_of_unregistered_rules_never_comes_back_as_its_parent_game():
    @attrs.frozen(kw_only=True)
    class Private(Euchre):
        pass

    view = Private().new_game(1).deal().view(0)
    assert View.from_dict(view.to_dict(), Private) == view
    with pytest.raises(UnknownGameError, match="give its class"):
        View.from_dict(view.to_dict())


def test_a_result_is_plain_data():
    state = Euchre().new_game(seed=1, dealer=3).deal()
    for _ in range(8):
        state = state.apply("pass")
    data = json.loads(json.dumps(state.results[0].to_dict()))
    assert (data["dealer"], data["outcome"], data["tricks_won"]) == (3, "thrown_in", [0, 0, 0, 0])
