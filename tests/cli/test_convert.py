import io
import json
from pathlib import Path

import pytest

from tests.helpers import cli
from tests.records.outside import TRICKSTER, annotated_game, deal, game, match
from trickengine import dumps
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import Record, read


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "game.egn": json.dumps(annotated_game()),
        "match.emn": json.dumps(match(annotated_game(), game(deal()))),
        "revoke.egn": json.dumps(game(deal("Order", "Jh 9h Tc Th / Ah Td Jd Qh"))),
        "score.egn": json.dumps(game(deal(), finalScore=[9, 9])),
        "euchre.jsonl": dumps(Euchre().new_game(seed=1).deal()),
        "hearts.jsonl": dumps(Hearts().new_game(seed=1).deal()),
        "five.jsonl": dumps(Euchre(alone_must_take_five=True).new_game(seed=1)),
        "old.egn": "precious",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_a_game_goes_to_a_log_and_back_in_silence():
    assert cli("convert", "game.egn", "out.jsonl") == (0, "", "")
    assert cli("convert", "out.jsonl", "back.egn") == (0, "", "")
    assert read("back.egn") == read("game.egn")


def test_it_says_what_the_target_cannot_hold():
    status, _, err = cli("convert", "euchre.jsonl", "out.egn")
    assert status == 0
    assert err.startswith("trickengine: out.egn: warning: EGN cannot hold the seed")


def test_the_warnings_of_the_source_are_printed():
    status, _, err = cli("convert", "score.egn", "out.jsonl")
    assert status == 0
    assert err.startswith("trickengine: score.egn: warning: 'finalScore' is [9, 9]")


def test_a_dash_is_standard_input_in_any_encoding(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TRICKSTER.encode("utf-16"))))
    assert cli("convert", "-", "out.jsonl", "--encoding", "utf-16") == (0, "", "")
    assert read("out.jsonl")[0].players[0] == "Zoë"


@pytest.mark.parametrize("command", [["replay"], ["review"], ["advise"], ["convert", "out.jsonl"]])
def test_every_command_that_reads_a_file_takes_its_encoding(command):
    log = dumps(Record(Euchre().new_game(seed=1).deal(), ["山田", "B", "C", "D"]))
    Path("old.jsonl").write_bytes(log.replace("\\u5c71\\u7530", "山田").encode("shift-jis"))
    words = [command[0], "old.jsonl", *command[1:]]
    status, _, err = cli(*words)
    assert (status, "--encoding" in err) == (2, True)
    assert cli(*words, "--encoding", "shift-jis")[0] == 0
    status, _, err = cli(*words, "--encoding", "jis-shift")
    assert (status, err.endswith("There is no encoding 'jis-shift'.\n")) == (2, True)


def test_a_match_goes_to_logs_one_game_at_a_time_and_back():
    for number in (1, 2):
        assert cli("convert", "match.emn", f"{number}.jsonl", "--game", number) == (0, "", "")
    assert cli("convert", "1.jsonl", "2.jsonl", "out.emn") == (0, "", "")
    assert read("out.emn") == read("match.emn")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["revoke.egn"], 1, "revoke.egn: deal 1, trick 1, seat 2:"),
        (["missing.egn"], 2, "missing.egn: No such file"),
        (["hearts.jsonl"], 2, "old.egn: EGN holds only games of Euchre"),
        (["five.jsonl"], 2, "alone_must_take_five"),
        (["match.emn"], 2, "--game N"),
        (["--game", "3", "match.emn"], 2, "from 1 to 2"),
    ],
)
def test_a_failure_leaves_the_existing_file_whole(words, status, message, folder):
    before = sorted(folder.iterdir())
    result, out, err = cli("convert", *words, "old.egn")
    assert (result, out, err.count("\n")) == (status, "", 1)
    assert message in err
    assert ((folder / "old.egn").read_text(), sorted(folder.iterdir())) == ("precious", before)


@pytest.mark.parametrize(("out", "message"), [("a.doc", "use .jsonl"), ("no/a.egn", "No such")])
def test_a_wrong_target_is_named(out, message):
    status, _, err = cli("convert", "game.egn", out)
    assert status == 2
    assert message in err and out in err
