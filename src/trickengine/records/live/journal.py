"""A live game on disk."""

import codecs
import contextlib
import io
import logging
import os
import threading
import zlib
from pathlib import Path
from typing import Any, Generic, NamedTuple, cast, overload

from typing_extensions import Self, TypeVar

from trickengine.engine.errors import RecordError, TrickEngineError, printable, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.game.rules import A, E, F, Rules
from trickengine.engine.match.state import State
from trickengine.engine.values.rulings import Ruling
from trickengine.records.files import disk
from trickengine.records.files.disk import FilePath
from trickengine.records.files.text import check_size, decode
from trickengine.records.live.requests import ANY, check_step, checked_count
from trickengine.records.log.game import dumps, is_torn, read_log, replay_log, step_line
from trickengine.records.log.lines import NoteLine, UndoLine, write_line
from trickengine.records.record import Record, as_record

S = TypeVar("S", bound=State, default=State)
T = TypeVar("T", bound=State)
R = TypeVar("R", bound=Rules)


class _Tip(NamedTuple):
    """All that is acknowledged. It is one value, so that an interrupt cannot change half of it."""

    state: State
    size: int
    checksum: int


class Journal(Generic[S]):
    """A log that grows with its game. What a method has returned survives a crash.

    Get one from ``create`` or ``open``, and close it or use it in a ``with``. Until then it is
    the file's only writer: a second journal or a ``save`` raises ``RecordError``. Threads may share
    it, but a forked process cannot write to it. If a write fails, the ``OSError`` is raised,
    nothing has changed, and it can be tried again.
    """

    repaired: str | None
    """What ``open`` had to repair, in a sentence, or ``None``. It is also logged as a warning."""

    def __init__(
        self, _path: FilePath, _state: State, _data: bytes, _held: contextlib.ExitStack
    ) -> None:
        # Links are left unresolved, as it is by this name that the game will be looked for.
        self._path = Path(_path).absolute()
        self._file = _held.enter_context(io.FileIO(self._path, "r+"))
        self._tip = _Tip(_state, len(_data), zlib.crc32(_data))
        self._process = os.getpid()
        self._written_at: int | None = None
        self._is_dirty = False
        self._mutex = threading.RLock()
        self._held = _held.pop_all()
        self.repaired = None

    @overload
    @staticmethod
    def create(path: FilePath, state: T) -> "Journal[T]": ...
    @overload
    @staticmethod
    def create(path: FilePath, state: Record) -> "Journal": ...
    @staticmethod
    def create(path: FilePath, state: State | Record) -> "Journal[Any]":
        """Start a journal from a state or a record, in a file that only its owner may read.

        Raises ``FileExistsError`` if one is there.
        """
        data = dumps(state).encode()
        target = disk.real_path(path)
        with disk.blaming(path), contextlib.ExitStack() as held:
            disk.check_absent(target)
            held.enter_context(disk.locked(target))
            disk.create(target, data)
            return Journal(path, as_record(state).state, data, held)

    @overload
    @staticmethod
    def open(path: FilePath, game: None = None) -> "Journal": ...
    @overload
    @staticmethod
    def open(path: FilePath, game: type[Game[T]]) -> "Journal[T]": ...
    @staticmethod
    def open(path: FilePath, game: Any = None) -> "Journal[Any]":
        """Take up any log. Given the game's class, it is typed, and another game is refused.

        A torn last line is dropped, and ``repaired`` says so. Any other damage raises
        ``RecordError``, and the file is left as it was.
        """
        target = disk.real_path(path)
        with disk.blaming(path), contextlib.ExitStack() as held:
            if not target.is_file():
                target.stat()
                raise RecordError(f"{printable(target.name)} is no regular file, so no journal.")
            held.enter_context(disk.locked(target))
            found = disk.read_bytes(target)
            whole, is_cut = _whole_lines(found)
            state = replay_log(decode(whole), game).state
            _mend(target, found, whole)
            journal: Journal[Any] = Journal(path, state, whole, held)
        if is_cut:
            line = whole.count(b"\n") + 1
            journal.repaired = f"Line {line} was torn, as by a crash, and has been dropped."
            logging.getLogger("trickengine").warning(
                "%s: %s", printable(os.fspath(path)), journal.repaired
            )
        return journal

    @property
    def state(self) -> S:
        """The game as it stands, in the file too."""
        return cast(S, self._tip.state)

    @property
    def record(self) -> Record:
        """The game with its players, notes and metadata, read afresh from the file."""
        return read_log(decode(self._read_back()))

    def apply(
        self: "Journal[State[R, A, E, F]]",
        action: A | Ruling | str,
        *,
        seat: int | None = ANY,
        step: int = ANY,
    ) -> "State[R, A, E, F]":
        """Apply an action as ``State.apply`` does, and return the new state once it is on disk.

        With ``step``, a stale request is refused as by ``check_step``. A refused action writes
        nothing.
        """
        with self._writing():
            before = self._tip.state
            if step is not ANY:
                check_step(before, step, seat=seat)
            after = before.apply(action, seat=seat)
            return self._append(step_line(after), after)

    def deal(self) -> S:
        """Apply the seed's next deal."""
        with self._writing():
            after = self._tip.state.deal()
            return self._append(step_line(after), after)

    def undo(self, count: int = 1) -> S:
        """Take back this many actions, all or none, with any notes on them."""
        with self._writing():
            state = self._tip.state
            number = checked_count(state, count)
            for _ in range(number):
                state = cast(State, state.previous)
            return self._append(write_line(UndoLine(number)), state)

    def take_back(self, seat: int | None, *, step: int = ANY) -> S:
        """Undo a seat's last action in this hand and all since, as ``State.take_back`` does.

        With ``step``, it is refused with the code ``stale_step`` if anything has happened since.
        """
        with self._writing():
            state = self._tip.state
            if step is not ANY:
                check_step(state, step)
            return self.undo(state.step - state.take_back(seat).step)

    def note(self, text: str) -> None:
        """Write a note on the latest action."""
        given: object = text
        if not isinstance(given, str):
            raise TrickEngineError(f"A note is text, not {quote(text)}.")
        with self._writing():
            self._append(write_line(NoteLine(text)), self._tip.state)

    def close(self) -> None:
        """Let go of the file. ``state`` can still be read, and closing again does nothing."""
        if os.getpid() != self._process:
            self._held.close()
            return
        with self._mutex, self._held:
            if self._is_dirty and not self._file.closed:
                self._roll_back()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        status = "closed" if self._file.closed else "open"
        return f"<{status} journal {self._path.name!r}, at step {self._tip.state.step}>"

    def _writing(self) -> contextlib.AbstractContextManager[object]:
        # A fork copies the mutex as it stands, perhaps held, so this is checked before taking it.
        if os.getpid() != self._process:
            raise RecordError(
                f"{printable(self._path.name)} was opened by another process, and only that one "
                "may write to it. Open a journal after a fork, not before."
            )
        return self._mutex

    def _append(self, line: str, state: State) -> S:
        if self._file.closed:
            raise TrickEngineError("The journal is closed.")
        data = line.encode()
        tip = _Tip(state, self._tip.size + len(data), zlib.crc32(data, self._tip.checksum))
        check_size(tip.size)
        with disk.blaming(self._path):
            if self._is_dirty:
                self._roll_back()
            self._check_untouched()
            try:
                self._is_dirty = True
                disk.write_at(self._file, self._tip.size, data)
                self._written_at = self._status().st_mtime_ns
                self._tip = tip
                self._is_dirty = False
            except BaseException:
                # If even this fails, it is tried again before the next write, and on closing.
                with contextlib.suppress(OSError):
                    self._roll_back()
                raise
        return cast(S, state)

    def _roll_back(self) -> None:
        disk.write_at(self._file, self._tip.size, b"", truncate=True)
        self._is_dirty = False

    def _check_untouched(self) -> None:
        """The lock binds only trickengine, so an editor may have been at the file."""
        status = self._status()
        if status.st_size != self._tip.size:
            raise self._meddled_with()
        if status.st_mtime_ns != self._written_at:
            self._read_back()

    def _status(self) -> os.stat_result:
        """The status of the open file, if the path still leads to it. Else a move would be lost."""
        status = os.fstat(self._file.fileno())
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            if os.path.samestat(status, self._path.stat()):
                return status
        raise self._meddled_with()

    def _read_back(self) -> bytes:
        """All that is acknowledged, as the path now holds it."""
        tip = self._tip
        data = disk.read_bytes(self._path)[: tip.size]
        if zlib.crc32(data) != tip.checksum:
            raise self._meddled_with()
        return data

    def _meddled_with(self) -> RecordError:
        return RecordError(
            f"Another program has changed, moved or removed {printable(self._path.name)}. "
            "Close the journal, and open the file again."
        )


def _whole_lines(data: bytes) -> tuple[bytes, bool]:
    """A log in a form that ASCII lines can be added to, and whether a torn line was left off."""
    if not data.removeprefix(codecs.BOM_UTF8).startswith(b"{"):
        data = decode(data).encode()
    end = data.rfind(b"\n") + 1
    header = data[: data.find(b"\n")].decode("utf-8-sig", "replace")
    if end and is_torn(data[end:].decode("latin-1"), header):
        return data[:end], True
    return data if end == len(data) else data + b"\n", False


def _mend(target: Path, found: bytes, whole: bytes) -> None:
    """Make the file hold the whole lines: in place where it can be, as a disk may be full."""
    kept = min(len(found), len(whole))
    if found[:kept] != whole[:kept]:
        disk.rewrite(target, whole)
    elif found != whole:
        with io.FileIO(target, "r+") as file:
            disk.write_at(file, kept, whole[kept:], truncate=True)
