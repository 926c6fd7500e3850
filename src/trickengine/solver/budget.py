"""Budgets: how much a search may look at before it gives up."""

from typing import Final, final

from trickengine._native import let_python_run

QUICK_POSITIONS: Final = 200
"""This many positions on a ``BitLayout`` count as one that goes through the phases."""
MOST_REMEMBERED: Final = 1_000_000
"""A search forgets what it has learnt when it holds this many results."""
BETWEEN_CHECKS: Final = 255
"""A mask: a compiled search calls ``check_budget`` when its budget has these bits, as -1 does."""


class OverBudgetError(Exception):
    """A search has looked at as many positions as it was allowed."""


def check_budget(left: int) -> None:
    """Stop a search whose budget has run out, or that a signal handler interrupts."""
    if left < 0:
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
