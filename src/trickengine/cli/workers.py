"""Worker processes that end when the command does, however it ends."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from typing import Any, NoReturn, TypeVar

from trickengine import TrickEngineError

T = TypeVar("T")


@contextlib.contextmanager
def worker_pool(jobs: int) -> Iterator[Executor]:
    """A process pool that, after an error or a signal, does not wait for the work under way.

    Each worker watches a pipe whose other end only this process holds. The system closes that
    end if this process is killed.
    """
    if sys.platform == "emscripten":
        raise TrickEngineError("A browser cannot start processes, so leave out --jobs.")
    # A forked worker would hold both ends, and forking is unsafe beside the progress bar's thread.
    context = multiprocessing.get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    with _cleaning_up_on_sigterm(), watched, held, _Pool(jobs, context, _watch, (watched,)) as pool:
        try:
            yield pool
        except BaseException:
            held.close()
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        with _sigint_held_back():
            future = super().submit(task, *arguments, **named)
        # Before Python 3.12, a pool whose workers have ended prints a traceback if it finds a
        # task cancelled. Ending them drops the tasks anyway.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextlib.contextmanager
def _sigint_held_back() -> Iterator[None]:
    """A worker started meanwhile inherits this, so Ctrl-C cannot break into its imports."""
    with contextlib.ExitStack() as undo:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _watch(pipe: Any) -> None:
    def leave_when_closed() -> None:
        with contextlib.suppress(EOFError, OSError):
            pipe.recv_bytes()
        os._exit(1)

    # Ctrl-C reaches the workers too, but it is for the command to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_when_closed, daemon=True).start()


class _Terminated(BaseException):
    """SIGTERM has arrived."""


@contextlib.contextmanager
def _cleaning_up_on_sigterm() -> Iterator[None]:
    """Put off the end by SIGTERM until the pool's semaphores and the cursor are given back."""

    def unwind(*_: object) -> NoReturn:
        raise _Terminated

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    except _Terminated:
        raise SystemExit(128 + signal.SIGTERM) from None
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
