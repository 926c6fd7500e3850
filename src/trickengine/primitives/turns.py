"""Turn order. Seats run clockwise, and those that sit out are skipped."""

from __future__ import annotations

from typing import Final

from trickengine.engine.table import Table
from trickengine.engine.trail import MOST_SEATS

_SEATS: Final = tuple(range(MOST_SEATS))


def around(table: Table, seat: int) -> tuple[int, ...]:
    """The seats in play, clockwise from the left of ``seat``, which itself comes last."""
    seats = _SEATS[seat + 1 : table.players] + _SEATS[: seat + 1]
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
