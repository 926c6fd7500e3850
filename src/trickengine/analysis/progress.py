"""Reporting progress: to the caller's function, or by Rich's bar on standard error."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec

Progress = Callable[[int, int], object]


@contextlib.contextmanager
def reporter(progress: bool | Progress, unit: str) -> Iterator[Progress]:
    """What to call with the work done and the work in all. Without Rich there is no bar."""
    if callable(progress):
        yield progress
    elif progress and sys.stderr is not None and find_spec("rich"):
        from rich import progress as bars
        from rich.console import Console

        columns = (
            bars.BarColumn(30),
            bars.MofNCompleteColumn(),
            unit,
            bars.TimeRemainingColumn(elapsed_when_finished=True),
        )
        with bars.Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
            task = bar.add_task(unit, total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total)
    else:
        yield lambda done, total: None
