"""Replaying many games: folders, bad games among good ones, and the rows of a league table."""

import csv
import gzip
import io
import json

import pytest

from tests.helpers import cli
from tests.records.outside import TRICKSTER, deal, game, match
from tests.records.test_scan import REVOKE
from tests.render.games import EXAMPLES, HAND, after
from trickengine.records import Record, read
from trickengine.render import hand_rows, to_csv


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "club/old").mkdir(parents=True)
    (tmp_path / "club/match.emn").write_text(json.dumps(match(game(deal()), REVOKE, game(deal()))))
    (tmp_path / "club/old/hand.ptn.gz").write_bytes(gzip.compress(TRICKSTER.encode()))
    (tmp_path / "club/old/pasted.txt").write_text(TRICKSTER, "utf-8")
    (tmp_path / "club/old/pasted.txt.1.bak").write_text(TRICKSTER, "utf-8")
    (tmp_path / "club/README.md").write_text("Our games.")


def test_a_bad_game_is_named_and_the_rest_are_told():
    status, out, err = cli("replay", "club/match.emn")
    assert (status, out.count("== game "), "== game 3 of 3 ==" in out) == (1, 2, True)
    assert "match.emn: game 2, deal 1, trick 1, seat 1:" in err


def test_a_folder_gives_its_records_and_nothing_else(tmp_path):
    status, out, err = cli("replay", "club", "--json", "--lenient")
    assert (status, len(out.splitlines())) == (0, 5)
    assert err.count("\n") == err.count("warning: game 2: deal 1: Seat 1 revoked") == 1
    (tmp_path / "empty").mkdir()
    assert cli("replay", "empty") == (2, "", "trickengine: empty: This folder holds no record.\n")


@pytest.mark.parametrize(("number", "status"), [(1, 0), (2, 1), (3, 0), (4, 2), (0, 2)])
def test_one_game_is_picked(number, status):
    got, out, _ = cli("replay", "club/match.emn", "--game", number, "--json")
    assert (got, len(out.splitlines())) == (status, int(not status))


def test_convert_takes_a_sound_game_from_beside_a_bad_one_or_rules_on_it():
    assert cli("convert", "club/match.emn", "a.jsonl", "--game", 3)[0] == 0
    assert cli("convert", "club/match.emn", "b.jsonl", "--game", 2)[0] == 1
    assert cli("convert", "club/match.emn", "b.jsonl", "--game", 2, "--lenient")[0] == 0
    assert read("b.jsonl")[0].state.results[0].outcome == "awarded"


def test_csv_has_a_row_for_each_seat_in_each_hand():
    status, out, _ = cli("replay", "club/match.emn", "--csv")
    rows = list(csv.DictReader(io.StringIO(out)))
    assert (status, [row["number"] for row in rows]) == (1, ["1"] * 4 + ["3"] * 4)
    keys = ("player", "seat", "dealer", "maker", "trump", "outcome", "tricks", "points")
    assert [rows[0][key] for key in keys] == ["Zoë", "0", "3", "0", "H", "made", "4", "1"]
    assert cli("replay", "club", "--csv", "--json")[:2] == (2, "")


def test_python_gives_the_same_rows_with_the_columns_of_every_game():
    files = [EXAMPLES / "euchre.jsonl", EXAMPLES / "napoleon.jsonl"]
    assert cli("replay", *files, "--csv") == (0, to_csv(files), "")
    assert {"maker", "captured"} <= set(to_csv(files).splitlines()[0].split(","))


def test_a_name_that_starts_like_a_formula_stays_text():
    names = ["=1+1", " @SUM(A1)", "-2", "\x1b[2J+"]
    record = Record(after(*HAND), names)
    players = [row["player"] for row in csv.DictReader(io.StringIO(to_csv(record)))]
    assert players[:3] == ["'=1+1", "'@SUM(A1)", "'-2"]
    assert players[3].isprintable()
    assert hand_rows(record)[0]["player"] == "=1+1"
