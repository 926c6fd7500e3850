"""Sentences that keep their parts, so that each display can draw cards and seats its own way."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable
from string import Formatter

import attrs
from typing_extensions import Self

from trickengine.cards import Suit
from trickengine.engine.errors import TrickEngineError, quote


class Sentence(str):
    """``Sentence(template, *values)`` is a string that remembers its ``template`` and ``values``.

    Each ``{}`` takes a value: one of the ``names`` that a hook was given, a ``Card``, a
    ``CardSet``, a ``Suit``, a ``SuitSign``, a number, text, or another sentence. A suit is written
    as its name, which ``{:capital}`` starts with a capital.

    >>> Sentence("{} calls {}.", "Ann", Suit.HEARTS)
    'Ann calls hearts.'
    """

    template: str
    values: tuple[object, ...]

    def __new__(cls, template: str, *values: object) -> Self:
        sentence = super().__new__(cls, "".join(map(str, filled(template, values))))
        sentence.template, sentence.values = template, values
        return sentence

    @staticmethod
    def listing(values: Iterable[object], between: str = ", ", last: str = "") -> Sentence:
        """Values in a row, with words ``between`` them, and maybe others before the ``last``.

        >>> Sentence.listing([1, 2, 3], last=" and ")
        '1, 2 and 3'
        """
        values = tuple(values)
        gaps = [between] * (len(values) - 2) + [last or between] * (len(values) > 1)
        return Sentence("{}".join(["", *gaps, ""]) if values else "", *values)

    @staticmethod
    def passage(sentences: Iterable[str]) -> Sentence:
        """Whole sentences, one after another. Empty ones are left out."""
        row = Sentence.listing(filter(None, sentences), " ")
        return Passage(row.template, *row.values)

    def __reduce__(self) -> tuple[object, ...]:
        # What a program stores is only the text.
        return str, (str(self),)


class Passage(Sentence):
    """Its values are whole sentences, between which a line is best broken."""


class Deed(Sentence):
    """Its values are a name and what that seat does, so one seat's deeds can be told together."""


def deed(name: str, does: str) -> Deed:
    """The sentence in which a seat does something, such as ``passes``."""
    return Deed("{} {}.", name, does)


class SeatName(str):
    """Stands for a seat's name until a display puts that in. Its text is a mark such as ``{2}``."""

    seat: int

    def __new__(cls, seat: int) -> Self:
        name = super().__new__(cls, f"{{{seat}}}")
        name.seat = seat
        return name


@attrs.frozen
class SuitSign:
    """A suit that is drawn as its symbol, with any text ``before`` and ``after`` it, as in a bid.

    >>> Sentence("bids {}", SuitSign(Suit.HEARTS, "4"))
    'bids 4H'
    """

    suit: Suit
    before: str = ""
    after: str = ""

    def __str__(self) -> str:
        return f"{self.before}{self.suit}{self.after}"


def filled(template: str, values: tuple[object, ...]) -> list[object]:
    """A template's words and values in order. Numbers and suits have become words."""
    parts: list[object] = []
    for words, place, spec in _fields(template):
        if words:
            parts.append(words)
        if place is None:
            continue
        if place >= len(values):
            raise TrickEngineError(f"The sentence {quote(template)} needs more values.")
        value = values[place]
        if isinstance(value, Suit):
            value = value.plural.capitalize() if spec == "capital" else value.plural
        parts.append(format(value, spec) if isinstance(value, (int, float)) else value)
    return parts


@functools.lru_cache(maxsize=1024)
def _fields(template: str) -> tuple[tuple[str, int | None, str], ...]:
    """Each run of words, with the place and the format of the value that follows it."""
    places = itertools.count()
    fields = []
    for words, name, spec, _ in Formatter().parse(template):
        if name and not name.isdecimal():
            raise TrickEngineError(f"A sentence's values are {{}} or {{0}}, not {quote(name)}.")
        place = None if name is None else int(name or next(places))
        fields.append((words, place, spec or ""))
    return tuple(fields)
