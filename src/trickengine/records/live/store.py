"""Live games in a database."""

from __future__ import annotations

import contextlib
import os
import re
import secrets
import zlib
from collections import OrderedDict
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar, overload

from typing_extensions import Self

from trickengine.engine.errors import RecordError, TrickEngineError, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.game.registry import check_game_class
from trickengine.engine.match.state import State
from trickengine.engine.values.actions import Action
from trickengine.engine.values.numbers import whole_number
from trickengine.records.live.requests import ANY, check_fresh, checked_count
from trickengine.records.live.stored_game import (
    GameEntry,
    GameExistsError,
    GameNotFoundError,
    ReplayedLog,
    StoredGame,
)
from trickengine.records.log.game import dumps, step_line
from trickengine.records.log.lines import UndoLine, write_line
from trickengine.records.record import Record

if TYPE_CHECKING:
    from sqlalchemy import URL, Engine

    from trickengine.records.live.database import Rows

S = TypeVar("S", bound=State)

_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")


class GameStore:
    """Live games in a database, a row for each line of their logs. It needs the extra ``sql``.

    ``url`` is one of SQLAlchemy's, the ``Path`` of an SQLite file, or an ``Engine`` of your own.
    The store makes its tables if they are missing. Any number of threads, processes and servers
    may write at once. A write is committed before it returns, and a refused one changes nothing.

    The ``cache_size`` unfinished games that were used last stay in memory, so that only their new
    lines are read. A failure of the database is raised as SQLAlchemy raises it.
    """

    def __init__(
        self,
        url: str | os.PathLike[str] | URL | Engine = "sqlite:///trickengine.db",
        *,
        cache_size: int = 1000,
    ) -> None:
        if find_spec("sqlalchemy") is None:
            raise ModuleNotFoundError(
                "A GameStore needs SQLAlchemy: install trickengine with its extra 'sql'.",
                name="sqlalchemy",
            )
        from trickengine.records.live.database import Database

        self._cache_size = _count("cache_size", cache_size)
        # It needs no lock, as an entry never changes and is checked against the database on use.
        self._cache: OrderedDict[str, ReplayedLog] = OrderedDict()
        self._database = Database(url)
        self._is_closed = False

    def create(self, state: State | Record, *, id: str | None = None) -> str:
        """Add a game, from a state or a record, and return its id.

        The id is 32 random hex digits, unless you give one of up to 64 ASCII letters, digits, ``-``
        and ``_``. If that is taken, ``GameExistsError`` is raised. Under the id of a deleted game,
        the revisions go on from that game's, so that a request meant for it is stale.
        """
        self._check_open()
        id = secrets.token_hex(16) if id is None else id
        if not _is_id(id):
            raise TrickEngineError(
                f"An id is 1 to 64 ASCII letters, digits, '-' and '_', not {quote(id)}."
            )
        lines = dumps(state).splitlines()
        log = ReplayedLog.start(lines[0]).after(lines[1:])
        first = self._database.insert(id, log, lines)
        if first is None:
            error = GameExistsError(f"The store has a game {quote(id)} already.")
            error.details = {"id": id}
            raise error
        self._remember(id, log.starting_at(first))
        return id

    @overload
    def get(self, id: str, game: None = None) -> StoredGame: ...
    @overload
    def get(self, id: str, game: type[Game[S]]) -> StoredGame[S]: ...
    def get(self, id: str, game: Any = None) -> StoredGame[Any]:
        """A game as it now stands. Given the game's class, it is typed, and another is refused.

        Every method that takes an id raises ``GameNotFoundError`` for one that has no game.
        """
        check_game_class(game)
        log = self._load(id)
        if game is not None and type(log.state.rules) is not game:
            raise RecordError(f"This is a game of {log.header.game}, not of {game.__name__}.")
        return StoredGame(id, log)

    def apply(
        self, id: str, action: Action | str, *, seat: int | None = ANY, revision: int = ANY
    ) -> StoredGame:
        """Apply an action or a ruling as ``State.apply`` does.

        With ``revision``, here and in the other writes, a stale request is refused with the code
        ``stale_step``. As in ``check_step``, seats that choose at once leave each other's fresh.
        """
        return self._write(
            id, lambda state: step_line(state.apply(action, seat=seat)), revision, seat
        )

    def deal(self, id: str, *, revision: int = ANY) -> StoredGame:
        """Apply the seed's next deal."""
        return self._write(id, lambda state: step_line(state.deal()), revision)

    def undo(self, id: str, count: int = 1, *, revision: int = ANY) -> StoredGame:
        """Take back this many actions, all or none."""
        return self._write(id, lambda state: _undo_line(checked_count(state, count)), revision)

    def take_back(self, id: str, seat: int | None, *, revision: int = ANY) -> StoredGame:
        """Undo a seat's last action in this hand and all since, as ``State.take_back`` does."""
        return self._write(
            id, lambda state: _undo_line(state.step - state.take_back(seat).step), revision
        )

    def games(
        self, *, is_over: bool | None = None, limit: int | None = None, offset: int = 0
    ) -> tuple[GameEntry, ...]:
        """List the games from the oldest on, or only those that are over or are not."""
        self._check_open()
        if is_over is not None and not isinstance(is_over, bool):
            raise TrickEngineError(f"is_over must be True, False or None, not {quote(is_over)}.")
        most = None if limit is None else _count("limit", limit)
        return tuple(self._database.entries(is_over, most, _count("offset", offset)))

    def export(self, id: str) -> str:
        """A game's log as it was written, undos included. It holds every secret.

        Nothing is checked, so a game that is damaged or no longer installed can be had too.
        """
        return "".join(f"{line}\n" for line in self._read(id, after=-1).lines)

    def delete(self, id: str) -> None:
        """Remove a game for good."""
        self._check_open()
        if not (_is_id(id) and self._database.delete(id)):
            raise _not_found(id)
        self._cache.pop(id, None)

    def close(self) -> None:
        """Close the connections, unless the engine is yours. Closing again does nothing."""
        self._is_closed = True
        self._cache.clear()
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _write(
        self, id: str, line_for: Callable[[State], str], revision: object, seat: object = ANY
    ) -> StoredGame:
        # The loser of a race is judged again, by the game as the winner left it.
        while True:
            old = self._load(id)
            if revision is not ANY:
                now, oldest = old.revision, old.actions_since
                check_fresh(old.state, seat, "revision", given=revision, now=now, oldest=oldest)
            line = line_for(old.state).removesuffix("\n")
            new = old.after([line])
            if self._database.append(id, old, new, line):
                self._remember(id, new)
                return StoredGame(id, new)

    def _load(self, id: str) -> ReplayedLog:
        log = self._caught_up(id) or self._replayed(id)
        self._remember(id, log)
        return log

    def _caught_up(self, id: str) -> ReplayedLog | None:
        """The game in memory with its new lines, unless the database now tells another story."""
        known = self._cache.get(id) if _is_id(id) else None
        if known is None:
            return None
        rows = self._read(id, after=known.row)
        found = known.first, known.row + len(rows.lines), known.checksum_after(rows.lines)
        return known.after(rows.lines) if found == (rows.first, rows.last, rows.checksum) else None

    def _replayed(self, id: str) -> ReplayedLog:
        rows = self._read(id, after=-1)
        checksum = zlib.crc32("".join(f"{line}\n" for line in rows.lines).encode())
        if not rows.lines or (len(rows.lines) - 1, checksum) != (rows.last, rows.checksum):
            raise RecordError(
                f"Game {quote(id)} is damaged: its rows are not those that were written. "
                "The store's export gives what is there."
            )
        return ReplayedLog.start(rows.lines[0]).starting_at(rows.first).after(rows.lines[1:])

    def _read(self, id: str, after: int) -> Rows:
        self._check_open()
        rows = self._database.read(id, after) if _is_id(id) else None
        if rows is None:
            raise _not_found(id)
        return rows

    def _remember(self, id: str, log: ReplayedLog) -> None:
        if log.state.is_over:
            self._cache.pop(id, None)
            return
        self._cache[id] = log
        # Another thread may be evicting too.
        with contextlib.suppress(KeyError):
            self._cache.move_to_end(id)
            while len(self._cache) > self._cache_size:
                self._cache.popitem(last=False)

    def _check_open(self) -> None:
        if self._is_closed:
            raise TrickEngineError("The store is closed.")


def _undo_line(count: int) -> str:
    return write_line(UndoLine(count))


def _is_id(id: object) -> bool:
    return isinstance(id, str) and _ID.fullmatch(id) is not None


def _not_found(id: object) -> GameNotFoundError:
    error = GameNotFoundError(f"The store has no game {quote(id)}.")
    error.details = {"id": id if _is_id(id) else None}
    return error


def _count(name: str, value: object) -> int:
    number = whole_number(value)
    if number is None or not 0 <= number < 2**63:
        raise TrickEngineError(f"{name} must be a whole number from 0, not {quote(value)}.")
    return number
