"""A store's tables, and all its SQL. The tables are a promised format: see docs/store.md."""

import os
import time
from collections.abc import Sequence
from datetime import datetime, timezone
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError

from trickengine.engine.errors import RecordError, TrickEngineError, quote
from trickengine.records.files.text import MAX_LINE
from trickengine.records.live.connections import Connections, PostgresConnections
from trickengine.records.live.sqlite import sqlite_connections
from trickengine.records.live.stored_game import GameEntry, ReplayedLog

VERSION = 1

_SET_UP_TRIES = 20
# PostgreSQL takes a long pause within a transaction for a stalled writer.
_LINES_AT_ONCE = 1000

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
_deleted = sa.Table(
    "trickengine_deleted",
    _metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("next_revision", sa.BigInteger, nullable=False),
)


class Rows(NamedTuple):
    """Where a game stands, and the lines that were asked for.

    ``first`` is the revision of its header, and ``last`` the place of its last line.
    """

    first: int
    last: int
    checksum: int
    lines: list[str]


class Database:
    """The tables in one database, made if they are missing. Each method is one transaction."""

    def __init__(self, where: object) -> None:
        self._connections = _connections_to(where)
        try:
            with self._connections.leaving_none_open():
                self._keeps_deleted = self._set_up()
        except BaseException:
            self.close()
            raise
        earlier = sa.select(_deleted.c.next_revision).where(_deleted.c.id == _games.c.id)
        first = earlier.scalar_subquery() if self._keeps_deleted else sa.literal(0)
        self._first = sa.func.coalesce(first, 0).label("first")
        # One statement sees one moment, so the checksum and the lines always belong together.
        is_new = sa.and_(_lines.c.game_id == _games.c.id, _lines.c.revision > sa.bindparam("after"))
        self._read = (
            sa.select(self._first, _games.c.revision, _games.c.checksum, _lines.c.line)
            .select_from(_games.outerjoin(_lines, is_new))
            .where(_games.c.id == sa.bindparam("id"))
            .order_by(_lines.c.revision)
        )
        self._advance = _games.update().where(
            _games.c.id == sa.bindparam("game_id"),
            _games.c.revision == sa.bindparam("old_row"),
            _games.c.checksum == sa.bindparam("old_checksum"),
            self._first == sa.bindparam("old_first"),
        )

    def read(self, id: str, after: int) -> Rows | None:
        """The lines of a game after a place, or ``None`` if there is no such game."""
        wanted = {"id": id, "after": after}
        rows = self._connections.read(lambda db: db.execute(self._read, wanted).all())
        lines = [row.line for row in rows if row.line is not None]
        return Rows(rows[0].first, rows[0].revision, rows[0].checksum, lines) if rows else None

    def insert(self, id: str, log: ReplayedLog, lines: Sequence[str]) -> int | None:
        """Add a game with all its lines, and give its first revision, unless the id is taken."""
        head = _head(log)
        game = {"id": id, "game": log.header.game, "created_at": head["updated_at"], **head}
        rows = [{"game_id": id, "revision": n, "line": line} for n, line in enumerate(lines)]

        def insert(db: sa.Connection) -> int:
            try:
                db.execute(_games.insert(), game)
            except IntegrityError:
                raise _TakenError from None
            for start in range(0, len(rows), _LINES_AT_ONCE):
                db.execute(_lines.insert(), rows[start : start + _LINES_AT_ONCE])
            return int(db.execute(sa.select(self._first).where(_games.c.id == id)).scalar_one())

        try:
            return self._connections.write(insert)
        except _TakenError:
            return None

    def append(self, id: str, old: ReplayedLog, new: ReplayedLog, line: str) -> bool:
        """Add a line, unless another writer has been first. The update decides who that is."""
        was = {"old_first": old.first, "old_row": old.row, "old_checksum": old.checksum}

        def append(db: sa.Connection) -> bool:
            if not db.execute(self._advance, {"game_id": id, **was, **_head(new)}).rowcount:
                return False
            db.execute(_lines.insert(), {"game_id": id, "revision": new.row, "line": line})
            return True

        return self._connections.write(append)

    def delete(self, id: str) -> bool:
        """Remove a game, if there is one, and note where its revisions ended."""
        if not self._keeps_deleted:
            raise RecordError(
                f"Deleting a game needs the table {_deleted.name}, which could not be made. "
                "Open the store once with the right to create tables."
            )
        its = _games.c.id == id

        def delete(db: sa.Connection) -> bool:
            # This keeps other writers out while the last revision is read.
            if not db.execute(_games.update().where(its).values(is_over=True)).rowcount:
                return False
            last = db.execute(sa.select(self._first + _games.c.revision).where(its)).scalar_one()
            db.execute(_deleted.delete().where(_deleted.c.id == id))
            db.execute(_deleted.insert(), {"id": id, "next_revision": last + 1})
            db.execute(_games.delete().where(its))
            # SQLite cascades only where a connection asks for it.
            db.execute(_lines.delete().where(_lines.c.game_id == id))
            return True

        return self._connections.write(delete)

    def entries(self, is_over: bool | None, limit: int | None, offset: int) -> list[GameEntry]:
        """Games from the oldest on."""
        query = sa.select(_games, self._first).order_by(_games.c.created_at, _games.c.id)
        if is_over is not None:
            query = query.where(_games.c.is_over == is_over)
        rows = self._connections.read(
            lambda db: db.execute(query.limit(limit).offset(offset)).all()
        )
        return [
            GameEntry(
                r.id,
                r.game,
                r.first + r.revision,
                r.is_over,
                _utc(r.created_at),
                _utc(r.updated_at),
            )
            for r in rows
        ]

    def close(self) -> None:
        """Close the connections, unless the engine is the app's."""
        self._connections.close()

    def _set_up(self) -> bool:
        """Make the tables that are missing, and tell whether that of deleted games is there."""
        tries = 0
        while True:
            version, keeps_deleted = self._connections.read(_found)
            if version is not None:
                _check_version(version)
                # Release 1.1's tables lack that one, and must open where nothing can be made.
                if keeps_deleted or tries == _SET_UP_TRIES:
                    return keeps_deleted
            try:
                self._connections.write(_make_tables)
            except DBAPIError:
                # Servers that start together may all try to make them.
                tries += 1
                if tries == _SET_UP_TRIES and version is None:
                    raise
                time.sleep(0.05)


class _TakenError(Exception):
    """There is a game with this id."""


def _connections_to(where: object) -> Connections:
    url = where.url if isinstance(where, sa.Engine) else _url(where)
    engine = where if isinstance(where, sa.Engine) else None
    kinds = {"sqlite": sqlite_connections, "postgresql": PostgresConnections}
    return kinds.get(url.get_backend_name(), Connections)(url, engine)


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


def _found(db: sa.Connection) -> tuple[object, bool]:
    """The version of the tables if they are there, and whether that of deleted games is."""
    inspector, schema = sa.inspect(db), db.schema_for_object(_version)
    if not inspector.has_table(_version.name, schema):
        return None, False
    version = db.scalar(sa.select(sa.func.max(_version.c.version)))
    return version, inspector.has_table(_deleted.name, schema)


def _make_tables(db: sa.Connection) -> None:
    _metadata.create_all(db)
    if _found(db)[0] is None:
        db.execute(_version.insert(), {"version": VERSION})


def _check_version(version: object) -> None:
    if version != VERSION:
        is_newer = isinstance(version, int) and version > VERSION
        raise RecordError(
            f"This store's tables have version {quote(version)}, but this release reads {VERSION}."
            + (" They are from a newer trickengine: upgrade to use them." if is_newer else "")
        )


def _head(log: ReplayedLog) -> dict[str, object]:
    """The columns of a game that each write sets."""
    return {
        "revision": log.row,
        "checksum": log.checksum,
        "is_over": log.state.is_over,
        "updated_at": datetime.now(timezone.utc),
    }


def _utc(moment: datetime) -> datetime:
    """SQLite forgets the zone, and PostgreSQL answers in its own."""
    if moment.tzinfo is None:
        return moment.replace(tzinfo=timezone.utc)
    return moment.astimezone(timezone.utc)
