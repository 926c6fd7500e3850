"""Actions, and the ones that all games share."""

import typing
from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import attrs
from typing_extensions import Self

from trickengine.cards.card import Card, as_card, bit_of
from trickengine.cards.cardset import CardSet, from_mask
from trickengine.cards.suits import Suit
from trickengine.engine.errors import NotationError, quote
from trickengine.engine.values.caching import per_class


@attrs.frozen
class Action:
    """Something that a seat or the table does. ``str(action)`` is its notation.

    A subclass is a frozen attrs class with a ``verb``. Its text is the verb and then its fields:
    an ``int``, ``Card``, ``Suit`` or ``CardSet`` is written out, and a true ``bool`` as its own
    name. For any other notation, override ``parse`` and ``__str__``. ``synonyms`` pairs other
    texts with the ones that they are read as, such as ``("nil", "bid 0")``.

    ``seen_by`` says who learns more than the verb. With ``"cards"``, an action that names cards
    which leave its seat's hand is seen by those who see them go, and any other by all. With
    ``"all"`` it is always spoken aloud, and with ``"seat"`` it is sealed.
    """

    verb: ClassVar[str]
    seen_by: ClassVar[Literal["cards", "all", "seat"]] = "cards"
    synonyms: ClassVar[tuple[tuple[str, str], ...]] = ()

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        """Read the words after the verb, which come in upper case."""
        rest = list(words)
        values: dict[str, object] = {}
        for field, kind in field_kinds(cls):
            if kind is bool:
                values[field.name] = rest[:1] == [field.name.upper()]
                del rest[: bool(values[field.name])]
            elif rest and kind is CardSet:
                values[field.name] = CardSet() + rest
                rest.clear()
            elif rest:
                word = rest.pop(0)
                values[field.name] = read_number(word) if kind is int else kind(word)
            elif field.default is attrs.NOTHING:
                raise NotationError(f"'{cls.verb}' must be followed by its {field.name}.")
        if rest:
            raise NotationError(f"{quote(' '.join(rest))} does not belong after '{cls.verb}'.")
        return cls(**values)

    def describe(self) -> str:
        """What follows a player's name in a sentence, such as ``passes``."""
        return f"says '{self}'"

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: ``type`` (the verb), ``text`` and the fields."""
        from trickengine.engine.values import json_data

        return json_data.to_dict(self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __str__(self) -> str:
        words = [self.verb]
        for field, kind in field_kinds(type(self)):
            value = getattr(self, field.name)
            if kind is bool and isinstance(value, bool):
                words += [field.name] * value
            elif value is not None:
                words.append(str(value))
        return " ".join(words)


@per_class
def field_kinds(cls: Any) -> tuple[tuple["attrs.Attribute[Any]", Any], ...]:
    """Each field with its type, taking ``X | None`` as ``X``."""
    fields = attrs.fields(attrs.resolve_types(cls))
    return tuple((f, (typing.get_args(f.type) or (f.type,))[0]) for f in fields)


def read_number(word: str) -> int:
    """A whole number of at most nine digits."""
    digits = word.removeprefix("-")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10):
        raise NotationError(f"{quote(word)} is not a number.")
    return int(word)


def cards_named(action: Action) -> CardSet:
    """Every card that an action spells out."""
    if isinstance(action, (Discard, Give, Play)):
        return from_mask(bit_of(action.card))
    named = CardSet()
    for field, kind in field_kinds(type(action)):
        if kind is Card or kind is CardSet:
            named |= getattr(action, field.name) or ()
    return named


def _card(card: Card | str) -> Card:
    return as_card(card)


@attrs.frozen
class Deal(Action):
    """The table's deal: each seat's hand from seat 0, then the undealt cards in order."""

    verb = "deal"
    hands: tuple[CardSet, ...]
    undealt: tuple[Card, ...] = ()

    def __str__(self) -> str:
        groups = [str(hand) for hand in self.hands]
        if self.undealt:
            groups.append(" ".join(map(str, self.undealt)))
        return f"deal {' / '.join(groups)}"


@attrs.frozen
class End(Action):
    """The table ends a game that has no end of its own."""

    verb = "end"


@attrs.frozen
class Pass(Action):
    """Decline to bid."""

    verb = "pass"

    def describe(self) -> str:
        return "passes"


@attrs.frozen
class Play(Action):
    """Play a card. ``suit`` is the suit to follow, where the leader of a joker names one."""

    verb = "play"
    card: Card = attrs.field(converter=_card)
    suit: Suit | None = None

    def describe(self) -> str:
        return f"plays {self.card}" + (f", calling for {self.suit.plural}" if self.suit else "")


@attrs.frozen
class Discard(Action):
    """Put one card out of play."""

    verb = "discard"
    card: Card = attrs.field(converter=_card)

    def describe(self) -> str:
        return f"discards {self.card}"


@attrs.frozen
class Give(Action):
    """Hand one card, face down, to another seat."""

    verb = "give"
    card: Card = attrs.field(converter=_card)

    def describe(self) -> str:
        return f"gives {self.card}"


END = End()
PASS = Pass()
