"""Budgets: how much a search may look at before it gives up."""

import math
import time
from contextvars import ContextVar
from typing import Final, final

from trickengine._native import let_python_run

QUICK_POSITIONS: Final = 200
"""This many positions on a ``BitLayout`` count as one that goes through the phases."""
MOST_REMEMBERED: Final = 1_000_000
"""A search forgets what it has learnt when it holds this many results."""
BETWEEN_CHECKS: Final = 255
"""A mask: a compiled search calls ``check_budget`` when its budget has these bits, as -1 does."""
STOP_AT: Final = ContextVar("STOP_AT", default=math.inf)
"""The ``time.monotonic()`` at which every budget of this thread runs out."""


class OverBudgetError(Exception):
    """A search has had as many positions, or as much time, as it was allowed."""


def check_budget(left: int) -> None:
    """Stop a search whose budget or time has run out, or that a signal handler interrupts."""
    if left < 0 or time.monotonic() > STOP_AT.get():
        raise OverBudgetError
    let_python_run()


@final
class Budget:
    """The positions that are ``left`` to all the searches for one answer."""

    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self) -> None:
        """Count one position."""
        self.left -= 1
        if self.left & BETWEEN_CHECKS == BETWEEN_CHECKS:
            check_budget(self.left)
