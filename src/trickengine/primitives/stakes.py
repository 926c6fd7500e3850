"""A side's points, spread over the seats as ``HandOver`` takes them."""

from collections.abc import Sequence

from trickengine.engine.hand.table import Table


def side_points(table: Table, side: Sequence[int], points: int, others: int = 0) -> list[int]:
    """Each seat of a side scores ``points``, and every other seat ``others``."""
    return [points if seat in side else others for seat in range(table.players)]


def paid_to(table: Table, side: Sequence[int], stake: int) -> list[int]:
    """Every other seat pays a side the ``stake``, or is paid if that is negative.

    Each partner gets one stake and the side's first seat the rest, so the points add up to 0.
    """
    points = side_points(table, side, stake, -stake)
    points[side[0]] -= sum(points)
    return points
