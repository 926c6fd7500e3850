"""Turn order. Seats run clockwise, and those that sit out are skipped."""

from __future__ import annotations

from typing import Final

from trickengine.engine.hand.card_moves import MOST_SEATS
from trickengine.engine.hand.table import Table
from trickengine.engine.values.recent import Recent


def _orders(players: int, sitting_out: tuple[int, ...]) -> list[tuple[int, ...]]:
    clockwise = [*range(players), *range(players)]
    return [
        tuple([seat for seat in clockwise[first : first + players] if seat not in sitting_out])
        for first in range(players)
    ]


_ALL_IN_PLAY: Final[list[list[tuple[int, ...]]]] = [[] for _ in range(MOST_SEATS + 1)]
_SOME_OUT: Final = Recent()


def turn_orders(table: Table) -> list[tuple[int, ...]]:
    """For each seat, the seats in play clockwise from there."""
    orders: list[tuple[int, ...]]
    if table.sitting_out:
        key = 1 << table.players
        for seat in table.sitting_out:
            key |= 1 << seat
        kept: list[tuple[int, ...]] | None = _SOME_OUT.get(key, None, None)
        orders = kept or _SOME_OUT.keep(key, None, None, _orders(table.players, table.sitting_out))
    else:
        orders = _ALL_IN_PLAY[table.players]
        if not orders:
            orders = _ALL_IN_PLAY[table.players] = _orders(table.players, ())
    return orders


def around(table: Table, seat: int) -> tuple[int, ...]:
    """The seats in play, clockwise from the left of ``seat``, which itself comes last."""
    return turn_orders(table)[(seat + 1) % table.players]


def left_of(table: Table, seat: int) -> int:
    """The first seat in play to the left of ``seat``."""
    return around(table, seat)[0] if table.sitting_out else (seat + 1) % table.players
