"""Reading files within the size limit, and writing them so that a failure loses nothing."""

import contextlib
import errno
import io
import itertools
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, TypeVar

from trickengine.engine.errors import RecordError, printable
from trickengine.records.files.streams import joined
from trickengine.records.files.text import check_size

FilePath = str | os.PathLike[str]
T = TypeVar("T")

_CHUNK = 1 << 20
# The seconds between tries at replacing a file that is being read: about two in all.
_PAUSES = (0.001, 0.003, 0.01, *[0.02] * 100)
# The seconds to wait for a lock: enough for another save to finish, and too few to notice.
_PATIENCE = 0.2
_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL)
_HELD: set[Path] = set()


def read_bytes(path: FilePath) -> bytes:
    """The content of a file. One past the size limit is refused unread."""
    with open(os.fspath(path), "rb") as file:
        check_size(os.fstat(file.fileno()).st_size)
        return read_stream(file)


def read_stream(stream: BinaryIO) -> bytes:
    """The content of a stream, which is given up at the size limit, as it may never end."""
    return joined(iter(lambda: stream.read(_CHUNK), b""))


def write_atomically(
    path: FilePath,
    content: str | bytes,
    *,
    is_secret: bool = False,
    keep_if: Callable[[bytes], bool] | None = None,
) -> Path | None:
    """Replace a file in one step, keeping its mode and any symbolic link to it. Text is UTF-8.

    A new file that ``is_secret`` is for its owner alone. If ``keep_if`` is true of the old content,
    that is first copied to a backup, whose path is returned. Raises ``RecordError`` while a journal
    has the file open.
    """
    data = content.encode("utf-8") if isinstance(content, str) else content
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must be written to, not replaced. A folder gets its usual error.
        Path(path).write_bytes(data)
        return None

    def replace() -> Path | None:
        with locked(target):
            old = target.read_bytes() if keep_if and target.exists() else b""
            is_kept = keep_if and old not in (b"", data) and keep_if(old)
            backup = _back_up(target, old) if is_kept else None
            _rename(draft, target)
        return backup

    with blaming(path):
        target = real_path(path)
        with _staged(target, data, is_secret=is_secret) as draft:
            # The lock is let go between tries, or another save would take it for a journal's.
            backup = _despite_readers(replace)
        _sync_folder(target)
    return backup


def locked(target: Path) -> contextlib.AbstractContextManager[None]:
    """Be a file's only writer. The lock ends with its process."""
    return (_locked_in_memory if sys.platform == "emscripten" else _locked_by_marker)(target)


def _taken(target: Path) -> RecordError:
    return RecordError(
        f"{printable(target.name)} is open in a journal, which must be its only writer."
    )


@contextlib.contextmanager
def _locked_in_memory(target: Path) -> Iterator[None]:
    """Under Pyodide every file lock succeeds, but there is only one process, with one thread."""
    if target in _HELD:
        raise _taken(target)
    _HELD.add(target)
    try:
        yield
    finally:
        _HELD.remove(target)


@contextlib.contextmanager
def _locked_by_marker(target: Path) -> Iterator[None]:
    import filelock

    # filelock would make a missing folder, and so hide a misspelt path.
    target.parent.stat()
    marker = target.with_name(f".{_short_name(target)}.lock")
    # Whoever takes over from a killed writer has to open its marker for writing.
    lock = filelock.FileLock(marker, mode=0o666, thread_local=False)
    try:
        held = lock.acquire(timeout=_PATIENCE, poll_interval=0.004)
    except filelock.Timeout:
        raise _taken(target) from None
    except PermissionError as error:
        if not os.path.lexists(marker):
            raise
        advice = f"Delete {printable(marker.name)} if no program has the game open"
        cause = f"The lock file belongs to another user. {advice}"
        raise PermissionError(error.errno, cause) from error
    with held:
        try:
            yield
        finally:
            # Whoever was waiting on this marker sees that it is gone, and makes a new one. A forked
            # child does not hold its parent's lock, and on Windows filelock removes the marker.
            if lock.is_locked and sys.platform != "win32":
                with contextlib.suppress(OSError):
                    marker.unlink()


def _short_name(target: Path) -> str:
    """A file's name, cut to leave room for a suffix, as a name has at most 255 bytes."""
    return os.fsdecode(os.fsencode(target.name)[:240])


def rewrite(target: Path, data: bytes) -> None:
    """Replace, in one step, a file whose lock the caller holds."""
    with _staged(target, data, is_secret=True) as draft:
        _despite_readers(lambda: _rename(draft, target))
    _sync_folder(target)


def create(target: Path, data: bytes, *, like: Path | None = None) -> None:
    """Make a new file appear whole, for its owner alone or else with the mode of ``like``.

    Raises ``FileExistsError`` rather than overwrite.
    """
    with _staged(like or target, data, is_secret=True) as draft:
        try:
            os.link(draft, target)
        except (OSError, AttributeError):
            # Unlike a rename, a link never overwrites, but Pyodide and some file systems have none.
            check_absent(target)
            os.replace(draft, target)
    _sync_folder(target)


def _back_up(target: Path, data: bytes) -> Path:
    """The first of ``NAME.1.bak``, ``NAME.2.bak`` and so on to hold the data, made if need be."""
    for number in itertools.count(1):
        backup = target.with_name(f"{_short_name(target)}.{number}.bak")
        if not os.path.lexists(backup):
            create(backup, data, like=target)
            break
        with contextlib.suppress(OSError):
            # A link may lead to the very file that is about to be replaced.
            if stat.S_ISREG(backup.lstat().st_mode) and backup.read_bytes() == data:
                break
    return backup


class _BusyError(PermissionError):
    """A rename was refused, as Windows and its network shares do while anyone reads the file."""


def _rename(draft: Path, target: Path) -> None:
    try:
        os.replace(draft, target)
    except PermissionError as error:
        raise _BusyError(*error.args) from error


def _despite_readers(replace: Callable[[], T]) -> T:
    for pause in _PAUSES:
        with contextlib.suppress(_BusyError):
            return replace()
        time.sleep(pause)
    return replace()


def check_absent(target: Path) -> None:
    """Raise ``FileExistsError`` if anything has this name."""
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))


def write_at(file: io.FileIO, position: int, data: bytes, *, truncate: bool = False) -> None:
    """Write all of the data, and return once it is on disk. ``truncate`` ends the file there."""
    if truncate:
        file.truncate(position)
    file.seek(position)
    while data:
        data = data[os.write(file.fileno(), data) :]
    _sync(file.fileno())


def real_path(path: FilePath) -> Path:
    """The one name of a file, by whichever symbolic links it is reached."""
    return Path(os.path.realpath(path))


@contextlib.contextmanager
def blaming(path: FilePath) -> Iterator[None]:
    """Have an ``OSError`` name the caller's file, rather than a draft or a lock beside it."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


@contextlib.contextmanager
def _staged(target: Path, data: bytes, *, is_secret: bool) -> Iterator[Path]:
    """A draft beside the target, with its mode and safely on disk, to be renamed over it."""
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if mode is not None and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".trickengine-{os.urandom(8).hex()}.tmp")

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, (0o600 if is_secret else 0o666) if mode is None else mode)

    try:
        with open(draft, "xb", opener=create) as file:
            if mode is not None:
                os.chmod(draft, mode)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _sync_folder(target: Path) -> None:
    """Make a file's new name survive a power cut, where the system can open and sync a folder."""
    with contextlib.suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def _sync(descriptor: int) -> None:
    """Return once what was written would survive a power cut."""
    os.fsync(descriptor)
    try:
        import fcntl
    except ImportError:
        return
    # On macOS, fsync leaves the data in the drive's cache. Not every file system there can do more.
    if (full_sync := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
        try:
            fcntl.fcntl(descriptor, full_sync)
        except OSError as error:
            if error.errno not in _UNSUPPORTED:
                raise
