"""The logs, views, pickles, journals and stores that release 1.1 wrote still open, whole."""

import base64
import io
import json
import lzma
import pickle
import tarfile
from pathlib import Path

import pytest

import trickengine
from tests.release_1_0.observing import assert_keeps, plain
from trickengine import View
from trickengine.engine import Misdeal
from trickengine.records import GameStore, Journal, Note, reads

FROZEN = Path(__file__).parent / "frozen"
CASES = json.loads(lzma.decompress((FROZEN / "games.json.xz").read_bytes()))


@pytest.fixture(scope="module", params=CASES, ids=[f"{n}-{c['game']}" for n, c in enumerate(CASES)])
def case(request):
    return request.param


@pytest.fixture(scope="module")
def record(case):
    [record] = reads(case["log"])
    return record


@pytest.fixture
def files(tmp_path):
    with tarfile.open(FROZEN / "files.tar.xz") as archive:
        for member in archive:
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    return tmp_path


def hands_of(state):
    """Release 1.1 left the awards between hands off the score sheet."""
    return tuple(result for result in state.results if not result.between_hands)


def test_the_log_opens_whole(case, record):
    end = record.state
    assert_keeps(end.rules.to_dict(), case["options"])
    assert [[seat, str(action)] for seat, action in end.history] == case["history"]
    assert plain([state.scores for state in record.states()]) == case["scores"]
    assert_keeps([result.to_dict() for result in hands_of(end)], case["results"])
    assert list(end.winners) == case["winners"]
    assert (record.title, record.players[:3]) == ("♠", ("山田", "Åsa", "C"))
    assert (record.metadata, record.notes) == ({"n": CASES.index(case)}, (Note(2, "A note."),))
    assert list(record.assumed[2]) == list(record.state_at(2).hand(0))[:1]
    first = record.state_at(2).legal_actions()[0]
    assert [line.actions for line in record.lines] == [(Misdeal(),), (first,)]
    assert reads(trickengine.dumps(record)) == (record,)


def test_a_view_as_json_only_gains_keys_and_still_loads(case, record):
    for step, seat, old in case["views"]:
        view = record.state_at(step).view(seat)
        words = {key: value for key, value in old.items() if key not in ("prompt", "labels")}
        assert_keeps(view.to_dict(), words)
        assert View.from_dict(old) == view


def test_old_pickles_load(case, record):
    old = {name: pickle.loads(base64.b64decode(text)) for name, text in case["pickles"].items()}
    end = record.state
    assert (old["rules"], hash(old["rules"])) == (end.rules, hash(end.rules))
    assert (old["state"], old["history"], old["record"]) == (end, end.history, record)
    assert old["results"] == hands_of(end)
    assert old["events"] == [state.events for state in record.states()]
    assert old["views"] == [record.state_at(step).view(seat) for step, seat, _ in case["views"]]


def test_the_journal_opens_and_goes_on(files):
    [record] = reads(CASES[-1]["log"])
    with Journal.open(files / "journal.jsonl") as journal:
        assert (journal.record, journal.repaired) == (record, None)
        later = journal.apply(record.state.legal_actions()[0])
    assert trickengine.load(files / "journal.jsonl") == later


@pytest.mark.parametrize("name", ["closed.db", "died.db"])
def test_the_store_opens_and_goes_on(files, name):
    with GameStore(files / name) as store:
        entries = store.games()
        assert [(entry.id, entry.game, entry.is_over) for entry in entries] == [
            (f"game-{number}", case["game"], bool(case["winners"]))
            for number, case in enumerate(CASES)
        ]
        for entry, case in zip(entries, CASES, strict=True):
            assert store.export(entry.id).startswith(case["log"])
            assert (store.get(entry.id).record,) == reads(case["log"])
        game = store.get(entries[-1].id)
        assert game.revision == CASES[-1]["log"].count("\n") + 1
        later = store.apply(game.id, game.state.legal_actions()[0], revision=game.revision)
    with GameStore(files / name) as store:
        assert store.get(game.id) == later


def test_a_new_pickle_names_only_its_game_and_the_functions_that_load_it(record):
    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            named.add(name)
            return super().find_class(module, name)

    named, end = set(), record.state
    values = [end.rules, end, end.view(0), end.view(None), record]
    assert Noting(io.BytesIO(pickle.dumps(values))).load() == values
    loaders = {"load_rules", "load_state", "load_view", "load_record"}
    assert named == {type(end.rules).__name__, *loaders}


@pytest.mark.parametrize("build", ["plain", "compiled"])
def test_an_old_pickle_of_a_stored_game_loads_and_can_be_pickled_again(build):
    old = pickle.loads((FROZEN / f"stored_game.{build}.pickle").read_bytes())
    again = pickle.loads(pickle.dumps(old))
    assert again == old
    for game in (old, again):
        assert (game.id, game.revision) == ("g1", 3)
        assert game.state == trickengine.get_game("euchre")().new_game(1).deal().apply("order")
        record = game.record
        assert (record.players, record.title) == (tuple("abcd"), "T")
        assert (record.notes, record.metadata) == ((Note(1, "hi"),), {"a": 1})
