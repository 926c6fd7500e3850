"""No command destroys a game."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from tests.helpers import cli
from tests.records.bridge_boards import PBN
from trickengine import bots, dumps, load, save
from trickengine.games.bridge import Bridge
from trickengine.games.euchre import Euchre
from trickengine.records import Journal, Record, read, write

A, B, C = (Euchre().new_game(seed=seed).deal() for seed in range(3))
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, state in zip("abc", (A, B, C), strict=True):
        save(state, f"{name}.jsonl")


def backups():
    return {path.name: path.read_bytes() for path in Path().glob("*.bak")}


def test_a_wildcard_that_makes_a_game_the_target_loses_nothing_however_often_it_is_run():
    write(A, "a.egn")
    write(B, "b.egn")
    second = Path("b.egn").read_bytes()
    said = "trickengine: b.egn: warning: What this file held before is kept as b.egn.1.bak\n"
    for message in (said, ""):
        assert cli("convert", *sorted(Path().glob("*.egn"))) == (0, "", message)
        assert (read("b.egn"), backups()) == (read("a.egn"), {"b.egn.1.bak": second})
    assert cli("replay", "b.egn.1.bak")[0] == 0


def test_a_backup_is_never_replaced_and_never_made_twice():
    Path("out.jsonl.1.bak").write_text("mine")
    for name in "abcabc":
        assert cli("convert", f"{name}.jsonl", "out.jsonl")[0] == 0
    kept = {f"out.jsonl.{n}.bak": dumps(state).encode() for n, state in enumerate((A, B, C), 2)}
    assert backups() == {"out.jsonl.1.bak": b"mine", **kept}


@pytest.mark.parametrize(
    "old",
    [
        dumps(A.apply("pass")),
        dumps(Record(A).with_note(1, "Mine.")),
        dumps(A) + '{"seat": 0, "act',
        dumps(A).replace('"euchre"', '"whist"'),
        "a shopping list",
    ],
    ids=["played on", "annotated", "torn", "not installed", "no game"],
)
def test_whatever_else_the_target_held_is_kept(old):
    Path("out.jsonl").write_bytes(old.encode())
    assert cli("convert", "a.jsonl", "out.jsonl")[0] == 0
    assert (load("out.jsonl"), backups()) == (A, {"out.jsonl.1.bak": old.encode()})


@pytest.mark.parametrize("old", [b"", dumps(A).replace("\n", "\r\n").encode("utf-8-sig")])
def test_the_same_game_or_an_empty_file_needs_no_backup(old):
    Path("out.jsonl").write_bytes(old)
    assert (cli("convert", "a.jsonl", "out.jsonl"), backups()) == ((0, "", ""), {})


@pytest.mark.parametrize(
    ("name", "old"),
    [
        ("board.pbn", "% Dealt by the club's machine\n" + PBN),
        ("game.jsonl", dumps(A.apply("pass")) + '{"undo": 1}\n'),
    ],
)
def test_what_a_file_holds_beside_its_games_is_kept_when_it_is_converted_in_place(name, old):
    Path(name).write_bytes(old.encode())
    for _ in range(2):
        assert cli("convert", name, name)[0] == 0
        assert backups() == {f"{name}.1.bak": old.encode()}


@pytest.mark.parametrize("named", [lambda: ["f"], lambda: sorted(Path("f").glob("*.pbn"))])
def test_a_rerun_does_not_take_in_its_own_output(named):
    Path("f").mkdir()
    for name in ("Nan", "Ned"):
        Path(f"f/{name}.pbn").write_bytes(PBN.replace("Nan", name).encode())
    for _ in range(3):
        assert cli("convert", *named(), "f/all.pbn") == (0, "", "")
        assert [record.players[0] for record in read("f/all.pbn")] == ["Nan", "Ned"]


def test_a_rerun_knows_its_own_output_though_that_has_a_board_for_each_hand():
    save(bots.play_out(Bridge(hands=2).new_game(1), bots.basic()), "rubber.log")
    for named in (["rubber.log"], ["all.pbn", "rubber.log"]):
        assert cli("convert", *named, "all.pbn")[0] == 0
        assert len(read("all.pbn")) == 2


def test_games_can_be_added_to_a_file_that_is_named_among_the_records():
    write(A, "match.emn")
    assert cli("convert", "match.emn", "b.jsonl", "match.emn")[0] == 0
    assert [record.state.history for record in read("match.emn")] == [A.history, B.history]


def test_a_match_that_is_cut_down_in_place_is_kept():
    write([A, B], "match.emn")
    assert cli("convert", "match.emn", "match.emn", "--game", 1)[0] == 0
    assert (len(read("match.emn")), len(read("match.emn.1.bak"))) == (1, 2)


def test_a_game_that_cannot_be_backed_up_is_not_replaced(monkeypatch):
    def fail_after_the_draft(_):
        if len(list(Path().glob(".*.tmp"))) > 1:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail_after_the_draft)
    assert cli("convert", "a.jsonl", "b.jsonl")[0] == 2
    assert (load("b.jsonl"), len(os.listdir())) == (B, 3)


def test_a_game_in_play_is_neither_replaced_nor_backed_up():
    with Journal.open("b.jsonl"):
        assert cli("convert", "a.jsonl", "b.jsonl")[0] == 2
    assert (load("b.jsonl"), backups()) == (B, {})


@posix
def test_a_backup_is_as_private_as_its_game_and_is_no_link_to_it():
    os.chmod("b.jsonl", 0o600)
    os.symlink("b.jsonl", "b.jsonl.1.bak")
    os.symlink("b.jsonl", "link.jsonl")
    assert cli("convert", "a.jsonl", "link.jsonl")[2].endswith("/b.jsonl.2.bak\n")
    assert (load("b.jsonl.2.bak"), stat.S_IMODE(os.stat("b.jsonl.2.bak").st_mode)) == (B, 0o600)


@pytest.mark.parametrize("old", [dumps(B), dumps(B)[:-9], f"<me> look\n```\n{dumps(B)}```\n"])
def test_a_game_under_the_name_of_a_page_is_kept(old):
    Path("page.html").write_bytes(old.encode())
    assert "kept as page.html.1.bak" in cli("replay", "a.jsonl", "--html", "page.html")[2]
    assert cli("replay", "c.jsonl", "--html", "page.html") == (0, "", "")
    assert backups() == {"page.html.1.bak": old.encode()}


@pytest.mark.parametrize(("game", "name"), [("hearts", "b.jsonl"), ("euchre", "b.egn")])
def test_play_leaves_a_file_alone_that_it_cannot_take_up(game, name):
    pytest.importorskip("rich")
    write(B, name)
    before = Path(name).read_bytes()
    assert cli("play", game, "--save", name)[0] == 2
    assert Path(name).read_bytes() == before
