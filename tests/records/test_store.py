"""A store within one process, on each database."""

import gc
import json
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest
import sqlalchemy as sa

from tests.helpers import ROOT
from tests.records.databases import POSTGRES, empty_database, sql
from trickengine import IllegalActionError, RecordError, TrickEngineError, dumps, loads
from trickengine.engine import Claim, Forfeit
from trickengine.games.euchre import Euchre
from trickengine.games.hearts import Hearts
from trickengine.records import (
    GameExistsError,
    GameNotFoundError,
    GameStore,
    Record,
    header_line,
    read,
    reads,
    step_line,
)
from trickengine.records.files import text
from trickengine.records.live.stored_game import ReplayedLog

START = Euchre().new_game(seed=7, dealer=3)
DEALT = START.deal()
PASSED = DEALT.apply("pass")
ORDERED = DEALT.apply("order")


@pytest.fixture
def store(url):
    with GameStore(url) as store:
        yield store


@pytest.fixture
def other(url):
    """A second server on the same database."""
    with GameStore(url) as store:
        yield store


def test_a_store_holds_the_log_of_its_game(store, other):
    id = store.create(START)
    assert (store.get(id).revision, store.deal(id, revision=0).state) == (0, DEALT)
    game = store.apply(id, " PASS ", seat=0, revision=1)
    assert (game.id, game.state, game.revision) == (id, PASSED, 2)
    assert game == store.get(id) == other.get(id, Euchre)
    assert other.export(id) == dumps(PASSED)
    with pytest.raises(RecordError, match="of euchre, not of Hearts"):
        store.get(id, Hearts)


def test_the_revision_rises_with_an_undo_so_an_old_request_stays_stale(store, other):
    id = store.create(DEALT)
    store.apply(id, "pass", revision=1)
    game = other.undo(id, revision=2)
    assert (game.state, game.revision) == (DEALT, 3)
    with pytest.raises(IllegalActionError) as caught:
        store.apply(id, "pass", seat=0, revision=1)
    assert (caught.value.code, caught.value.details["revision"]) == ("stale_step", 3)
    assert store.undo(id).state == loads(store.export(id)) == START


def test_a_seat_takes_back_its_move_and_the_replies(store, other):
    id = store.create(PASSED.apply("pass").apply("pass"))
    game = store.take_back(id, 1, revision=4)
    assert (game.state, game.revision, other.get(id)) == (PASSED, 5, game)


def test_a_record_is_kept_whole_and_an_undo_drops_the_notes_on_what_it_undoes(store, other):
    bare = Record(DEALT, ["Åsa", "Bo\n\0", "Cy\u2028", "花子"], "Friday", metadata={"room": [12]})
    bare = bare.with_note(1, "A fine deal.").with_line(1, ["pass"])
    (record,) = reads(dumps(bare) + step_line(ORDERED) + '{"note": "Bold."}\n')
    id = store.create(record)
    before = store.get(id)
    assert other.get(id).record == record
    assert store.undo(id).record == other.get(id).record == bare
    assert before.record == record


@pytest.mark.parametrize("name", ["euchre", "hearts", "napoleon"])
def test_the_first_logs_go_into_a_store_and_come_out_the_same(store, other, name):
    (record,) = read(ROOT / "tests" / "records" / "fixtures" / f"{name}-v1.jsonl")
    id = store.create(record)
    assert [other.get(id).record] == list(reads(other.export(id))) == [record]


def test_a_ruling_is_taken_as_an_object_and_never_as_text(store, other):
    playing = ORDERED.apply(ORDERED.legal_actions()[0])
    id = store.create(playing)
    with pytest.raises(TrickEngineError):
        store.apply(id, "claim 0")
    store.apply(id, Claim(0))
    assert other.get(id).state.scores == (2, 0, 2, 0)


REFUSED = [
    (lambda store, id: store.apply(id, "play AS"), "play"),
    (lambda store, id: store.apply(id, None), "not an action"),
    (lambda store, id: store.apply(id, "pass", seat=1), "not yours"),
    (lambda store, id: store.apply(id, "pass", seat=None), "spectator"),
    (lambda store, id: store.apply(id, Forfeit(1), seat=0), "Only the table"),
    (lambda store, id: store.apply(id, "pass", seat=0, revision=0), "at revision 1, not 0"),
    (lambda store, id: store.apply(id, "pass", seat=0, revision=2), "at revision 1, not 2"),
    (lambda store, id: store.apply(id, "pass", revision=None), "at revision 1, not None"),
    (lambda store, id: store.apply(id, "pass", revision=True), "at revision 1, not True"),
    (lambda store, id: store.deal(id), "deal"),
    (lambda store, id: store.undo(id, 2), "count must be 1 to 1"),
    (lambda store, id: store.undo(id, revision=0), "at revision 1, not 0"),
    (lambda store, id: store.take_back(id, 0), "no move to take back"),
    (lambda store, id: store.create("euchre"), "neither a state nor a record"),
    (lambda store, id: store.create(START, id="a b"), "An id is"),
    (lambda store, id: store.games(limit=-1), "limit must be"),
    (lambda store, id: store.games(is_over="no"), "is_over must be"),
]


def test_what_is_refused_writes_nothing(store):
    id = store.create(DEALT)
    listed = store.games()
    for call, cause in REFUSED:
        with pytest.raises(TrickEngineError, match=cause):
            call(store, id)
    assert (store.get(id).state, store.export(id), store.games()) == (DEALT, dumps(DEALT), listed)


def test_a_game_never_outgrows_what_can_be_opened(store, monkeypatch):
    id = store.create(DEALT)
    monkeypatch.setattr(text, "MAX_SIZE", len(dumps(DEALT)) + 10)
    with pytest.raises(RecordError, match="limit"):
        store.apply(id, "pass")
    assert loads(store.export(id)) == DEALT


def test_an_id_without_a_game_is_named(store):
    for id in ["missing", "", "\0", "\ud800", None, 7, []]:
        for call in (store.get, store.deal, store.undo, store.export, store.delete):
            with pytest.raises(GameNotFoundError, match="has no game"):
                call(id)


def test_an_id_of_the_apps_own_is_never_written_over(store):
    assert store.create(DEALT, id="room-12") == "room-12"
    with pytest.raises(GameExistsError, match="room-12") as taken:
        store.create(START, id="room-12")
    with pytest.raises(GameNotFoundError) as missing:
        store.get("room-13")
    assert (taken.value.details, missing.value.details) == ({"id": "room-12"}, {"id": "room-13"})
    assert store.export("room-12") == dumps(DEALT)


def test_a_game_that_was_deleted_or_replaced_elsewhere_is_not_served_from_memory(store, other, url):
    kept, id = store.create(START), store.create(PASSED)
    other.delete(id)
    assert sql(url, "SELECT game_id FROM trickengine_lines") == [(kept,)]
    with pytest.raises(GameNotFoundError):
        store.apply(id, "pass")
    for state in (ORDERED, DEALT, PASSED.apply("pass"), Hearts().new_game(1)):
        other.create(state, id=id)
        assert store.get(id).state == state
        other.delete(id)


def test_a_request_for_a_deleted_game_is_stale_in_the_next_of_its_id(store, other):
    used = set()
    for _ in range(3):
        game = store.get(other.create(START, id="room"))
        dealt = store.deal("room", revision=game.revision)
        for old in used:
            with pytest.raises(IllegalActionError) as caught:
                store.apply("room", "pass", seat=0, revision=old)
            assert caught.value.code == "stale_step"
        assert (dealt, store.export("room")) == (other.get("room"), dumps(DEALT))
        assert [entry.revision for entry in other.games()] == [dealt.revision]
        used |= {game.revision, dealt.revision}
        other.delete("room")
    assert used == set(range(6))
    assert store.get(store.create(START, id="another")).revision == 0


def test_games_are_listed_from_the_oldest_on(store):
    began = datetime.now(timezone.utc)
    for id in "cab":
        store.create(Hearts().new_game() if id == "b" else DEALT, id=id)
    store.apply("a", Forfeit(0))
    assert [(e.id, e.game, e.revision, e.is_over) for e in store.games()] == [
        ("c", "euchre", 1, False),
        ("a", "euchre", 2, True),
        ("b", "hearts", 0, False),
    ]
    assert [e.id for e in store.games(is_over=False)] == ["c", "b"]
    (entry,) = store.games(is_over=True)
    assert store.games(limit=1, offset=1) == (entry,)
    assert began <= entry.created_at < entry.updated_at <= datetime.now(timezone.utc)
    assert entry.updated_at.utcoffset() == timedelta(0)
    store.undo("a")
    assert store.games(is_over=True) == ()


def test_the_tables_are_as_the_manual_describes_them(store, url):
    """These rows are written by hand, as the first version of the tables has them."""
    log = (ROOT / "tests" / "records" / "fixtures" / "hearts-v1.jsonl").read_text()
    lines = log.splitlines()
    sql(
        url,
        "INSERT INTO trickengine_games "
        "(id, game, revision, checksum, is_over, created_at, updated_at) "
        f"VALUES ('old', 'hearts', {len(lines) - 1}, {zlib.crc32(log.encode())}, false, "
        "'2026-01-02 03:04:05.000000', '2026-01-02 03:04:05.000000')",
    )
    quoted = [line.replace("'", "''") for line in lines]
    rows = ", ".join(f"('old', {number}, '{line}')" for number, line in enumerate(quoted))
    sql(url, f"INSERT INTO trickengine_lines (game_id, revision, line) VALUES {rows}")
    assert (store.get("old").state, store.games()[0].created_at.year) == (loads(log), 2026)
    assert sql(url, "SELECT * FROM trickengine_version") == [(1,)]


def test_tables_of_a_newer_release_are_refused_and_left_alone(store, url):
    sql(url, "UPDATE trickengine_version SET version = 2")
    sql(url, "DROP TABLE trickengine_lines")
    with pytest.raises(RecordError, match=r"version 2.*upgrade"):
        GameStore(url)
    with pytest.raises(sa.exc.DBAPIError):
        sql(url, "SELECT * FROM trickengine_lines")


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM trickengine_lines WHERE revision = 2",
        "DELETE FROM trickengine_lines",
        "UPDATE trickengine_lines SET line = replace(line, 'pass', 'order')",
    ],
)
def test_rows_that_another_program_changed_are_refused(store, other, url, damage):
    id, sound = store.create(PASSED), store.create(START)
    sql(url, damage + (" AND" if "WHERE" in damage else " WHERE") + f" game_id = '{id}'")
    with pytest.raises(RecordError, match="is damaged"):
        other.get(id)
    assert other.export(id) != dumps(PASSED)
    assert other.get(sound).state == START


def test_an_error_of_the_database_gives_away_no_cards(store, url):
    sql(url, "ALTER TABLE trickengine_lines RENAME COLUMN line TO gone")
    with pytest.raises(sa.exc.DBAPIError) as caught:
        store.create(DEALT)
    assert str(DEALT.hand(0)) not in str(caught.value)


@pytest.mark.parametrize("moment", ["idle", "commit"])
def test_after_a_lost_connection_what_was_acknowledged_is_there_and_no_more(tmp_path, moment):
    with empty_database("postgresql", tmp_path) as url, GameStore(url) as store:
        name = sa.make_url(url).query["application_name"]

        def cut(*_):
            ours = f"FROM pg_stat_activity WHERE application_name = '{name}'"
            assert sql(POSTGRES, f"SELECT pg_terminate_backend(pid, 5000) {ours}") == [(True,)]

        id = store.create(START)
        store.deal(id)
        if moment == "idle":
            cut()
        else:
            sa.event.listen(store._database._connections.engine, "commit", cut, once=True)
            with pytest.raises(sa.exc.OperationalError):
                store.apply(id, "order", revision=1)
        assert store.apply(id, "pass", revision=1).state == loads(store.export(id)) == PASSED


def test_a_move_reads_and_replays_only_new_lines_however_long_the_game(store, other, monkeypatch):
    state = Euchre(stick_the_dealer=False).new_game(seed=1)
    for _ in range(30 * 9):
        state = state.apply(state.legal_actions()[0])
    id = store.create(state)
    other.deal(id)
    counts, after = [], ReplayedLog.after
    monkeypatch.setattr(
        ReplayedLog, "after", lambda log, lines: counts.append(len(lines)) or after(log, lines)
    )
    assert store.apply(id, "pass").record.state == state.deal().apply("pass")
    assert counts == [1, 1]


def test_only_the_latest_unfinished_games_stay_in_memory():
    def held():
        gc.collect()
        logs = [each for each in gc.get_objects() if type(each) is ReplayedLog]
        return sorted(log.header.seed for log in logs if log.header.title == "Held")

    with GameStore("sqlite://", cache_size=2) as store:
        for id in "abc":
            store.create(Record(Euchre().new_game(seed=id), title="Held"), id=id)
            store.get("a")
        assert held() == ["a", "c"]
        store.apply("a", Forfeit(0))
        assert held() == ["c"]
        assert store.get("b").state.seed == "b"


def race_of_threads(store):
    id = store.create(DEALT)

    def send(_):
        try:
            return store.apply(id, "pass", revision=1).state.phase
        except IllegalActionError as error:
            return error.code

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(send, range(4))) == ["bidding", *["stale_step"] * 3]
        games = pool.map(lambda _: store.apply(id, "pass"), range(4))
        assert sorted(game.revision for game in games) == [3, 4, 5, 6]


def test_threads_share_a_store(store):
    race_of_threads(store)


IN_MEMORY = [
    "sqlite://",
    "sqlite:///:memory:",
    "sqlite:///file::memory:?uri=true",
    "sqlite:///file:games?mode=memory&uri=true",
    "sqlite:///file:games?mode=memory&cache=shared&uri=true",
]


@pytest.mark.parametrize("url", IN_MEMORY)
def test_a_store_in_memory_is_shared_by_threads_and_outlives_an_interrupt(
    url, tmp_path, monkeypatch
):
    def interrupt(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO trickengine_lines"):
            raise KeyboardInterrupt

    monkeypatch.chdir(tmp_path)
    with GameStore(url) as store:
        id = store.create(DEALT)
        engine = store._database._connections.engine
        sa.event.listen(engine, "after_cursor_execute", interrupt)
        with pytest.raises(KeyboardInterrupt):
            store.apply(id, "order")
        sa.event.remove(engine, "after_cursor_execute", interrupt)
        assert store.export(id) == dumps(DEALT)
        race_of_threads(store)
    with GameStore(url) as store:
        assert store.games() == ()
    assert not list(tmp_path.iterdir())


def test_each_store_in_memory_has_games_of_its_own():
    with GameStore("sqlite://") as one, GameStore("sqlite://") as another:
        one.create(START)
        assert another.games() == ()


def test_sqlite_needs_no_set_up_and_syncs_each_commit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with GameStore() as store:
        id = store.create(DEALT)
        with store._database._connections.engine.connect() as connection:
            assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 3
    with pytest.raises(TrickEngineError, match="closed"):
        store.get(id)
    odd = (tmp_path / "trickengine.db").rename(tmp_path / "50%20 #1.db")
    with GameStore(odd) as store:
        assert store.get(id).state == DEALT


@pytest.mark.parametrize("where", ["games.db", "password=hunter2", "x://a:hunter2@h:port", None])
def test_what_is_no_url_is_refused_without_being_repeated(where):
    with pytest.raises(TrickEngineError, match="database URL") as caught:
        GameStore(where)
    assert "hunter2" not in str(caught.value)


def test_without_sqlalchemy_all_of_records_imports_and_a_store_names_the_extra():
    code = "import sys; sys.modules['sqlalchemy'] = None; from trickengine.records import *; "
    done = subprocess.run([sys.executable, "-c", code + "GameStore()"], capture_output=True)
    assert b"with its extra 'sql'" in done.stderr.splitlines()[-1]


def test_an_app_with_tables_of_its_own_builds_the_log_a_line_at_a_time():
    record = Record(START, title="Friday")
    lines = [header_line(record), step_line(DEALT), step_line(PASSED)]
    assert json.loads(lines[2]) == {"seat": 0, "action": "pass"}
    assert "".join(lines) == dumps(Record(PASSED, title="Friday"))
    with pytest.raises(TrickEngineError, match="only its header"):
        step_line(START)
