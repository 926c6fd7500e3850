"""Turn order. Seats run clockwise, and those that sit out are skipped."""

from __future__ import annotations

import functools
from typing import Final

from trickengine.engine.hand.card_moves import MOST_SEATS
from trickengine.engine.hand.table import Table


def _orders(players: int, sitting_out: tuple[int, ...]) -> list[tuple[int, ...]]:
    clockwise = [*range(players), *range(players)]
    return [
        tuple([seat for seat in clockwise[first : first + players] if seat not in sitting_out])
        for first in range(players)
    ]


_ALL_IN_PLAY: Final = [_orders(players, ()) for players in range(MOST_SEATS + 1)]
_known_orders: Final = functools.lru_cache(maxsize=256)(_orders)


def turn_orders(table: Table) -> list[tuple[int, ...]]:
    """For each seat, the seats in play clockwise from there."""
    if not table.sitting_out:
        return _ALL_IN_PLAY[table.players]
    orders: list[tuple[int, ...]] = _known_orders(table.players, table.sitting_out)
    return orders


def around(table: Table, seat: int) -> tuple[int, ...]:
    """The seats in play, clockwise from the left of ``seat``, which itself comes last."""
    return turn_orders(table)[(seat + 1) % table.players]


def left_of(table: Table, seat: int) -> int:
    """The first seat in play to the left of ``seat``."""
    return around(table, seat)[0]
