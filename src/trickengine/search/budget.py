"""Budgets: how much a search may look at before it gives up."""

from typing import Final

QUICK_POSITIONS: Final = 200
"""This many positions on a ``Layout`` count as one that goes through the phases."""
MOST_REMEMBERED: Final = 1_000_000
"""A search forgets what it has learnt when it holds this many results."""


class OverBudgetError(Exception):
    """A search has looked at as many positions as it was allowed."""
