"""A store's tables, and all its SQL. The tables are a promised format: see docs/store.md."""

import os
import time
import weakref
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from trickengine.engine.errors import RecordError, TrickEngineError, quote
from trickengine.records.files.text import MAX_LINE
from trickengine.records.live.stored_game import GameEntry, ReplayedLog

VERSION = 1

_SQLITE_PATIENCE = 30
_SET_UP_TRIES = 20

# The engines that stores have made.
_to_files: weakref.WeakSet[sa.Engine] = weakref.WeakSet()
_to_servers: weakref.WeakSet[sa.Engine] = weakref.WeakSet()

_metadata = sa.MetaData()
_version = sa.Table(
    "trickengine_version",
    _metadata,
    sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
)
_games = sa.Table(
    "trickengine_games",
    _metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("game", sa.String(255), nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("checksum", sa.BigInteger, nullable=False),
    sa.Column("is_over", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
    sa.Index("trickengine_games_by_age", "is_over", "created_at"),
)
_lines = sa.Table(
    "trickengine_lines",
    _metadata,
    sa.Column("game_id", sa.ForeignKey(_games.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("revision", sa.Integer, primary_key=True, autoincrement=False),
    # MySQL's plain TEXT is too short for a header with much metadata.
    sa.Column(
        "line", sa.Text().with_variant(sa.Text(MAX_LINE), "mysql", "mariadb"), nullable=False
    ),
)

# One statement sees one moment, so the checksum and the lines always belong together.
_is_new = sa.and_(_lines.c.game_id == _games.c.id, _lines.c.revision > sa.bindparam("after"))
_READ = (
    sa.select(_games.c.revision, _games.c.checksum, _lines.c.line)
    .select_from(_games.outerjoin(_lines, _is_new))
    .where(_games.c.id == sa.bindparam("id"))
    .order_by(_lines.c.revision)
)
_ADVANCE = _games.update().where(
    _games.c.id == sa.bindparam("game_id"),
    _games.c.revision == sa.bindparam("old_revision"),
    _games.c.checksum == sa.bindparam("old_checksum"),
)


class Rows(NamedTuple):
    """Where a game stands, and the lines that were asked for."""

    revision: int
    checksum: int
    lines: list[str]


class Database:
    """The tables in one database, made if they are missing. Each method is one transaction."""

    def __init__(self, where: object) -> None:
        self._is_ours = not isinstance(where, sa.Engine)
        engine = where if isinstance(where, sa.Engine) else _engine(_url(where))
        self._is_sqlite = engine.dialect.name == "sqlite"
        # Whatever an app has set: under autocommit a write could be torn, and at a stricter level
        # the loser of a race would get an error of the database's in place of a refusal.
        level = "SERIALIZABLE" if self._is_sqlite else "READ COMMITTED"
        self._engine = engine.execution_options(isolation_level=level)
        try:
            _check_version(self._set_up())
        except BaseException:
            self.close()
            raise

    def read(self, id: str, after: int) -> Rows | None:
        """The lines of a game after a revision, or ``None`` if there is no such game."""
        with self._engine.connect() as connection:
            rows = connection.execute(_READ, {"id": id, "after": after}).all()
        lines = [row.line for row in rows if row.line is not None]
        return Rows(rows[0].revision, rows[0].checksum, lines) if rows else None

    def insert(self, id: str, log: ReplayedLog, lines: Sequence[str]) -> bool:
        """Add a game with all its lines, unless the id is taken."""
        head = _head(log)
        game = {"id": id, "game": log.header.game, "created_at": head["updated_at"], **head}
        rows = [{"game_id": id, "revision": n, "line": line} for n, line in enumerate(lines)]
        with self._engine.connect() as connection:
            try:
                connection.execute(_games.insert(), game)
            except IntegrityError:
                return False
            connection.execute(_lines.insert(), rows)
            connection.commit()
        return True

    def append(self, id: str, old: ReplayedLog, new: ReplayedLog, line: str) -> bool:
        """Add a line, unless another writer has been first. The update decides who that is."""
        expected = {"game_id": id, "old_revision": old.revision, "old_checksum": old.checksum}
        with self._engine.connect() as connection:
            if not connection.execute(_ADVANCE, {**expected, **_head(new)}).rowcount:
                return False
            row = {"game_id": id, "revision": new.revision, "line": line}
            connection.execute(_lines.insert(), row)
            connection.commit()
        return True

    def delete(self, id: str) -> bool:
        """Remove a game, if there is one."""
        with self._engine.connect() as connection:
            found = connection.execute(_games.delete().where(_games.c.id == id)).rowcount
            # SQLite cascades only where a connection asks for it.
            connection.execute(_lines.delete().where(_lines.c.game_id == id))
            connection.commit()
        return bool(found)

    def entries(self, is_over: bool | None, limit: int | None, offset: int) -> list[GameEntry]:
        """Games from the oldest on."""
        query = _games.select().order_by(_games.c.created_at, _games.c.id)
        if is_over is not None:
            query = query.where(_games.c.is_over == is_over)
        with self._engine.connect() as connection:
            rows = connection.execute(query.limit(limit).offset(offset)).all()
        return [
            GameEntry(r.id, r.game, r.revision, r.is_over, _utc(r.created_at), _utc(r.updated_at))
            for r in rows
        ]

    def close(self) -> None:
        """Close the connections, unless the engine is the app's."""
        if self._is_ours:
            self._engine.dispose()

    def _set_up(self) -> object:
        """The version of the tables. Servers that start together may all try to make them."""
        with self._engine.connect() as connection:
            for _ in range(_SET_UP_TRIES - 1):
                try:
                    return self._find_or_make_tables(connection)
                except DBAPIError:
                    connection.rollback()
                    time.sleep(0.05)
            return self._find_or_make_tables(connection)

    def _find_or_make_tables(self, connection: sa.Connection) -> object:
        if sa.inspect(connection).has_table(_version.name):
            version = connection.scalar(sa.select(sa.func.max(_version.c.version)))
            if version is not None:
                return version
        if self._is_ours and self._is_sqlite:
            # The file keeps this. Readers then never wait, and a commit is a single sync.
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
        _metadata.create_all(connection)
        connection.execute(_version.insert(), {"version": VERSION})
        connection.commit()
        return VERSION


def _check_version(version: object) -> None:
    if version != VERSION:
        is_newer = isinstance(version, int) and version > VERSION
        raise RecordError(
            f"This store's tables have version {quote(version)}, but this release reads {VERSION}."
            + (" They are from a newer trickengine: upgrade to use them." if is_newer else "")
        )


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


def _engine(url: sa.URL) -> sa.Engine:
    # The parameters are lines of a log, which would put every hand in an error's message.
    if url.get_backend_name() != "sqlite":
        engine = sa.create_engine(url, hide_parameters=True, pool_pre_ping=True)
        _to_servers.add(engine)
        return engine
    # A database in memory lives in its connection, so threads take turns with a single one.
    in_memory = url.database in (None, "", ":memory:")
    engine = sa.create_engine(
        url,
        hide_parameters=True,
        poolclass=sa.QueuePool,
        pool_size=1 if in_memory else 5,
        max_overflow=0 if in_memory else -1,
        connect_args={
            "check_same_thread": False,
            **({} if "timeout" in url.query else {"timeout": _SQLITE_PATIENCE}),
        },
    )
    sa.event.listen(engine, "connect", _sync_every_commit)
    if not in_memory:
        _to_files.add(engine)
    return engine


def _sync_every_commit(connection: Any, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")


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


def _head(log: ReplayedLog) -> dict[str, object]:
    """The columns of a game that each write sets."""
    return {
        "revision": log.revision,
        "checksum": log.checksum,
        "is_over": log.state.is_over,
        "updated_at": datetime.now(timezone.utc),
    }


def _utc(moment: datetime) -> datetime:
    """SQLite forgets the zone, and PostgreSQL answers in its own."""
    if moment.tzinfo is None:
        return moment.replace(tzinfo=timezone.utc)
    return moment.astimezone(timezone.utc)
