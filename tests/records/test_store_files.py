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


@pytest.mark.parametrize("url", ["sqlite://", "sqlite:///{}?timeout=0"])
def test_an_interrupted_read_leaves_no_lock(url, path):
    def interrupt(*_):
        raise KeyboardInterrupt

    with GameStore(url.format(path), cache_size=0) as store:
        id, engine = store.create(DEALT), store._database._connections.engine
        sa.event.listen(engine, "after_cursor_execute", interrupt, once=True)
        with pytest.raises(KeyboardInterrupt) as kept:
            store.get(id)
        assert store.apply(id, "pass").revision == 2, kept


def test_a_write_waits_in_python_for_another_writer_so_that_a_signal_can_stop_it(path, monkeypatch):
    with GameStore(path) as store, contextlib.closing(sqlite3.connect(path)) as other:
        id = store.create(DEALT)
        other.execute("BEGIN IMMEDIATE")
        monkeypatch.setattr("time.sleep", lambda _: other.rollback())
        assert store.apply(id, "pass").revision == 2


@pytest.mark.parametrize("url", ["sqlite:///games.db", "sqlite:///file:games.db?uri=true"])
def test_a_store_keeps_to_its_file_when_the_working_directory_changes(url, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    store, engine = GameStore(url), sa.create_engine("sqlite:///games.db", poolclass=sa.NullPool)
    (path.parent / "other").mkdir()
    monkeypatch.chdir("other")
    with store:
        assert GameStore(engine).get(store.create(DEALT)).state == DEALT
    assert not list((path.parent / "other").iterdir())
