"""Actions, and the ones that all games share."""

import copy
from collections.abc import Sequence
from enum import Enum
from typing import Any, ClassVar, Literal, TypeVar

import attrs
from typing_extensions import Self

from trickengine.cards.card import Card, as_card
from trickengine.cards.cardset import CardSet
from trickengine.cards.suits import Rank, Suit
from trickengine.engine.values.action_fields import TOO_LARGE, fields_of, read_fields, spell_fields
from trickengine.engine.values.caching import per_class
from trickengine.engine.values.sentences import Sentence, SuitSign

_SIMPLE = (type(None), int, str, Enum, Card, CardSet)

A = TypeVar("A", bound="Action")


class _Markable:
    # No field, as the text, the JSON and the equality of an action do not depend on its mark.
    __slots__ = ("_assumed",)

    def __attrs_pre_init__(self) -> None:
        # Records look for a mark on every action, and an empty slot would raise an error each time.
        object.__setattr__(self, "_assumed", None)


@attrs.frozen
class Action(_Markable):
    """Something that a seat or the table does. ``str(action)`` is its notation.

    A subclass is a frozen attrs class with a ``verb``. Its text is the verb and then its fields:
    an ``int``, ``Card``, ``CardSet``, ``Suit``, ``Rank``, enum or ``Literal`` is written out, and
    may be optional; a true ``bool`` is written as its own name. For any other type or notation,
    override ``parse`` and ``__str__``. ``synonyms`` pairs other texts with the ones that they are
    read as, such as ``("nil", "bid 0")``.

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
        return cls(**read_fields(cls, words))

    def describe(self) -> str:
        """What follows a player's name in a sentence, such as ``passes``."""
        return Sentence("says '{}'", Sentence.listing(notation_of(self), " "))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: ``type`` (the verb), ``text`` and the fields."""
        from trickengine.engine.values import json_data

        return json_data.to_dict(self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __str__(self) -> str:
        if has_usual_notation(type(self)):
            return " ".join([self.verb, *spell_fields(self)])
        # A ``parse`` of the game's own gets each field as its plain text.
        words = [self.verb]
        for field in fields_of(type(self)):
            value = getattr(self, field.name)
            if field.kind is bool and isinstance(value, bool):
                words += [field.name] * value
            elif value is not None:
                words.append(str(value))
        return " ".join(words)


@per_class
def has_usual_notation(cls: Any) -> bool:
    """Whether a kind of action is read by ``Action.parse``."""
    return getattr(cls.parse, "__func__", None) is vars(Action)["parse"].__func__


def cards_named(action: Action) -> CardSet:
    """Every card that an action spells out."""
    if isinstance(action, (Discard, Give, Play)):
        return CardSet(None, action.card.bit, action.card.origin)
    named = CardSet()
    for field in fields_of(type(action)):
        if field.kind is Card or field.kind is CardSet:
            named |= getattr(action, field.name) or ()
    return named


def notation_of(action: Action) -> list[object]:
    """The words of an action's text. Those that spell its cards, suits or numbers are typed."""
    values = [getattr(action, field.name) for field in fields_of(type(action))]
    typed: dict[str, object] = {str(value): value for value in values if type(value) is int}
    words = str(action).split(" ")
    # Beside a rank, or a value that could hold cards, 4H may be a card rather than a bid.
    is_bid = all(isinstance(v, _SIMPLE) and not isinstance(v, Rank) for v in values)
    for suit in (value for value in values if isinstance(value, Suit)):
        for word in words:
            before = word.removesuffix(str(suit))
            if before != word and (not before or (before.isdecimal() and is_bid)):
                typed[word] = SuitSign(suit, before)
    typed |= {str(card): card for card in cards_named(action)}
    return [typed.get(word, word) for word in words]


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


def assuming(action: A, cards: CardSet) -> A:
    """An equal action, which remembers that from it on the place of these cards is made up.

    Those of a deal were never placed. An action that lays one of them down is a guess, unless it
    is marked with no cards. Any other guess is marked with all the cards that it could have named.
    A seat's action that names no card is marked with none if it ``is_made_up`` as a whole.
    """
    marked = copy.copy(action)
    object.__setattr__(marked, "_assumed", cards)
    return marked


def mark_of(action: object) -> CardSet | None:
    """The cards that ``assuming`` gave an action, if it was marked."""
    return getattr(action, "_assumed", None)


def is_made_up(action: Action) -> bool:
    """Whether an action without cards, such as a bid, only stands in for one that is not known."""
    return mark_of(action) is not None and not isinstance(action, Deal) and not cards_named(action)


def assumed_after(action: Action, assumed: CardSet) -> CardSet:
    """The cards whose place is made up after an action, given those before it."""
    mark = mark_of(action)
    if isinstance(action, Deal):
        return mark or CardSet()
    return assumed if mark is None else (assumed - cards_named(action)) | mark


def is_guess(action: Action, assumed: CardSet) -> bool:
    """Whether the cards that an action takes from a hand were made up, given those before it."""
    mark = mark_of(action)
    if mark is None:
        return not (isinstance(action, Play) or assumed.isdisjoint(cards_named(action)))
    return bool(mark)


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
class OpenBid(Action):
    """A bid of a ``number`` with no upper limit. A subclass sets its ``lowest`` and its ``step``.

    A phase lists only a ``ladder`` of them. It takes any higher one too, in whole steps, unless it
    names a rule against that.

    >>> print(*OpenBid.ladder(5)[:3], sep=", ")
    bid 5, bid 6, bid 7
    """

    verb = "bid"
    lowest: ClassVar[int] = 1
    step: ClassVar[int] = 1
    number: int

    @classmethod
    def ladder(cls, lowest: int | None = None, _count: int = 10) -> tuple[Self, ...]:
        """The first ten bids, from ``lowest`` on."""
        first = cls.lowest if lowest is None else lowest
        return tuple(map(cls, range(first, TOO_LARGE, cls.step)[:_count]))

    def describe(self) -> str:
        return Sentence("bids {}", self.number)


@attrs.frozen
class Play(Action):
    """Play a card. ``suit`` is the suit to follow, where the leader of a joker names one."""

    verb = "play"
    card: Card = attrs.field(converter=_card)
    suit: Suit | None = None

    def describe(self) -> str:
        if self.suit is None:
            return Sentence("plays {}", self.card)
        return Sentence("plays {}, calling for {}", self.card, self.suit)


@attrs.frozen
class Discard(Action):
    """Put one card out of play."""

    verb = "discard"
    card: Card = attrs.field(converter=_card)

    def describe(self) -> str:
        return Sentence("discards {}", self.card)


@attrs.frozen
class Give(Action):
    """Hand one card, face down, to another seat."""

    verb = "give"
    card: Card = attrs.field(converter=_card)

    def describe(self) -> str:
        return Sentence("gives {}", self.card)


END = End()
PASS = Pass()
