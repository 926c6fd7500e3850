"""Suits and ranks."""

import functools
from enum import Enum, IntEnum
from typing import Any, Literal

from trickengine.cards.errors import NotationError, quote

Colour = Literal[
    "black", "red", "green", "blue", "yellow", "brown", "orange", "purple", "pink", "grey"
]
"""The colours in which every display can draw a card."""

_LETTERS = "CDHS"
_SYMBOLS = "♣♦♥♠"
_RANK_LETTERS = "23456789TJQKA"
# Phones follow a suit symbol with a variation selector, which is invisible.
_PLAIN = str.maketrans(_SYMBOLS + "♧♢♡♤", _LETTERS * 2, "\ufe0e\ufe0f")


def tidy(text: str) -> str:
    """Upper-case notation, with suit symbols turned into letters."""
    return text.translate(_PLAIN).upper().strip()


class Suit(Enum):
    """A suit. It is read from its letter, symbol or name.

    >>> Suit("h") is Suit("♥") is Suit.HEARTS
    True

    The members are the four French suits. ``define_suit`` makes others, for a game's own pack.
    """

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __init__(self, letter: object) -> None:
        self._symbol = _SYMBOLS[_LETTERS.index(str(letter))]
        self._plural = self.name.lower()
        self._colour: Colour = "red" if letter in ("D", "H") else "black"

    # Members are singletons, and Enum's own hash is a slow Python call.
    __hash__ = object.__hash__

    @classmethod
    def _missing_(cls, value: object) -> "Suit":
        text = tidy(value) if isinstance(value, str) else None
        for suit in cls:
            if text in (suit.value, suit.name):
                return suit
        raise NotationError(f"{quote(value)} is not a suit: write C, D, H or S.")

    @property
    def symbol(self) -> str:
        """What is printed for the suit, such as ``♣``."""
        return self._symbol

    @property
    def plural(self) -> str:
        """The name as it stands in a sentence, such as ``hearts``."""
        return self._plural

    @property
    def colour(self) -> Colour:
        """The colour in which its cards are drawn."""
        return self._colour

    @property
    def is_red(self) -> bool:
        """True for diamonds and hearts."""
        return self._colour == "red"

    @property
    def same_colour(self) -> "Suit":
        """The other French suit of this colour."""
        return _SAME_COLOUR[self]

    def __str__(self) -> str:
        return self._value_

    def __repr__(self) -> str:
        return f"Suit.{self.name}" if self in SUITS else f"<Suit {self}: {self._plural}>"

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        if self in SUITS:
            return Suit, (self._value_,)
        return own_suit, (self._value_, self._plural, self._symbol, self._colour)


SUITS = tuple(Suit)
_SAME_COLOUR = dict(zip(SUITS, reversed(SUITS), strict=True))


@functools.cache
def own_suit(letter: str, plural: str, symbol: str, colour: Colour) -> Suit:
    """The one suit that looks like this. It is a ``Suit`` but no member, as joined flags are."""
    suit = object.__new__(Suit)
    vars(suit).update(
        _value_=letter, _name_=plural.upper(), _plural=plural, _symbol=symbol, _colour=colour
    )
    return suit


class Rank(IntEnum):
    """A rank, from 2 up to the ace, which is 14. It is also read from its letter."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    def __init__(self, number: object) -> None:
        self._text = _RANK_LETTERS[self - 2]

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        text = tidy(value) if isinstance(value, str) else None
        for rank in cls:
            if text == str(rank) or (text == "10" and rank == 10):
                return rank
        raise NotationError(f"{quote(value)} is not a rank: write 2 to 9, T, J, Q, K or A.")

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Rank.{self.name}" if self._is_standard() else f"<Rank {self}>"

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return (Rank, (int(self),)) if self._is_standard() else (own_rank, (str(self), int(self)))

    def _is_standard(self) -> bool:
        return self._name_ != self._text


@functools.cache
def own_rank(text: str, number: int) -> Rank:
    """The one rank with this text and number, for a game's own pack. It is no member."""
    rank = int.__new__(Rank, number)
    vars(rank).update(_value_=number, _name_=text, _text=text)
    return rank
