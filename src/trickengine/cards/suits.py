"""Suits and ranks."""

from enum import Enum, IntEnum

from trickengine.cards.errors import NotationError, quote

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
    """

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    def __init__(self, letter: object) -> None:
        self._index = _LETTERS.index(str(letter))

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
        """One of ``♣♦♥♠``."""
        return _SYMBOLS[self._index]

    @property
    def plural(self) -> str:
        """The name as it stands in a sentence, such as ``hearts``."""
        return self.name.lower()

    @property
    def is_red(self) -> bool:
        """True for diamonds and hearts."""
        return self._index in (1, 2)

    @property
    def same_colour(self) -> "Suit":
        """The other suit of this colour."""
        return SUITS[3 - self._index]

    def __str__(self) -> str:
        return _LETTERS[self._index]

    def __repr__(self) -> str:
        return f"Suit.{self.name}"


SUITS = tuple(Suit)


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

    @classmethod
    def _missing_(cls, value: object) -> "Rank":
        text = tidy(value) if isinstance(value, str) else None
        for rank in cls:
            if text == str(rank) or (text == "10" and rank == 10):
                return rank
        raise NotationError(f"{quote(value)} is not a rank: write 2 to 9, T, J, Q, K or A.")

    def __str__(self) -> str:
        return _RANK_LETTERS[self - 2]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Rank.{self.name}"
