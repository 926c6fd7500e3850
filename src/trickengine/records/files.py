"""Reading files within the size limit, and writing them so that a failure loses nothing."""

import contextlib
import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from trickengine.engine.errors import RecordError, printable
from trickengine.records.text import check_size

FilePath = str | os.PathLike[str]

_CHUNK = 1 << 20
# Long enough for another save to finish its rename, and too short for a person to notice.
_PATIENCE = 0.2


def read_bytes(path: FilePath) -> bytes:
    """The content of a file. One past the size limit is refused unread."""
    with open(os.fspath(path), "rb") as file:
        check_size(os.fstat(file.fileno()).st_size)
        return read_stream(file)


def read_stream(stream: BinaryIO) -> bytes:
    """The content of a stream, which is given up at the size limit, as it may never end."""
    data = bytearray()
    while chunk := stream.read(_CHUNK):
        check_size(len(data) + len(chunk))
        data += chunk
    return bytes(data)


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace a file in one step, keeping its mode and any symbolic link to it. Text is UTF-8.

    Raises ``RecordError`` while a journal has the file open.
    """
    data = content.encode("utf-8") if isinstance(content, str) else content
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must be written to, not replaced. A folder gets its usual error.
        Path(path).write_bytes(data)
        return
    with blaming(path):
        target = real_path(path)
        with staged(target, data) as draft, locked(target):
            os.replace(draft, target)
        sync_folder(target)


def create(target: Path, data: bytes) -> None:
    """Make a new file appear whole. Raises ``FileExistsError`` rather than overwrite."""
    with staged(target, data) as draft:
        try:
            os.link(draft, target)
        except OSError:
            # Unlike a rename, a link never overwrites, but some file systems have none.
            check_absent(target)
            os.replace(draft, target)
    sync_folder(target)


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
    os.fsync(file.fileno())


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
def staged(target: Path, data: bytes) -> Iterator[Path]:
    """A draft beside the target, with its mode and safely on disk, to be renamed over it."""
    mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
    if mode is not None and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".trickengine-{os.urandom(8).hex()}.tmp")

    def create(name: str, flags: int) -> int:
        return os.open(name, flags, 0o666 if mode is None else mode)

    try:
        with open(draft, "xb", opener=create) as file:
            if mode is not None:
                os.chmod(draft, mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def sync_folder(target: Path) -> None:
    """Make a file's new name survive a power cut, where the system can open and sync a folder."""
    with contextlib.suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextlib.contextmanager
def locked(target: Path) -> Iterator[None]:
    """Be a file's only writer. The system lifts the lock when its process dies."""
    import filelock

    # filelock would make a missing folder, and so hide a misspelt path.
    target.parent.stat()
    # Some room is left for the suffix, as a name has at most 255 bytes.
    marker = target.with_name(f".{os.fsdecode(os.fsencode(target.name)[:240])}.lock")
    lock = filelock.FileLock(marker, thread_local=False)
    try:
        lock.acquire(timeout=_PATIENCE, poll_interval=_PATIENCE / 50)
    except filelock.Timeout:
        raise RecordError(
            f"{printable(target.name)} is open in a journal, which must be its only writer."
        ) from None
    owner = os.getpid()
    try:
        yield
    finally:
        # Whoever was waiting on this marker sees that it is gone, and makes a new one. A forked
        # child must leave its parent's alone, and on Windows filelock removes it.
        if os.getpid() == owner and sys.platform != "win32":
            with contextlib.suppress(OSError):
                marker.unlink()
        lock.release()
