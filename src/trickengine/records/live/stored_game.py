"""What a store hands out: a game at one revision, and an entry of its list."""

import zlib
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, cast

import attrs
from typing_extensions import TypeVar

from trickengine.engine.errors import TrickEngineError
from trickengine.engine.match.state import State, replayed
from trickengine.engine.old_pickles import with_defaults
from trickengine.records.files.text import check_size
from trickengine.records.log import replay as log_replay
from trickengine.records.log.game import dumps, record_of, replay_log
from trickengine.records.log.header import read_header
from trickengine.records.log.lines import Header
from trickengine.records.log.replay import LogReader
from trickengine.records.record import Record

S_co = TypeVar("S_co", bound=State, covariant=True, default=State)


class GameNotFoundError(TrickEngineError, LookupError):
    """An id under which a store has no game."""

    code = "game_not_found"


class GameExistsError(TrickEngineError):
    """An id under which a store has a game already."""

    code = "game_exists"


@attrs.frozen
class GameEntry:
    """A game in a store's list. ``game`` is its registered name, and the times are in UTC."""

    id: str
    game: str
    revision: int
    is_over: bool
    created_at: datetime
    updated_at: datetime


@attrs.frozen
class ReplayedLog:
    """What the lines of a log come to, in a form that later lines can be added to.

    The header has the revision ``first``. Each line after revision ``actions_since`` is an action.
    """

    header: Header
    replay: LogReader
    revision: int
    actions_since: int
    size: int
    checksum: int
    first: int = 0

    @staticmethod
    def start(header: str) -> "ReplayedLog":
        """A log of only its header."""
        data = f"{header}\n".encode()
        replay = replay_log(header, None)
        return ReplayedLog(read_header(header), replay, 0, 0, len(data), zlib.crc32(data))

    def starting_at(self, first: int) -> "ReplayedLog":
        """This log with its revisions counted from another number."""
        shift = first - self.first
        revision, actions_since = self.revision + shift, self.actions_since + shift
        return attrs.evolve(self, first=first, revision=revision, actions_since=actions_since)

    @property
    def row(self) -> int:
        """The place of the last line, the header's being 0."""
        return self.revision - self.first

    @property
    def state(self) -> State:
        """The game as it stands."""
        return self.replay.state

    def after(self, lines: Sequence[str]) -> "ReplayedLog":
        """This log with more lines, which come without their newlines."""
        if not lines:
            return self
        size, checksum = self.size + sum(map(len, lines)) + len(lines), self.checksum_after(lines)
        check_size(size)
        replay = LogReader(self.state)
        replay.notes.extend(self.replay.notes)
        replay.lines.extend(self.replay.lines)
        revision, actions_since = self.revision, self.actions_since
        for line in lines:
            step = replay.state.step
            revision += 1
            replay.read(line, 0, revision - self.first + 1)
            if replay.state.step != step + 1:
                actions_since = revision
        return ReplayedLog(self.header, replay, revision, actions_since, size, checksum, self.first)

    def checksum_after(self, lines: Sequence[str]) -> int:
        """The CRC-32 of this log with more lines."""
        return zlib.crc32("".join(f"{line}\n" for line in lines).encode(), self.checksum)


class StoredGame(Generic[S_co]):
    """A game as a store held it at one moment. It never changes."""

    def __init__(self, _id: str, _log: ReplayedLog) -> None:
        self._id = _id
        self._log = _log

    @property
    def id(self) -> str:
        """What the store knows the game by."""
        return self._id

    @property
    def revision(self) -> int:
        """A number that rises with every write, an undo included."""
        return self._log.revision

    @property
    def state(self) -> S_co:
        """The game as it stood."""
        return cast(S_co, self._log.state)

    @cached_property
    def record(self) -> Record:
        """The game with its players, notes and metadata."""
        return record_of(self._log.header, self._log.replay)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredGame) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        return f"<stored game {self._id!r}, at revision {self.revision}>"

    def __reduce__(self) -> tuple[object, ...]:
        log = self._log
        counts = (log.revision, log.actions_since, log.size, log.checksum, log.first)
        return load_stored_game, (self._id, dumps(self.record), counts)

    def _key(self) -> tuple[Any, ...]:
        return self._id, self._log.revision, self._log.checksum


def load_stored_game(id: str, text: str, counts: tuple[int, ...]) -> StoredGame:
    """A stored game from its pickle, which names this function. So it never moves or changes."""
    header = read_header(text.partition("\n")[0])
    return StoredGame(id, ReplayedLog(header, replay_log(text, None), *counts))


class _ReplayOf11:
    """A ``LogReader`` in a pickle of 1.1, whose state does not know its assumed cards."""

    def __setstate__(self, fields: Any) -> None:
        fields = fields[1] if isinstance(fields, tuple) else fields
        state, self.notes, self.lines = fields["state"], fields["notes"], fields["lines"]
        self.state = replayed(state.start, state.history, dict(fields["assumed"]))


# The pickles of 1.1 lack ``first``.
with_defaults(ReplayedLog)
vars(log_replay)["Replay"] = _ReplayOf11
