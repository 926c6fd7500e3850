"""The lock that makes a journal or a save the only writer of its file."""

import contextlib
import errno
import io
import os
import sys
import time
import weakref
from collections.abc import Iterator
from pathlib import Path

from trickengine.engine.errors import RecordError, printable

# Long enough for another save to finish its rename, and too short for a person to notice.
_PATIENCE = 0.2
_PAUSE = 0.004


@contextlib.contextmanager
def locked(target: Path) -> Iterator[None]:
    """Be a file's only writer. The system lifts the lock when its process dies."""
    # filelock would make a missing folder, and so hide a misspelt path.
    target.parent.stat()
    marker = target.with_name(f".{short_name(target)}.lock")
    owner = os.getpid()
    with _wait_for(marker, target):
        try:
            yield
        finally:
            # Whoever was waiting on this marker sees that it is gone, and makes a new one. A forked
            # child must leave its parent's alone, and on Windows filelock removes it.
            if os.getpid() == owner and sys.platform != "win32":
                with contextlib.suppress(OSError):
                    marker.unlink()


def short_name(target: Path) -> str:
    """A file's name, cut to leave room for a suffix, as a name has at most 255 bytes."""
    return os.fsdecode(os.fsencode(target.name)[:240])


def _wait_for(marker: Path, target: Path) -> contextlib.ExitStack:
    """Lock the marker, and return what releases it."""
    held = contextlib.ExitStack()
    deadline = time.monotonic() + _PATIENCE
    while True:
        is_last_try = time.monotonic() > deadline
        try:
            held.enter_context(_lock(marker))
            return held
        except BlockingIOError:
            if is_last_try:
                raise RecordError(
                    f"{printable(target.name)} is open in a journal, which must be its only writer."
                ) from None
        except PermissionError as error:
            # Another user's marker may be refused for a moment, while it is made or removed.
            if is_last_try and os.path.lexists(marker):
                advice = f"Delete {printable(marker.name)} if no program has the game open"
                cause = f"The lock file belongs to another user. {advice}"
                raise PermissionError(error.errno, cause) from error
            if is_last_try:
                raise
        time.sleep(_PAUSE)


def _lock(marker: Path) -> contextlib.AbstractContextManager[object]:
    """Try once. Raises ``BlockingIOError`` if somebody has the lock."""
    import filelock

    # The mode overrides the umask, so that any other user can tell a dead lock from a live one.
    lock = filelock.FileLock(marker, mode=0o644, thread_local=False)
    try:
        return lock.acquire(timeout=0)
    except filelock.Timeout:
        raise BlockingIOError from None
    except PermissionError:
        if sys.platform != "win32" and os.path.lexists(marker):
            return _foreign_lock(marker)
        raise


if sys.platform != "win32":
    _foreign_markers: weakref.WeakSet[io.FileIO] = weakref.WeakSet()

    @contextlib.contextmanager
    def _foreign_lock(marker: Path) -> Iterator[None]:
        """Lock another user's marker. filelock asks to write to it, but reading is enough."""
        import fcntl

        with contextlib.ExitStack() as held:
            try:
                file = held.enter_context(io.FileIO(marker))
                _foreign_markers.add(file)
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                if not os.path.samestat(os.fstat(file.fileno()), marker.stat()):
                    raise BlockingIOError
            except FileNotFoundError:
                raise BlockingIOError from None
            except OSError as error:
                # NFS does lock only what is open for writing.
                if error.errno == errno.EBADF:
                    raise PermissionError(errno.EACCES, os.strerror(errno.EACCES)) from error
                raise
            yield

    def _close_foreign_markers() -> None:
        """A forked child would keep its parent's locks alive. filelock sees to its own."""
        for file in _foreign_markers:
            file.close()

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=_close_foreign_markers)
