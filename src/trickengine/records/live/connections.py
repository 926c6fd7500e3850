"""A store's connections, and the transactions that hold whatever an app's engine is set to.

A transaction is set up in SQL. Changing the driver's settings instead would outlast it, and so
change how the app's own statements run on that connection.
"""

import contextlib
import os
import secrets
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from urllib.request import url2pathname

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, StatementError

from trickengine.engine.errors import RecordError, TrickEngineError, printable
from trickengine.records.files import disk

T = TypeVar("T")
Work = Callable[[sa.Connection], T]

# All in seconds. PostgreSQL cuts a stalled writer off before those who wait for it give up.
_SQLITE_PATIENCE = 30
_POSTGRES_PATIENCE = 10.0
_LONGEST_STALL = 5.0
_LONGEST_PAUSE = 0.25
# PostgreSQL's codes for a lock that is held, a serialization failure and a deadlock.
_WORTH_ANOTHER_TRY = ("55P03", "40001", "40P01")

# Connections that share a database in memory fail, rather than wait, when it is in use.
_IN_MEMORY = threading.RLock()
_to_files: weakref.WeakSet[sa.Engine] = weakref.WeakSet()
_to_servers: weakref.WeakSet[sa.Engine] = weakref.WeakSet()


def connections_to(where: object) -> "Connections":
    """The connections to a URL or a path, or those of an app's engine."""
    url = where.url if isinstance(where, sa.Engine) else _url(where)
    engine = where if isinstance(where, sa.Engine) else None
    if url.get_backend_name() == "sqlite":
        path = _file_of(url)
        return _Memory(url, engine) if path is None else _File(url, engine, path)
    return (_Postgres if url.get_backend_name() == "postgresql" else Connections)(url, engine)


class Connections:
    """The connections to any database."""

    def __init__(self, url: sa.URL, engine: sa.Engine | None) -> None:
        self._is_ours = engine is None
        self._closes_each = False
        self.engine = engine or self._new_engine(url)
        self._mind_forks()

    def read(self, work: Work[T]) -> T:
        """What some queries give."""
        return self._run(work)

    def write(self, work: Work[T]) -> T:
        """Do some work in one transaction, and return once that is committed."""

        def whole(db: sa.Connection) -> T:
            with self._transaction(db):
                return work(db)

        return self._run(whole)

    @contextlib.contextmanager
    def leaving_none_open(self) -> Iterator[None]:
        """Close the connections that are used meanwhile, as not every server tells of a fork."""
        self._closes_each = isinstance(self.engine.pool, sa.QueuePool)
        try:
            yield
        finally:
            self._closes_each = False

    def close(self) -> None:
        """Close the connections, unless the engine is the app's."""
        if self._is_ours:
            self.engine.dispose()

    def _new_engine(self, url: sa.URL) -> sa.Engine:
        return sa.create_engine(url, hide_parameters=True, pool_pre_ping=True)

    def _mind_forks(self) -> None:
        _to_servers.add(self.engine)

    def _run(self, work: Work[T]) -> T:
        try:
            with self.engine.connect() as db:
                if self._closes_each:
                    db.detach()
                return work(db)
        except StatementError as error:
            # They are lines of a log, which would put every hand in the message.
            error.hide_parameters = True
            raise

    @contextlib.contextmanager
    def _transaction(self, db: sa.Connection) -> Iterator[None]:
        with db.execution_options(isolation_level="READ COMMITTED").begin():
            yield


@contextlib.contextmanager
def _in_sql(db: sa.Connection, begin: str) -> Iterator[None]:
    """A transaction on a driver that is set to make none."""
    try:
        db.exec_driver_sql(begin)
        yield
        db.exec_driver_sql("COMMIT")
    except BaseException:
        # The database may have rolled back by itself, or the connection be lost.
        with contextlib.suppress(sa.exc.SQLAlchemyError):
            db.exec_driver_sql("ROLLBACK")
        raise


def _driver(db: sa.Connection) -> Any:
    return db.connection.dbapi_connection


class _Postgres(Connections):
    """A writer waits for another outside the pool, which so stays free for the other games."""

    def _run(self, work: Work[T]) -> T:
        deadline, pause = time.monotonic() + _POSTGRES_PATIENCE, 0.005
        while True:
            try:
                return super()._run(work)
            except DBAPIError as error:
                # These are the names of psycopg 3 and 2. Other drivers put the code in the message.
                code = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "pgcode", None)
                is_passing = any(each in (code or str(error.orig)) for each in _WORTH_ANOTHER_TRY)
                if not is_passing or time.monotonic() > deadline:
                    raise
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    @contextlib.contextmanager
    def _transaction(self, db: sa.Connection) -> Iterator[None]:
        is_autocommit = getattr(_driver(db), "autocommit", False)
        with db.begin(), _in_sql(db, "BEGIN") if is_autocommit else contextlib.nullcontext():
            db.exec_driver_sql(
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '20ms'; "
                f"SET LOCAL idle_in_transaction_session_timeout = '{_LONGEST_STALL}s'"
            )
            yield


class _Sqlite(Connections):
    def _new_engine(self, url: sa.URL) -> sa.Engine:
        patience = {} if "timeout" in url.query else {"timeout": _SQLITE_PATIENCE}
        return sa.create_engine(
            url,
            hide_parameters=True,
            poolclass=sa.QueuePool,
            max_overflow=-1,
            connect_args={"check_same_thread": False, **patience},
        )

    @contextlib.contextmanager
    def _transaction(self, db: sa.Connection) -> Iterator[None]:
        with db.begin():
            is_begun = _driver(db).in_transaction
            with contextlib.nullcontext() if is_begun else _in_sql(db, "BEGIN IMMEDIATE"):
                yield


class _File(_Sqlite):
    """An SQLite file. A move that went anywhere but to the file at its path would be lost."""

    def __init__(self, url: sa.URL, engine: sa.Engine | None, path: Path) -> None:
        if url.query.get("mode", "rwc") == "rwc" and not path.exists():
            # SQLite would let all users read it. It reports any failure in its own way.
            with contextlib.suppress(OSError):
                disk.create(disk.real_path(path), b"")
        self._path = path
        self._identity = self._found_at_path()
        super().__init__(url, engine)

    def write(self, work: Work[T]) -> T:
        self._check_in_place()
        outcome = super().write(work)
        self._check_in_place()
        return outcome

    def _new_engine(self, url: sa.URL) -> sa.Engine:
        engine = super()._new_engine(url)
        # Connecting would make an empty file where the store was.
        sa.event.listen(engine, "do_connect", lambda *_: self._check_in_place())
        sa.event.listen(engine, "connect", _commit_to_the_file)
        return engine

    def _mind_forks(self) -> None:
        if isinstance(self.engine.pool, sa.QueuePool):
            _to_files.add(self.engine)

    def _found_at_path(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino

    def _check_in_place(self) -> None:
        if self._found_at_path() != self._identity:
            raise RecordError(
                f"Another program has moved, replaced or removed {printable(self._path.name)}. "
                "Close the store, and open the file again."
            )


def _commit_to_the_file(connection: Any, _record: object) -> None:
    """In WAL mode, as release 1.1 left its files, the latest moves are in a second file."""
    import sqlite3

    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")
    # The mode cannot change while another program has the file open. Until then each
    # commit is copied to the file at once.
    connection.execute("PRAGMA wal_autocheckpoint = 1").close()
    with contextlib.suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = DELETE").close()


class _Memory(_Sqlite):
    """An SQLite database in memory, which lasts as long as some connection to it does."""

    def __init__(self, url: sa.URL, engine: sa.Engine | None) -> None:
        super().__init__(url, engine)
        self._held = contextlib.ExitStack()
        if self._is_ours:
            # SQLAlchemy closes the connection that an interrupt finds in use.
            with _IN_MEMORY:
                self._held.enter_context(self.engine.connect())

    @contextlib.contextmanager
    def leaving_none_open(self) -> Iterator[None]:
        """The tables would go with the connection."""
        yield

    def close(self) -> None:
        self._held.close()
        super().close()

    def _new_engine(self, url: sa.URL) -> sa.Engine:
        if url.query.get("cache") != "shared" and url.query.get("vfs") != "memdb":
            shared = {"uri": "true", "mode": "memory", "cache": "shared"}
            url = url.set(database=f"file:{secrets.token_hex(16)}").update_query_dict(shared)
        return super()._new_engine(url)

    def _mind_forks(self) -> None:
        """A child gets a copy of the database."""

    def _run(self, work: Work[T]) -> T:
        try:
            with _IN_MEMORY:
                return super()._run(work)
        except DBAPIError as error:
            if self._is_ours or "no such table" not in str(error.orig):
                raise
            raise RecordError(
                "The store's tables are gone, as an engine's database in memory belongs to one "
                "connection. Give the store the URL 'sqlite://' in place of the engine."
            ) from error


def _url(where: object) -> sa.URL:
    if isinstance(where, os.PathLike):
        return sa.URL.create("sqlite", database=os.path.abspath(where))
    try:
        if isinstance(where, (str, sa.URL)):
            return sa.make_url(where)
    except (ArgumentError, ValueError):
        pass
    # What was given is not repeated, as it may hold a password.
    raise TrickEngineError(
        "A store takes a database URL such as 'sqlite:///games.db', a Path, or an Engine."
    )


def _file_of(url: sa.URL) -> Path | None:
    """The file that an SQLite URL names, or ``None`` for a database that has none."""
    name = url.database or ""
    if name.startswith("file:") and sa.util.asbool(url.query.get("uri")):
        is_memory = url.query.get("mode") == "memory" or url.query.get("vfs") == "memdb"
        name = "" if is_memory else url2pathname(urlsplit(name).path)
    return None if name in ("", ":memory:") else Path(name).absolute()


def _before_fork() -> None:
    """A child that so much as closes an SQLite connection of its parent's can damage the file."""
    for engine in list(_to_files):
        engine.dispose()


def _after_fork() -> None:
    """The child leaves the parent's sockets to it, and opens its own."""
    for engine in list(_to_servers):
        engine.dispose(close=False)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork, after_in_child=_after_fork)
