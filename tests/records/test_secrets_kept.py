"""What is read or stored gives no cards away."""

import json
import os
import sqlite3
import stat
import sys

import pytest
import sqlalchemy as sa

from tests.helpers import cli
from tests.records.bridge_boards import PBN
from tests.records.outside import TRICKSTER, annotated_game
from trickengine import dumps, loads, save
from trickengine.engine import Forfeit
from trickengine.games.euchre import Euchre
from trickengine.records import GameStore, Journal, reads, write

DEALT = Euchre().new_game().deal()


@pytest.mark.parametrize("text", [json.dumps(annotated_game()), TRICKSTER, PBN])
def test_each_reading_of_a_record_is_the_same_game_with_other_deals_to_come(text):
    records = [reads(text)[0] for _ in range(5)]
    starts = [record.state_at(0) for record in records]
    assert len(set(records)) == 1
    assert len({str(start.legal_actions()[0]) for start in starts}) == 5
    assert loads(dumps(starts[0])).deal() == starts[0].deal()


def test_a_log_that_release_1_1_made_of_a_record_no_longer_tells_its_next_deal():
    log = dumps(Euchre().new_game("recorded", 0))
    assert len({str(loads(log).legal_actions()[0]) for _ in range(5)}) == 5
    assert dumps(loads(log)) == log


def made_by(creator):
    return sa.create_engine("sqlite://", creator=creator, poolclass=sa.NullPool)


def saved_beside(path):
    save(DEALT, path.with_name("live.jsonl"))
    return path.with_name("live.jsonl")


@pytest.fixture
def path(tmp_path):
    umask = os.umask(0o022)
    yield tmp_path / "game.jsonl"
    os.umask(umask)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")
@pytest.mark.parametrize(
    ("make", "mode"),
    [
        (lambda path: Journal.create(path, DEALT).close(), 0o600),
        (lambda path: GameStore(path).close(), 0o600),
        (lambda path: GameStore(f"sqlite:///file:{path}?uri=true").close(), 0o600),
        (lambda path: GameStore(sa.create_engine(f"sqlite:///{path}")).close(), 0o600),
        (lambda path: GameStore(made_by(lambda: sqlite3.connect(path))).close(), 0o600),
        (lambda path: save(DEALT, path), 0o600),
        (lambda path: write(DEALT, path), 0o600),
        (lambda path: cli("convert", saved_beside(path), path), 0o600),
        (lambda path: save(DEALT.apply(Forfeit(0)), path), 0o644),
        (lambda path: (path.touch(0o640), GameStore(path).close()), 0o640),
    ],
    ids=[
        "journal",
        "store",
        "URI",
        "engine",
        "creator",
        "save",
        "write",
        "convert",
        "finished",
        "made by the app",
    ],
)
def test_a_new_file_of_live_games_is_for_its_owner_alone(make, mode, path):
    make(path)
    assert stat.S_IMODE(path.stat().st_mode) == mode
