"""Standard output and error, which may be closed, full, or a pipe that nobody reads."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import Any, TextIO, cast


class Output:
    """A stream that fails only once, keeps that ``failure``, and then discards what it gets."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = io.StringIO() if stream is None or stream.closed else stream
        self.failure: OSError | None = None
        if isinstance(self._stream, io.TextIOWrapper):
            self._stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._discard()
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._discard()
            self._fail(error)

    def _discard(self) -> None:
        # Python flushes the real stream on exit, and would change the status to 120 if that failed.
        with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
        self._stream = io.StringIO()

    def _fail(self, error: OSError) -> None:
        # Windows reports a closed pipe as an invalid argument.
        is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL
        if is_windows_pipe or isinstance(error, BrokenPipeError):
            self.failure = BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
        else:
            self.failure = OSError(error.errno, error.strerror or str(error), "standard output")
        raise self.failure from error


class _ErrorOutput(Output):
    def _fail(self, error: OSError) -> None:
        """There is nowhere left to report it, and the exit status must stay true."""


@contextlib.contextmanager
def standard_streams() -> Iterator[Output]:
    """Guard ``sys.stdout``, which is yielded, and ``sys.stderr`` for the length of a command."""
    _fill_closed_descriptors()
    output, errors = Output(sys.stdout), _ErrorOutput(sys.stderr)
    with (
        contextlib.redirect_stdout(cast(TextIO, output)),
        contextlib.redirect_stderr(cast(TextIO, errors)),
    ):
        yield output
        errors.flush()


def _fill_closed_descriptors() -> None:
    """Or a game's file could be opened as descriptor 2, and a stray message be written into it."""
    with contextlib.suppress(OSError):
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(descriptor, True)
        os.close(descriptor)
