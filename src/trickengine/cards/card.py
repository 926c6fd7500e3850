"""A single card."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.errors import NotationError, quote
from trickengine.cards.suits import Rank, Suit, tidy

_RANKS: Final = tuple(Rank)
_SUITS: Final = tuple(Suit)
_TEXTS: Final = (*[f"{rank}{suit}" for suit in _SUITS for rank in _RANKS], "JK")
_INDEXES: Final = {text: index for index, text in enumerate(_TEXTS)}


def _read(card: object) -> int:
    """The index of a card, or of its text."""
    if isinstance(card, Card):
        return card._index
    if isinstance(card, str):
        index = _INDEXES.get(card)
        if index is None:
            index = _INDEXES.get("".join(tidy(card).split()).replace("10", "T"))
        if index is not None:
            return index
    raise NotationError(
        f"{quote(card)} is not a card: write a rank and a suit, such as 9C, TH or AS, "
        "or JK for the joker."
    )


@final
class Card:
    """A playing card, made from its text or from a rank and a suit.

    >>> Card("10♥") == Card(Rank.TEN, Suit.HEARTS)
    True
    >>> print(Card("jd"))
    JD

    Cards sort by suit and then by rank, which says nothing of their strength in a game.
    """

    __slots__ = ("_bit", "_index")

    def __init__(self, card: object, suit: object = None) -> None:
        index = _read(card if suit is None else f"{Rank(card)}{Suit(suit)}")  # type: ignore[arg-type]
        self._index: Final[int] = index
        self._bit: Final[int] = 1 << index

    @property
    def rank(self) -> Rank | None:
        """``None`` for the joker."""
        return None if self._index == 52 else _RANKS[self._index % 13]

    @property
    def suit(self) -> Suit | None:
        """The printed suit, or ``None`` for the joker. A game may count it as another."""
        return None if self._index == 52 else _SUITS[self._index // 13]

    @property
    def index(self) -> int:
        """Internal: the place of a card in ``CARDS``."""
        return self._index

    @property
    def bit(self) -> int:
        """Internal: the mask of one card."""
        return self._bit

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self._index == other._index

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Card):
            raise TypeError(f"A card sorts only among cards, not with {quote(other)}.")
        return self._index < other._index

    def __le__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._index <= other._index

    def __gt__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._index > other._index

    def __ge__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._index >= other._index

    def __hash__(self) -> int:
        return self._index

    def __str__(self) -> str:
        return _TEXTS[self._index]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (str(self),)


CARDS: Final = tuple([Card(text) for text in _TEXTS])
JOKER: Final = CARDS[52]


def suit_index(suit: Suit) -> int:
    """The place of a suit in ``SUITS``."""
    index = 0
    while _SUITS[index] is not suit:
        index += 1
    return index


def suit_at(index: int) -> Suit:
    """The suit at a place in ``SUITS``."""
    return _SUITS[index]


def as_card(card: Card | str | object) -> Card:
    """A card, given the card or its text."""
    return card if isinstance(card, Card) else CARDS[_read(card)]
