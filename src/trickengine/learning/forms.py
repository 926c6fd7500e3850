"""Forms: how a value of a declared type, such as a game's fact, fills a fixed number of places."""

from __future__ import annotations

import enum
import typing
from typing import Any, Final, final

import attrs

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.values.action_fields import members
from trickengine.learning import action_list
from trickengine.learning.numbering import ANY_NUMBER, FLAG, Numbering, Range, Sheet

_NONE: Final[object] = type(None)
_LITERAL: Final[object] = typing.get_origin(typing.Literal[0])


class Form:
    """A value takes ``size`` places."""

    def __init__(self, size: int) -> None:
        self.size: Final = size

    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        """Fill the places from ``at`` on."""
        raise NotImplementedError

    def ranges(self, copies: int) -> list[Range]:
        """The least and the most in each place, where the pack has so many copies of a card."""
        return [FLAG] * self.size


@final
class _Flag(Form):
    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        if value:
            sheet.flag(at)


@final
class _Number(Form):
    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        sheet.number(at, float(value))

    def ranges(self, copies: int) -> list[Range]:
        return [ANY_NUMBER]


@final
class _Seat(Form):
    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        sheet.flag(at + sheet.place(value))


@final
class _Cards(Form):
    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        sheet.count_cards(at, value)

    def ranges(self, copies: int) -> list[Range]:
        return [(0.0, float(copies))] * self.size


@final
class _OneOf(Form):
    def __init__(self, choices: list[object]) -> None:
        Form.__init__(self, len(choices))
        self._choices: Final = choices

    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        if value not in self._choices:
            raise TrickEngineError(f"A fact is {quote(value)}, which its type does not allow.")
        sheet.flag(at + self._choices.index(value))


@final
class _Optional(Form):
    def __init__(self, form: Form) -> None:
        Form.__init__(self, 1 + form.size)
        self._form: Final = form

    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        if value is not None:
            sheet.flag(at)
            self._form.write(sheet, at + 1, value)

    def ranges(self, copies: int) -> list[Range]:
        return [FLAG, *self._form.ranges(copies)]


@final
class _PerSeat(Form):
    def __init__(self, form: Form, players: int) -> None:
        Form.__init__(self, players * form.size)
        self._players: Final = players
        self._form: Final = form

    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        for seat, each in enumerate(value):
            self._form.write(sheet, at + sheet.place(seat) * self._form.size, each)

    def ranges(self, copies: int) -> list[Range]:
        return self._form.ranges(copies) * self._players


@final
class _Series(Form):
    """A tuple of a fixed length, or else the fields of these ``names``."""

    def __init__(self, forms: list[Form], names: list[str]) -> None:
        Form.__init__(self, sum([form.size for form in forms]))
        self._forms: Final = forms
        self._names: Final = names

    def write(self, sheet: Sheet, at: int, value: Any) -> None:
        for index, form in enumerate(self._forms):
            item = getattr(value, self._names[index]) if self._names else value[index]
            form.write(sheet, at, item)
            at += form.size

    def ranges(self, copies: int) -> list[Range]:
        return [each for form in self._forms for each in form.ranges(copies)]


def form_of_fields(cls: Any, numbering: Numbering, within: list[object]) -> tuple[Form, list[str]]:
    """The form of an attrs class's fields, and the names of those left out for having none."""
    forms: list[Form] = []
    names: list[str] = []
    formless: list[str] = []
    for field, hint in action_list.typed_fields(cls):
        if not action_list.is_in_use(field, numbering.rules):
            continue
        form = _form_of(hint, action_list.holds(field), numbering, [*within, cls])
        if form is None:
            formless.append(field.name)
        else:
            forms.append(form)
            names.append(field.name)
    return _Series(forms, names), formless


def _form_of(hint: Any, holds: object, numbering: Numbering, within: list[object]) -> Form | None:
    kinds = [kind for kind in members(hint) if kind is not _NONE]
    if len(kinds) != 1 or hint in within:
        return None
    if len(members(hint)) > 1:
        form = _form_of(kinds[0], holds, numbering, within)
        return None if form is None else _Optional(form)
    if hint is bool:
        return _Flag(1)
    if hint is int and holds == "distance":
        return _OneOf(list(range(numbering.players)))
    if hint is int or hint is float:
        return _Seat(numbering.players) if holds == "seat" else _Number(1)
    if hint is Card or hint is CardSet:
        return _Cards(numbering.cards)
    origin: object = typing.get_origin(hint)
    if origin is _LITERAL:
        return _OneOf(list(typing.get_args(hint)))
    if origin is tuple:
        return _form_of_tuple(list(typing.get_args(hint)), holds, numbering, within)
    if isinstance(hint, enum.EnumMeta):
        return _OneOf(numbering.pack.members_of(hint))
    if origin is None and isinstance(hint, type) and attrs.has(hint):
        fields, formless = form_of_fields(hint, numbering, within)
        return None if formless else fields
    return None


def _form_of_tuple(
    hints: list[object], holds: object, numbering: Numbering, within: list[object]
) -> Form | None:
    if holds == "per_seat" and hints:
        each = _form_of(hints[0], None, numbering, within)
        return None if each is None else _PerSeat(each, numbering.players)
    forms: list[Form] = []
    for hint in hints:
        form = _form_of(hint, holds, numbering, within)
        if form is None:
            return None
        forms.append(form)
    return _Series(forms, [])
