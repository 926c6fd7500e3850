"""What a Bid Euchre player may say."""

import re
from collections.abc import Sequence

import attrs
from typing_extensions import Self

from trickengine import NotationError, Suit
from trickengine.engine import Action, Deal, End, Pass, Play, Sentence


@attrs.frozen
class Bid(Action):
    """Offer to take ``number`` tricks. A ``suit`` of ``None`` is no trump, high or ``low``."""

    verb = "bid"
    number: int
    suit: Suit | None
    low: bool = False

    def __attrs_post_init__(self) -> None:
        _check_strain(self.suit, self.low)

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        match = re.fullmatch(r"([0-9]{1,4}) ?(\S+)", " ".join(words))
        if not match:
            raise NotationError("A bid is written 'bid 4H', 'bid 4NT' or 'bid 4LOW'.")
        return cls(int(match[1]), *_read_strain(match[2]))

    def describe(self) -> str:
        return Sentence("bids {} in {}", self.number, strain_of(self))

    def __str__(self) -> str:
        return f"bid {self.number}{_strain_as_text(self)}"


@attrs.frozen
class Moon(Action):
    """Offer to take every trick alone. ``suit`` and ``low`` are as in a ``Bid``."""

    verb = "moon"
    suit: Suit | None
    low: bool = False

    def __attrs_post_init__(self) -> None:
        _check_strain(self.suit, self.low)

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        if len(words) != 1:
            raise NotationError("A moon is written 'moon H', 'moon NT' or 'moon LOW'.")
        return cls(*_read_strain(words[0]))

    def describe(self) -> str:
        return Sentence("shoots the moon in {}", strain_of(self))

    def __str__(self) -> str:
        return f"moon {_strain_as_text(self)}"


def strain_of(bid: Bid | Moon) -> Suit | str:
    """What a bid is to be played in, as a value for a sentence."""
    return bid.suit or ("low no trump" if bid.low else "high no trump")


def strain_in_words(bid: Bid | Moon) -> str:
    """The same as text."""
    strain = strain_of(bid)
    return strain.plural if isinstance(strain, Suit) else strain


def _strain_as_text(bid: Bid | Moon) -> str:
    return str(bid.suit) if bid.suit else "LOW" if bid.low else "NT"


def _read_strain(word: str) -> tuple[Suit | None, bool]:
    return (None, word == "LOW") if word in ("NT", "LOW") else (Suit(word), False)


def _check_strain(suit: Suit | None, low: bool) -> None:
    if low and suit is not None:
        raise NotationError("Only no trump can be played low.")


BidEuchreAction = Deal | End | Pass | Bid | Moon | Play
