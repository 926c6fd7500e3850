"""A progress bar on standard error: Rich's if that is installed, and otherwise a plain one."""

import contextlib
import sys
from collections.abc import Callable, Iterator

Progress = Callable[[int, int], object]
_WIDTH = 30


@contextlib.contextmanager
def reporter(progress: bool | Progress, unit: str) -> Iterator[Progress]:
    """What to call with the work done and the work in all: the caller's own function, or a bar."""
    if callable(progress):
        yield progress
    elif progress and sys.stderr is not None:
        with _bar(unit) as show:
            yield show
    else:
        yield lambda done, total: None


def _bar(unit: str) -> contextlib.AbstractContextManager[Progress]:
    try:
        import rich  # noqa: F401
    except ImportError:
        return _plain_bar(unit)
    return _rich_bar(unit)


@contextlib.contextmanager
def _rich_bar(unit: str) -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(_WIDTH),
        progress.MofNCompleteColumn(),
        unit,
        progress.TimeRemainingColumn(elapsed_when_finished=True),
    )
    with progress.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(unit, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextlib.contextmanager
def _plain_bar(unit: str) -> Iterator[Progress]:
    shown = None

    def show(done: int, total: int) -> None:
        nonlocal shown
        percent = 100 * done // total
        if percent != shown:
            shown = percent
            bar = "#" * (_WIDTH * done // total)
            print(f"\r[{bar:{_WIDTH}}] {done}/{total} {unit}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown is not None:
            print(file=sys.stderr)
