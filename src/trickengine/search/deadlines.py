"""Deadlines: the limit that ``seconds`` puts on one decision."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real

from trickengine.engine.errors import TrickEngineError, quote
from trickengine.solver.budget import STOP_AT


def checked_seconds(seconds: object) -> float:
    """A time limit as a user gave it. ``None`` is an endless one."""
    if seconds is None:
        return math.inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise TrickEngineError(f"seconds must be a number above 0, not {quote(seconds)}.")
    return float(seconds)


class Deadline:
    """So many seconds from now."""

    def __init__(self, seconds: float = math.inf) -> None:
        self._start = time.monotonic()
        self._seconds = seconds

    def has_passed(self, share: float = 1.0) -> bool:
        """Whether this share of the time is gone."""
        return time.monotonic() > self._start + share * self._seconds

    @contextmanager
    def binding_the_solver(self, share: float = 1.0) -> Iterator[None]:
        """In this block, a search is over its budget once this share of the time is gone."""
        token = STOP_AT.set(self._start + share * self._seconds)
        try:
            yield
        finally:
            STOP_AT.reset(token)
