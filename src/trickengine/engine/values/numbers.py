"""Whole numbers that come from users."""

from __future__ import annotations

import operator
from typing import Final

LARGEST: Final = 0x20_0000_0000_0000
"""Scores and counts stay below this, and so exact in a reader whose numbers are floats."""


def whole_number(value: object) -> int | None:
    """The value as an int, if it is an integer of any kind but a bool."""
    if type(value) is int:
        return value
    if isinstance(value, bool):
        return None
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return None
