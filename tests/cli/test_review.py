import json

import pytest

import trickengine
from tests.helpers import RECORDS, cli, needs_records
from trickengine.games.euchre import Euchre
from trickengine.records import Record
from trickengine.testing import state_after

STATE = state_after(Euchre(), "order", hands={0: "QH TH JC JS QD"}, undealt="AH")


@pytest.fixture
def reviewed(tmp_path):
    def run(record, *words):
        trickengine.save(record, tmp_path / "game.jsonl")
        return cli("review", tmp_path / "game.jsonl", "--effort", 8, *words)

    return run


def test_a_mistake_is_told_with_its_place_and_tag(reviewed):
    status, out, err = reviewed(STATE)
    assert (status, err) == (0, "")
    assert "Hand 1: Seat 0 orders it up, but 'pass' is better by about" in out
    assert "[weak_order]\n    On 'pass': In hearts you hold 2 trumps" in out


def test_json_is_one_line_a_game(reviewed):
    data = json.loads(reviewed(STATE, "--json")[1])
    assert (data["game"], data["judged"], data["hindsight"]) == ("euchre", 1, [])
    assert [remark["tag"] for remark in data["mistakes"]] == ["weak_order"]


def test_one_seat_can_be_reviewed(reviewed):
    assert reviewed(STATE, "--seat", 1)[1] == "Decisions judged: 0. Mistakes: 0.\n"


def test_skipped_decisions_are_owned_up_to(reviewed):
    assert "Not judged" in reviewed(Record(STATE, assumed={1: "QD"}))[1]


def test_a_name_cannot_drive_the_terminal(reviewed):
    out = reviewed(Record(STATE, players=["\x1b[2Jred", "b", "c", "d"]))[1]
    assert "red orders" in out
    assert "\x1b" not in out


def test_a_seat_that_the_game_lacks_is_a_wrong_call(reviewed):
    status, out, err = reviewed(STATE, "--seat", 4)
    assert (status, out) == (2, "")
    assert "no seat 4" in err


def test_one_game_can_be_picked_and_a_bad_one_loses_no_other(tmp_path):
    deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    board = f'[Deal "{deal}"]\n[Vulnerable "None"]\n[Auction "N"]\n'
    path = tmp_path / "boards.pbn"
    path.write_text(f"{board}1S 1H\n\n{board}1S Pass\n")
    status, out, err = cli("review", path)
    assert (status, "must beat 1S" in err) == (1, True)
    assert out.startswith("== game 2 of 2 ==\nDecisions judged: 0. Mistakes: 0.\nNot judged")
    assert cli("review", path, "--game", 2) == (0, out.partition("\n")[2], "")


def test_a_missing_file_is_unreadable(tmp_path):
    status, _, err = cli("review", tmp_path / "absent.egn")
    assert (status, "absent.egn" in err) == (2, True)


@needs_records
def test_a_record_that_breaks_the_rules_is_not_reviewed():
    assert cli("review", RECORDS / "egn" / "faulty-revoke.egn")[:2] == (1, "")
