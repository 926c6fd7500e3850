"""The usual notation of an action's fields, in which every value reads back as itself.

``None`` and an empty set are left out where that is what a missing word means, and nothing but
flags follows. Elsewhere ``-`` stands for them, and ``/`` ends a set of cards.
"""

import enum
import typing
from collections.abc import Sequence
from contextvars import ContextVar
from types import NoneType, UnionType
from typing import Annotated, Any, Literal

import attrs

from trickengine.cards import Card, CardSet, Rank, Suit
from trickengine.cards.card import STANDARD, Pack
from trickengine.cards.suits import tidy
from trickengine.engine.errors import NotationError, listed, quote
from trickengine.engine.values.caching import per_class

_NO_VALUE, _END_OF_SET = "-", "/"
TOO_LARGE = 10**9
"""The least number that is not read."""
_WRITTEN_OUT = (int, Card, Suit, Rank)

Words = tuple[str, ...]

PACK_IN_USE: ContextVar[Pack] = ContextVar("pack", default=STANDARD)
"""The pack of the game whose text is being read. Neither ``parse`` nor cattrs can pass it on."""


def read_printed(kind: type, text: object) -> Any:
    """A ``Card``, ``Suit`` or ``Rank`` of the pack in use."""
    pack = PACK_IN_USE.get()
    return pack.card(text) if kind is Card else pack.suit(text) if kind is Suit else pack.rank(text)


def words_in(text: str) -> list[str]:
    """Action text as its words, in upper case."""
    return (text.upper() if text.isascii() else tidy(text)).replace("/", " / ").split()


def read_number(word: str) -> int:
    """A whole number of at most nine digits."""
    digits = word.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise NotationError(f"{quote(word)} is not a number.")
    return int(word)


def members(union: Any) -> tuple[Any, ...]:
    """The types in a union, or the one type."""
    is_union = typing.get_origin(union) in (typing.Union, UnionType)
    return typing.get_args(union) if is_union else (union,)


class Field:
    """A field of an action. ``kind`` is its type without ``None``.

    A ``Literal`` or an enum has ``choices``. ``missing`` is the value that no word at all gives.
    """

    def __init__(self, field: "attrs.Attribute[Any]") -> None:
        self.name, self.alias = field.name, field.alias or field.name
        types = [_bare(each) for each in members(_bare(field.type))]
        kinds = [each for each in types if each is not NoneType]
        self.kind: Any = kinds[0] if len(kinds) == 1 else field.type
        values = [value for kind in kinds for value in _values_of(kind)]
        self.is_optional = len(kinds) < len(types) or None in values
        are_listed = all(map(_values_of, kinds))
        self.choices = [value for value in values if value is not None and are_listed]
        self._by_words = {
            tuple(words_in(text)): choice
            for spell in (_by_name, _by_value, str, _spelt)
            for choice in self.choices
            if (text := spell(choice))
        }
        default: Any = field.default
        if isinstance(default, attrs.Factory):  # type: ignore[arg-type]
            default = attrs.NOTHING if default.takes_self else default.factory()
        self.missing = None if default is attrs.NOTHING and self.is_optional else default

    def spell(self, value: Any, *, is_last: bool) -> str:
        """The words for a value, which may be none."""
        if self.kind is bool and isinstance(value, bool):
            return self.name * value
        if value is None:
            is_implied = (is_last and self.missing is None) or not self.is_optional
            return "" if is_implied else _NO_VALUE
        if self.kind is not CardSet or (is_last and (value or value == self.missing)):
            return _spelt(value) if self.choices else str(value)
        return f"{value} {_END_OF_SET}".lstrip() if value or self.is_optional else _NO_VALUE

    def read(self, words: Sequence[str]) -> tuple[object, int]:
        """The value that some words start with, and how many of them it takes."""
        word = words[0]
        if self.kind is bool:
            is_set = word == self.name.upper()
            return is_set, int(is_set)
        if word == _NO_VALUE and (self.is_optional or self.kind is CardSet):
            return None if self.is_optional else CardSet(None, 0, PACK_IN_USE.get()), 1
        if self.kind is CardSet:
            return _read_set(words)
        if not self.choices:
            return read_number(word) if self.kind is int else read_printed(self.kind, word), 1
        for length in range(min(len(words), max(map(len, self._by_words), default=0)), 0, -1):
            if tuple(words[:length]) in self._by_words:
                return self._by_words[tuple(words[:length])], length
        allowed = listed(map(_spelt, self.choices), "or")
        raise NotationError(f"The {self.name} must be {allowed}, not {quote(word)}.")

    def takes(self, word: str) -> bool:
        """Whether a value of this field can start with a word."""
        if any(words[:1] == (word,) for words in self._by_words):
            return True
        try:
            return self.read([word])[1] > 0
        except NotationError:
            return False

    def fault(self, earlier: Sequence["Field"], later: Sequence["Field"]) -> str:
        """Why some value would not read back, between the other fields of its action, if so."""
        if self.kind is bool:
            if self.is_optional:
                return "a flag is true or false, never None"
            loose = [f for f in earlier if f.missing is not attrs.NOTHING or f.kind is CardSet]
            is_taken = any(other.takes(self.name.upper()) for other in (*loose, *later))
            return "its name is also a value of another field" * is_taken
        if not self.choices:
            is_known = self.kind in (*_WRITTEN_OUT, CardSet)
            return "" if is_known else "its type has no notation"
        spellings = [tuple(words_in(_spelt(choice))) for choice in self.choices]
        if len({*spellings, (), (_NO_VALUE,)}) < len(spellings) + 2:
            return "its values must each have words of their own, whatever the letter case"
        for short in spellings:
            more = [words[len(short)] for words in self._by_words if _extends(words, short)]
            if any(other.takes(word) for word in more for other in later):
                return "one of its values can be read as another and a second field"
        return ""


def _extends(words: Words, start: Words) -> bool:
    return len(words) > len(start) and words[: len(start)] == start


def _bare(kind: Any) -> Any:
    """A type without ``Annotated`` or ``NewType`` around it."""
    if typing.get_origin(kind) is Annotated:
        return _bare(typing.get_args(kind)[0])
    return _bare(kind.__supertype__) if isinstance(kind, typing.NewType) else kind


def _values_of(kind: Any) -> list[Any]:
    """All that a ``Literal`` or an enum allows, if JSON can hold them."""
    values: list[Any] = []
    if typing.get_origin(kind) is Literal:
        values = plain = list(typing.get_args(kind))
    elif isinstance(kind, enum.EnumMeta) and kind not in _WRITTEN_OUT:
        enum_class: Any = kind
        values = [] if issubclass(kind, enum.Flag) else list(enum_class)
        plain = [member.value for member in values]
    return values if values and {*map(type, plain)} <= {int, str, NoneType} else []


def _by_name(choice: object) -> str:
    return choice.name if isinstance(choice, enum.Enum) else ""


def _by_value(choice: object) -> str:
    return str(choice.value) if isinstance(choice, enum.Enum) else ""


def _spelt(value: object) -> str:
    """A value's own text, or the name of a member of an enum that has none."""
    text = str(value)
    if isinstance(value, enum.Enum) and text == f"{type(value).__name__}.{value.name}":
        return value.name.lower()
    return text


def _read_set(words: Sequence[str]) -> tuple[CardSet, int]:
    cards: list[Card] = []
    for word in words:
        if word == _END_OF_SET:
            return CardSet(cards), len(cards) + 1
        try:
            cards.append(read_printed(Card, word))
        except NotationError:
            if not cards:
                raise
            break
    return CardSet(cards), len(cards)


@per_class
def fields_of(cls: Any) -> tuple[Field, ...]:
    """The fields that make an action of this class."""
    return tuple(Field(field) for field in attrs.fields(attrs.resolve_types(cls)) if field.init)


def spell_fields(action: object) -> list[str]:
    """The words that follow an action's verb."""
    words: list[str] = []
    is_last = True
    for field in reversed(fields_of(type(action))):
        if text := field.spell(getattr(action, field.name), is_last=is_last):
            words.insert(0, text)
            is_last = is_last and field.kind is bool
    return words


def read_fields(cls: Any, words: Sequence[str]) -> dict[str, object]:
    """The arguments of the action that has these words after its verb."""
    rest = list(words)
    values: dict[str, object] = {}
    # The refusal of a word by a field that can do without it, in case no later one takes it.
    passed_over: NotationError | None = None
    for field in fields_of(cls):
        value, taken = False if field.kind is bool else field.missing, 0
        try:
            value, taken = field.read(rest) if rest else (value, 0)
        except NotationError as error:
            if field.missing is attrs.NOTHING:
                raise
            passed_over = passed_over or error
        if value is attrs.NOTHING:
            raise NotationError(f"'{cls.verb}' must be followed by its {field.name}.")
        values[field.alias] = value
        passed_over = None if taken else passed_over
        del rest[:taken]
    if rest:
        stray = NotationError(f"{quote(' '.join(rest))} does not belong after '{cls.verb}'.")
        raise passed_over or stray
    return values


def check_fields(cls: Any) -> None:
    """Raise ``TypeError`` for a field that could be saved but not loaded again."""
    fields = fields_of(cls)
    # A field of an unknown type must be found before another asks what it can read.
    for field in sorted(fields, key=lambda each: each.kind is bool or bool(each.choices)):
        place = fields.index(field)
        if fault := field.fault(fields[:place], fields[place + 1 :]):
            raise TypeError(
                f"{cls.__name__}.{field.name} cannot be saved, as {fault}. An action's fields are "
                "of the types int, bool, Card, CardSet, Suit, Rank, an enum or a Literal, and all "
                "but bool may be optional. For any other, override parse and __str__."
            )
