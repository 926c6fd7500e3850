"""The history in an observation: what a seat saw, in order, as rows of three numbers."""

from __future__ import annotations

import enum
from collections.abc import Mapping
from typing import Any, Final, final

import attrs

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet
from trickengine.cards.suits import Suit
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.values.actions import Action
from trickengine.engine.values.caching import per_class
from trickengine.learning.action_list import holds
from trickengine.learning.numbering import Sheet

# The kinds of row. These numbers are part of the layout.
DEALT: Final = 1
ACTED: Final = 2
ACTED_IN_SECRET: Final = 3
OWNER: Final = 4
MOVED_FROM: Final = 5
MOVED_TO: Final = 6
AMONG: Final = 7
SHOWN: Final = 8
LOOKED: Final = 9
SAT_OUT: Final = 10
SHOWED_VOID: Final = 11
TRICK_WON: Final = 12
POINTS: Final = 13
THROWN_IN: Final = 14
WINNER: Final = 15
RULED: Final = 16
OWN_EVENT: Final = 17
CARRIED: Final = 18
FACTS: Final = 19
CARD: Final = 20
NOTHING: Final = 21
NUMBER: Final = 22
SEAT: Final = 23
SUIT: Final = 24
ITEMS: Final = 25
TEXT: Final = 26
LETTER: Final = 27

COLUMNS: Final = 3
NO_SEAT: Final = -1


@final
class History:
    """Fills ``rows`` rows of a sheet, from the place ``start``."""

    def __init__(self, sheet: Sheet, start: int, rows: int) -> None:
        self._sheet: Final = sheet
        self._rows: Final = rows
        self._end: Final = start + rows * COLUMNS
        self._at = start

    def add(self, kind: int, seat: int, value: int) -> None:
        """One more row."""
        self._add(kind, seat, float(value))

    def _add(self, kind: int, seat: int, value: float) -> None:
        sheet, at = self._sheet, self._at
        if at == self._end:
            raise TrickEngineError(
                f"This hand does not fit in {self._rows} rows of history. "
                "Ask for more with history_rows."
            )
        sheet.number(at, float(kind))
        if seat != NO_SEAT:
            sheet.number(at + 1, float(sheet.place(seat) + 1))
        sheet.number(at + 2, value)
        self._at = at + COLUMNS

    def add_cards(self, seat: int, cards: CardSet | None) -> None:
        """A row for each card, if they were seen."""
        if cards is not None:
            for card in cards:
                self.add(CARD, seat, card.index)

    def spell_fields(self, value: Any) -> None:
        """Rows for each field of an attrs value."""
        for name, is_seat in _fields(type(value)):
            self.spell(getattr(value, name), is_seat)

    def spell(self, value: Any, is_seat: bool) -> None:
        """Rows for any value that a game's events and facts can hold."""
        if value is None:
            self.add(NOTHING, NO_SEAT, 0)
        elif isinstance(value, Card):
            self.add(CARD, NO_SEAT, value.index)
        elif isinstance(value, Suit):
            self.add(SUIT, NO_SEAT, self._sheet.numbering.suit(value))
        elif isinstance(value, enum.Enum):
            self.spell(value.name, False)
        elif is_seat and isinstance(value, int):
            self.add(SEAT, value, 0)
        elif isinstance(value, (int, float)):
            self._add(NUMBER, NO_SEAT, float(value))
        elif isinstance(value, str):
            self.add(TEXT, NO_SEAT, len(value))
            for letter in value:
                self.add(LETTER, NO_SEAT, ord(letter))
        elif attrs.has(type(value)):
            if isinstance(value, Action):
                self.spell(value.verb, False)
            self.spell_fields(value)
        else:
            items = _items(value)
            self.add(ITEMS, NO_SEAT, len(items))
            for item in items:
                self.spell(item, is_seat)


def _items(value: Any) -> list[Any]:
    if isinstance(value, (tuple, list, CardSet)):
        return list(value)
    if isinstance(value, (frozenset, set)):
        return sorted(value, key=repr)
    if isinstance(value, Mapping):
        return sorted(value.items(), key=repr)
    raise TrickEngineError(f"An observation has no way to hold {quote(value)}.")


def _fields_of(cls: Any) -> list[tuple[str, bool]]:
    return [(field.name, holds(field) == "seat") for field in attrs.fields(cls)]


_fields: Final = per_class(_fields_of)
