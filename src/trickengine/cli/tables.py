"""Figures in columns of plain text."""

import math
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from trickengine.analysis import Estimate


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """A line for each row, with its cells lined up."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in rows]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(text: str) -> int:
    """The columns that a terminal takes: two for a kanji, and none for a separate accent."""
    spacing = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)


def with_interval(estimate: "Estimate | None", spec: str, trials: str) -> str:
    """A value with its confidence interval, unless there were too few ``trials`` for one."""
    if estimate is None:
        return "-"
    if math.isinf(estimate.low):
        return f"{estimate.value:{spec}} (too few {trials})"
    return f"{estimate.value:{spec}} ({estimate.low:{spec}} to {estimate.high:{spec}})"
