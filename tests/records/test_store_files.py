"""The file of an SQLite store: what it holds, who may read it, and when it is taken away."""

import contextlib
import shutil
import sqlite3

import pytest
import sqlalchemy as sa

from tests.records.databases import sql
from trickengine import RecordError, dumps
from trickengine.games.euchre import Euchre
from trickengine.records import GameStore

DEALT = Euchre().new_game(seed=7, dealer=3).deal()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


def logs_in_a_copy_of(path):
    with GameStore(shutil.copy(path, path.with_name("copy.db")).absolute()) as copy:
        return [copy.export(entry.id) for entry in copy.games()]


@pytest.mark.parametrize("past", ["new", "in WAL mode", "open in WAL mode"])
def test_the_one_file_holds_every_acknowledged_move(path, past):
    with contextlib.ExitStack() as opened:
        if past != "new":
            other = opened.enter_context(contextlib.closing(sqlite3.connect(path)))
            other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE visits (n integer)")
        if past == "in WAL mode":
            opened.close()
        store = opened.enter_context(GameStore(path))
        ids = [store.create(DEALT) for _ in range(3)]
        store.apply(ids[-1], "pass")
        assert logs_in_a_copy_of(path) == [dumps(DEALT), dumps(DEALT), dumps(DEALT.apply("pass"))]


def replace(path):
    shutil.copy(path, path.with_name("copy.db")).replace(path)


@pytest.mark.parametrize("mode", ["DELETE", "WAL"])
@pytest.mark.parametrize(
    "meddle", [lambda path: path.rename(path.with_name("moved.db")), lambda p: p.unlink(), replace]
)
def test_a_write_is_refused_once_the_file_is_not_at_its_path(path, meddle, mode):
    engine = sa.create_engine(f"sqlite:///{path}")
    sql(engine.url, f"PRAGMA journal_mode = {mode}")
    with GameStore(engine if mode == "WAL" else path) as store:
        id = store.create(DEALT)
        meddle(path)
        for write in (store.undo, store.delete, lambda _: store.create(DEALT)):
            with pytest.raises(RecordError, match=r"moved, replaced or removed games\.db"):
                write(id)
        assert store.export(id) == dumps(DEALT)
    engine.dispose()
    assert path.exists() == (meddle is replace)


def test_older_tables_that_cannot_be_added_to_still_open(path):
    with GameStore(path) as store:
        id = store.create(DEALT)
    sql(f"sqlite:///{path}", "DROP TABLE trickengine_deleted")
    with GameStore(f"sqlite:///file:{path}?mode=ro&uri=true") as store:
        assert (store.get(id).state, store.games()[0].revision) == (DEALT, 1)
        with pytest.raises(RecordError, match="right to create tables"):
            store.delete(id)
    with GameStore(path) as store:
        store.delete(id)
        assert store.get(store.create(DEALT, id=id)).revision == 3
