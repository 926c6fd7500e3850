"""The logs, views and pickles that release 1.0 wrote still open, and its games go as they did."""

import base64
import json
import lzma
import pickle
import random
from pathlib import Path

import pytest

import trickengine
from tests.release_1_0.observing import assert_keeps, observe, refusals, solution
from trickengine import View, records

CASES = json.loads(lzma.decompress((Path(__file__).parent / "frozen/games.json.xz").read_bytes()))


def without_reasons(data):
    """Release 1.0 did not note why a trick was won, so its pickles cannot tell."""
    if isinstance(data, dict):
        return {key: without_reasons(value) for key, value in data.items() if key != "reason"}
    return [without_reasons(item) for item in data] if isinstance(data, list) else data


@pytest.fixture(scope="module", params=CASES, ids=[f"{n}-{c['game']}" for n, c in enumerate(CASES)])
def case(request, old_plugins):
    return request.param


@pytest.fixture(scope="module")
def states(case):
    """The game played afresh, with the deals that its seed gives."""
    states = [trickengine.get_game(case["game"])(**case["options"]).new_game(**case["start"])]
    for text in case["actions"]:
        states.append(states[-1].deal() if text.startswith("deal") else states[-1].apply(text))
    return states


def test_the_game_has_the_same_deals_choices_events_and_scores(case, states):
    assert [str(action) for _, action in states[-1].history] == case["actions"]
    for state, step in zip(states, case["steps"], strict=True):
        assert_keeps(observe(state), step)
    assert_keeps([result.to_dict() for result in states[-1].results], case["results"])
    assert list(states[-1].winners) == case["winners"]


def test_refusals_keep_their_codes(case, states):
    for state, codes in zip(states, case["refusals"], strict=True):
        assert refusals(state, codes) == codes


def test_the_solver_finds_the_same_values(case, states):
    assert [[step, solution(states[step])] for step, _ in case["solutions"]] == case["solutions"]


def test_the_log_opens_whole(case, states, tmp_path):
    path = tmp_path / "game.jsonl"
    path.write_bytes(case["log"].encode())
    [record] = records.read(path)
    assert record.state == trickengine.load(path) == states[-1]
    assert (record.title, record.players[:3]) == ("♠", ("A", "B", "C"))
    assert record.metadata == {"n": CASES.index(case)}
    assert record.notes == (records.Note(1, "A note."),)
    assert record.state_after(*record.lines) == states[1].apply(case["steps"][1]["legal"][0])
    assert list(records.reads(trickengine.dumps(record))) == [record]
    with records.Journal.open(path) as journal:
        assert journal.state == states[-1]


def test_a_view_as_json_only_gains_keys(case, states):
    for step, seat, old in case["views"]:
        assert_keeps(states[step].view(seat).to_dict(), old)


def test_an_old_view_loads_from_json(case, states):
    for step, seat, old in case["views"]:
        view = View.from_dict(old)
        assert_keeps(view.to_dict(), old)
        assert view.rules == states[step].rules
        assert view.legal_actions() == states[step].view(seat).legal_actions()
        assert str(view)
        if view.legal_actions():
            assert_keeps(view.sample(random.Random(1)).view(seat).to_dict(), old)


def test_old_pickles_load(case, states):
    old = {name: pickle.loads(base64.b64decode(text)) for name, text in case["pickles"].items()}
    middle, end = states[case["pickled_step"]], states[-1]
    assert old["rules"] == end.rules
    assert (hash(old["rules"]), repr(old["rules"])) == (hash(end.rules), repr(end.rules))
    assert old["state"] == middle
    assert old["state"].apply(case["actions"][middle.step]) == states[middle.step + 1]
    assert old["view"] == middle.view(middle.turn)
    assert_keeps(middle.view(middle.turn).to_dict(), without_reasons(old["view"].to_dict()))
    assert old["last_view"] == end.view(0)
    assert old["results"] == end.results
    assert old["record"] == records.reads(case["log"])[0]
    assert old["record"].state_at(middle.step) == middle
