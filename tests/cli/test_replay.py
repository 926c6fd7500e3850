import io
import json
import os
import shutil

import pytest

import trickengine
from tests.helpers import RECORDS, cli, needs_records
from tests.records.test_real_games import only
from tests.render.games import EXAMPLES, HAND, after, games_in
from trickengine.games.euchre import Euchre
from trickengine.render import tell, to_html
from trickengine.testing import state_after

EUCHRE, NAPOLEON = EXAMPLES / "euchre.jsonl", EXAMPLES / "napoleon.jsonl"
EXPECTED = json.loads((RECORDS / "expected.json").read_bytes()) if RECORDS.is_dir() else {}


@pytest.fixture
def revoke(tmp_path):
    """Seat 0 keeps back the left bower on a trump lead."""
    path = tmp_path / "revoke.jsonl"
    path.write_text(trickengine.dumps(after(*HAND)).replace("play JC", "play TC"))
    return path


@needs_records
@pytest.mark.parametrize("name", EXPECTED)
def test_json_agrees_with_an_independent_script(name):
    status, out, _ = cli("replay", RECORDS / name, "--json")
    games = [json.loads(line) for line in out.splitlines()]
    for game in games:  # The script has only these keys.
        game["hands"] = [only(EXPECTED[name][0]["hands"][0], hand) for hand in game["hands"]]
    assert (status, [only(EXPECTED[name][0], game) for game in games]) == (0, EXPECTED[name])


@needs_records
def test_the_championship_final_is_13_hands_ending_8_to_10():
    status, out, _ = cli("replay", RECORDS / "egn" / "vwec-finals.egn")
    assert (status, out.count("\nHand "), out.count("  Trick ")) == (0, 13, 65)
    assert out.endswith("Final score: 8 to 10.\n")


@needs_records
def test_a_revoke_is_refused_with_its_place_and_the_left_bower():
    status, out, err = cli("replay", RECORDS / "egn" / "faulty-revoke.egn")
    assert (status, out) == (1, "")
    assert "deal 2, trick 1, seat 0" in err
    assert "are trump, so J" in err


@needs_records
def test_every_game_of_a_match_is_told_and_put_in_the_page(tmp_path):
    match, count = RECORDS / "egn" / "league-match.emn", len(EXPECTED["egn/league-match.emn"])
    assert f"== game {count} of {count} ==" in cli("replay", match)[1]
    cli("replay", match, "--html", tmp_path / "match.html")
    assert len(games_in((tmp_path / "match.html").read_text())) == count > 1


def test_the_command_tells_what_python_tells():
    assert cli("replay", NAPOLEON) == (0, tell(NAPOLEON) + "\n", "")
    assert cli("replay", NAPOLEON, "--seat", 0) == (0, tell(NAPOLEON, seat=0) + "\n", "")


def test_a_dash_is_standard_input_or_output(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO(NAPOLEON.read_text()))
    assert cli("replay", "-", "--html", "-") == (0, to_html(NAPOLEON), "")
    assert cli("replay", NAPOLEON, "--html", "-", "--json")[:2] == (2, "")


def test_each_file_is_tried_and_the_highest_status_returned(revoke, tmp_path):
    assert cli("replay", revoke, NAPOLEON)[0] == 1
    status, out, err = cli("replay", tmp_path / "absent.egn", revoke, NAPOLEON)
    assert (status, out) == (2, f"== {NAPOLEON} ==\n{tell(NAPOLEON)}\n")
    first, second = err.splitlines()
    assert "absent.egn" in first
    assert "revoke.jsonl" in second


def test_a_seat_that_one_game_lacks_spoils_no_other():
    status, out, err = cli("replay", EUCHRE, NAPOLEON, "--seat", 4, "--json")
    assert (status, json.loads(out)["game"]) == (2, "napoleon")
    assert "euchre.jsonl: There is no seat 4" in err


def test_the_page_holds_the_sound_files_as_the_seat_saw_them(revoke, tmp_path):
    out = tmp_path / "games.html"
    out.write_text("an older page")
    status, printed, _ = cli("replay", EUCHRE, revoke, NAPOLEON, "--html", out, "--seat", 1)
    assert (status, printed) == (1, "")
    assert out.read_text() == to_html([EUCHRE, NAPOLEON], seat=1)
    assert sorted(os.listdir(tmp_path)) == ["games.html", "revoke.jsonl"]


def test_json_and_a_page_come_together(tmp_path):
    _, out, _ = cli("replay", NAPOLEON, "--json", "--html", tmp_path / "page")
    assert json.loads(out)["is_over"]
    assert cli("replay", EUCHRE, "--html", tmp_path / "page")[0] == 0
    assert (tmp_path / "page").read_text() == to_html(EUCHRE)


def test_a_faulty_record_leaves_the_old_page(revoke, tmp_path):
    out = tmp_path / "old.html"
    out.write_text("old")
    assert (cli("replay", revoke, "--html", out)[0], out.read_text()) == (1, "old")


def test_the_page_never_replaces_an_input_under_any_name(tmp_path):
    record = shutil.copy(EUCHRE, tmp_path / "game.html")
    os.link(record, tmp_path / "link.html")
    for out in (record, tmp_path / "link.html"):
        status, _, err = cli("replay", NAPOLEON, record, "--html", out)
        assert (status, "is being replayed" in err) == (2, True)
    assert record.read_bytes() == EUCHRE.read_bytes()


def test_a_forgotten_page_name_costs_no_record(tmp_path):
    first = shutil.copy(EUCHRE, tmp_path / "first.jsonl")
    status, _, err = cli("replay", "--html", first, NAPOLEON)
    assert (status, "is not a web page" in err) == (2, True)
    assert first.read_bytes() == EUCHRE.read_bytes()


@pytest.mark.parametrize("out", ["", ".", "absent/page.html"])
def test_a_page_that_cannot_be_written_is_one_line_of_error(out, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    status, _, err = cli("replay", NAPOLEON, "--html", out)
    assert (status, len(err.splitlines())) == (2, 1)


def test_a_review_adds_its_remarks_when_asked(tmp_path):
    path, page = tmp_path / "blunder.jsonl", tmp_path / "blunder.html"
    # The dealer throws away the right bower.
    hands = {3: "JC AS 9H TD QD"}
    blunder = state_after(Euchre(), *["pass"] * 3, "order", "discard JS", hands=hands, undealt="JS")
    trickengine.save(blunder, path)
    said = "Seat 3 discards JS"
    assert f"Review: {said}" in cli("replay", path, "--review", "--seat", 3)[1]
    assert said not in cli("replay", path, "--review", "--seat", 0)[1]
    assert "Review" not in cli("replay", path)[1]
    remark = json.loads(cli("replay", path, "--review", "--json", "--html", page)[1])["remarks"][-1]
    assert (remark["step"], remark["seat"]) == (6, 3)
    [[seat, *parts]] = games_in(page.read_text())[0]["frames"][6]["remarks"]
    assert ["card", "JS"] in parts
    words = "".join(part if isinstance(part, str) else part[1] for part in parts)
    assert f"Seat {seat}{words}" == remark["sentence"]
