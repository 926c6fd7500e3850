"""Turn order. Seats run clockwise, and those that sit out are skipped."""

from __future__ import annotations

from typing import Final

from trickengine.engine.table import Table
from trickengine.engine.trail import MOST_SEATS

_CIRCLES: Final = [
    [tuple([(seat + step) % players for step in range(1, players + 1)]) for seat in range(players)]
    for players in range(MOST_SEATS + 1)
]


def around(table: Table, seat: int) -> tuple[int, ...]:
    """The seats in play, clockwise from the left of ``seat``, which itself comes last."""
    seats = _CIRCLES[table.players][seat]
    for absent in table._sitting_out:
        position = seats.index(absent)
        seats = seats[:position] + seats[position + 1 :]
    return seats


def left_of(table: Table, seat: int) -> int:
    """The first seat in play to the left of ``seat``."""
    seat = (seat + 1) % table.players
    while seat in table._sitting_out:
        seat = (seat + 1) % table.players
    return seat
