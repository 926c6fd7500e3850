"""A store on an app's own engine, whatever that is set to, and beside writers that stall."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tests.records.databases import POSTGRES, empty_database, sql
from trickengine import IllegalActionError, RecordError, dumps
from trickengine.games.euchre import Euchre
from trickengine.records import GameStore
from trickengine.records.live import connections

DEALT = Euchre().new_game(seed=7, dealer=3).deal()
PASSED = DEALT.apply("pass")


def with_options(url, **options):
    return sa.create_engine(url).execution_options(**options)


def on_its_driver(url, **settings):
    return sa.create_engine(url, connect_args=settings)


def beginning_by_itself(url):
    """SQLAlchemy's recipe for transactions on SQLite."""
    engine = on_its_driver(url, isolation_level=None)
    sa.event.listen(engine, "begin", lambda db: db.exec_driver_sql("BEGIN"))
    return engine


def querying_first(url, **options):
    """As row-level security has an app do."""
    engine = sa.create_engine(url, **options)
    sa.event.listen(engine, "begin", lambda db: db.exec_driver_sql("SELECT 1").close())
    return engine


ENGINES = [
    *[
        (kind, make, {"isolation_level": level})
        for kind in ("sqlite", "postgresql")
        for make in (sa.create_engine, with_options)
        for level in ("AUTOCOMMIT", "SERIALIZABLE")
    ],
    ("postgresql", with_options, {"isolation_level": "REPEATABLE READ"}),
    ("postgresql", on_its_driver, {"autocommit": True}),
    ("postgresql", on_its_driver, {"prepare_threshold": 0}),
    ("postgresql", querying_first, {"isolation_level": "REPEATABLE READ"}),
    ("sqlite", on_its_driver, {"isolation_level": None}),
    ("sqlite", beginning_by_itself, {}),
]
if sys.version_info >= (3, 12):
    ENGINES += [("sqlite", on_its_driver, {"autocommit": mode}) for mode in (True, False)]


@pytest.fixture(params=ENGINES, ids=lambda each: f"{each[0]}-{each[1].__name__}-{each[2]}")
def engine(request, tmp_path):
    kind, make, settings = request.param
    with empty_database(kind, tmp_path) as url:
        engine = make(url, **settings)
        yield engine
        engine.dispose()


@pytest.fixture
def postgres(tmp_path):
    with empty_database("postgresql", tmp_path) as url:
        yield url


def before_each_line(engine, do):
    def listener(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO trickengine_lines"):
            do()

    sa.event.listen(engine, "before_cursor_execute", listener)
    return lambda: sa.event.remove(engine, "before_cursor_execute", listener)


def test_a_write_that_fails_halfway_leaves_nothing(engine):
    def fail():
        raise OSError("The disk is full.")

    store = GameStore(engine)
    id = store.create(DEALT)
    stop_failing = before_each_line(engine, fail)
    for write in (lambda: store.apply(id, "order"), lambda: store.create(PASSED)):
        with pytest.raises(OSError, match="full"):
            write()
    stop_failing()
    assert store.apply(id, "pass", revision=1).state == PASSED
    with GameStore(engine.url) as other:
        assert [other.export(entry.id) for entry in other.games()] == [dumps(PASSED)]


def test_the_losers_of_a_race_are_refused_as_stale(engine):
    store, together = GameStore(engine), threading.Barrier(4, timeout=60)

    def send(id):
        together.wait()
        try:
            return store.apply(id, "pass", revision=1).state.phase
        except IllegalActionError as error:
            return error.code

    with ThreadPoolExecutor(4) as pool:
        for _ in range(5):
            outcomes = pool.map(send, [store.create(DEALT)] * 4)
            assert sorted(outcomes) == ["bidding", *["stale_step"] * 3]


def test_the_apps_own_statements_commit_as_they_did_before(engine):
    def is_kept_without_a_commit():
        with engine.connect() as db:
            db.exec_driver_sql("INSERT INTO visits VALUES (1)")
        return bool(sql(engine.url, "DELETE FROM visits RETURNING n"))

    sql(engine.url, "CREATE TABLE visits (n integer)")
    before = is_kept_without_a_commit()
    GameStore(engine).create(DEALT)
    assert is_kept_without_a_commit() == before


def test_opening_a_store_leaves_no_connection_for_forked_workers_to_share(engine):
    GameStore(engine)
    opened = []
    sa.event.listen(engine.pool, "connect", lambda *_: opened.append("anew"))
    engine.connect().close()
    assert opened == ["anew"]


def test_an_error_on_the_apps_engine_gives_away_no_cards(url):
    store = GameStore(sa.create_engine(url, poolclass=sa.NullPool))
    sql(url, "ALTER TABLE trickengine_lines RENAME COLUMN line TO gone")
    with pytest.raises(sa.exc.DBAPIError) as caught:
        store.create(DEALT)
    assert str(DEALT.hand(0)) not in str(caught.value)


def test_a_store_starts_again_in_a_translated_schema(postgres):
    schema = sa.make_url(postgres).query["application_name"]
    engine = with_options(POSTGRES, schema_translate_map={None: schema})
    id = GameStore(engine).create(DEALT)
    assert GameStore(engine).apply(id, "pass").state == PASSED
    engine.dispose()
    assert sql(postgres, "SELECT revision FROM trickengine_games") == [(2,)]


def test_an_engine_in_memory_that_another_thread_cannot_see_names_the_cure():
    store = GameStore(sa.create_engine("sqlite://", poolclass=sa.SingletonThreadPool))
    id = store.create(DEALT)
    with ThreadPoolExecutor(1) as pool, pytest.raises(RecordError, match="in place of the engine"):
        pool.submit(store.get, id).result()
    assert store.get(id).state == DEALT


def test_a_stalled_writer_is_cut_off_and_its_game_goes_on(postgres, monkeypatch):
    monkeypatch.setattr(connections, "_LONGEST_STALL", 0.2)
    engine = sa.create_engine(postgres, poolclass=sa.NullPool)
    with GameStore(postgres) as other:
        id = other.create(DEALT)
        before_each_line(engine, lambda: other.apply(id, "pass", revision=1))
        with pytest.raises(sa.exc.DBAPIError):
            GameStore(engine).apply(id, "order", revision=1)
        assert other.export(id) == dumps(PASSED)


def test_writers_that_wait_for_one_game_leave_the_pool_to_the_others(postgres):
    engine = sa.create_engine(postgres, pool_size=1, max_overflow=0)
    store, has_waited = GameStore(engine), threading.Event()
    sa.event.listen(engine, "handle_error", lambda _: has_waited.set())
    held, free = store.create(DEALT), store.create(DEALT)
    with (
        ThreadPoolExecutor(4) as pool,
        sa.create_engine(postgres, poolclass=sa.NullPool).connect() as stalled,
    ):
        stalled.exec_driver_sql(f"SELECT 1 FROM trickengine_games WHERE id = '{held}' FOR UPDATE")
        waiting = [pool.submit(store.apply, held, "pass") for _ in range(4)]
        assert has_waited.wait(60)
        assert store.apply(free, "pass").state == PASSED
        stalled.rollback()
        assert sorted(each.result().revision for each in waiting) == [2, 3, 4, 5]
    engine.dispose()


def test_a_writer_gives_up_on_a_lock_that_is_never_lifted(postgres, monkeypatch):
    monkeypatch.setattr(connections, "_POSTGRES_PATIENCE", 0.1)
    engine = sa.create_engine(postgres, poolclass=sa.NullPool)
    with GameStore(postgres) as store, engine.connect() as stalled:
        id = store.create(DEALT)
        stalled.exec_driver_sql("SELECT 1 FROM trickengine_games FOR UPDATE")
        for write in (store.undo, store.delete):
            with pytest.raises(sa.exc.OperationalError, match="lock timeout"):
                write(id)
        assert store.get(id).state == DEALT
