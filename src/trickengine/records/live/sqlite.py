"""A store's connections to SQLite, in a file or in memory."""

import contextlib
import functools
import os
import secrets
import stat
import threading
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import sqlalchemy as sa
from sqlalchemy.exc import DBAPIError

from trickengine.engine.errors import RecordError, printable
from trickengine.records.files import disk
from trickengine.records.live.connections import (
    LONGEST_PAUSE,
    Connections,
    T,
    Work,
    driver_of,
    in_sql,
)

_SECONDS_OF_PATIENCE = 30
# Connections that share a database in memory fail, rather than wait, when it is in use.
_IN_MEMORY = threading.RLock()
_to_files: weakref.WeakSet[sa.Engine] = weakref.WeakSet()


def sqlite_connections(url: sa.URL, engine: sa.Engine | None) -> Connections:
    """The connections to a URL, or those of an app's engine."""
    path = _file_named_by(url)
    # An engine may have been made in another working directory.
    is_sure = engine is None or (path is not None and path.is_absolute())
    if is_sure and path and not path.exists() and url.query.get("mode", "rwc") == "rwc":
        # SQLite would let all users read it, and reports any failure in its own way.
        with contextlib.suppress(OSError):
            disk.create(disk.real_path(path), b"")
    if engine is not None:
        path = _file_opened_by(engine)
    return _Memory(url, engine) if path is None else _File(url, engine, path.absolute())


class _Sqlite(Connections):
    _patience = 0.0

    def _new_engine(self, url: sa.URL) -> sa.Engine:
        self._patience = float(url.normalized_query.get("timeout", [_SECONDS_OF_PATIENCE])[-1])
        # SQLite's own waiting is deaf to signals.
        timeout = min(self._patience, LONGEST_PAUSE)
        return sa.create_engine(
            url,
            hide_parameters=True,
            poolclass=sa.QueuePool,
            max_overflow=-1,
            connect_args={"check_same_thread": False, "timeout": timeout, "factory": _tidy_class()},
        )

    def _patience_for(self, error: object) -> float:
        return self._patience * ("is locked" in str(error))

    @contextlib.contextmanager
    def _transaction(self, db: sa.Connection) -> Iterator[None]:
        with db.begin():
            is_begun = driver_of(db).in_transaction
            with contextlib.nullcontext() if is_begun else in_sql(db, "BEGIN IMMEDIATE"):
                yield


@functools.cache
def _tidy_class() -> type:
    """SQLite's module is imported only here, as a Python may lack it."""
    import sqlite3

    class TidyConnection(sqlite3.Connection):
        """It closes its cursors. One that an interrupt left half read would keep a lock."""

        def __init__(self, *arguments: Any, **named: Any) -> None:
            super().__init__(*arguments, **named)
            self._cursors: weakref.WeakSet[sqlite3.Cursor] = weakref.WeakSet()

        def cursor(self, *arguments: Any) -> Any:
            cursor = super().cursor(*arguments)
            self._cursors.add(cursor)
            return cursor

        def rollback(self) -> None:
            self._close_cursors()
            super().rollback()

        def close(self) -> None:
            self._close_cursors()
            super().close()

        def _close_cursors(self) -> None:
            while self._cursors:
                self._cursors.pop().close()

    return TidyConnection


class _File(_Sqlite):
    """An SQLite file. A move that went anywhere but to the file at its path would be lost."""

    def __init__(self, url: sa.URL, engine: sa.Engine | None, path: Path) -> None:
        self._path = path
        self._identity = self._found_at_path()
        super().__init__(url, engine)

    def write(self, work: Work[T]) -> T:
        self._check_in_place()
        outcome = super().write(work)
        self._check_in_place()
        return outcome

    def _new_engine(self, url: sa.URL) -> sa.Engine:
        if sa.util.asbool(url.query.get("uri")):
            # The working directory may change before the next connection.
            url = url.set(database=self._path.as_uri())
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

    def _try(self, work: Work[T]) -> T:
        try:
            with _IN_MEMORY:
                return super()._try(work)
        except DBAPIError as error:
            if self._is_ours or "no such table" not in str(error.orig):
                raise
            raise RecordError(
                "The store's tables are gone, as an engine's database in memory belongs to one "
                "connection. Give the store the URL 'sqlite://' in place of the engine."
            ) from error


def _file_named_by(url: sa.URL) -> Path | None:
    """The file that an SQLite URL names, or ``None`` for a database that has none."""
    name = url.database or ""
    if name.startswith("file:") and sa.util.asbool(url.query.get("uri")):
        is_memory = url.query.get("mode") == "memory" or url.query.get("vfs") == "memdb"
        name = "" if is_memory else url2pathname(urlsplit(name).path)
    return None if name in ("", ":memory:") else Path(name)


def _file_opened_by(engine: sa.Engine) -> Path | None:
    """The file of an app's engine, which its URL need not tell. A new one is made private."""
    with engine.connect() as db:
        name = db.exec_driver_sql("PRAGMA database_list").all()[0].file
        if not name:
            return None
        if isinstance(engine.pool, sa.QueuePool):
            db.detach()
    path = Path(name)
    with contextlib.suppress(OSError):
        if not path.stat().st_size and path.stat().st_mode & stat.S_IROTH:
            path.chmod(0o600)
    return path


def _before_fork() -> None:
    """A child that so much as closes an SQLite connection of its parent's can damage the file."""
    for engine in list(_to_files):
        engine.dispose()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before_fork)
