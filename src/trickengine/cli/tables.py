"""Figures in columns of plain text."""

import math
from collections.abc import Sequence

from trickengine.analysis import Estimate


def in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """A line for each row, with its cells lined up."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def with_interval(estimate: Estimate | None, spec: str, trials: str) -> str:
    """A value with its confidence interval, unless there were too few ``trials`` for one."""
    if estimate is None:
        return "-"
    if math.isinf(estimate.low):
        return f"{estimate.value:{spec}} (too few {trials})"
    return f"{estimate.value:{spec}} ({estimate.low:{spec}} to {estimate.high:{spec}})"
