"""What a Bid Euchre player may say."""

from collections.abc import Sequence

import attrs
from typing_extensions import Self

from trickengine import NotationError, Suit
from trickengine.engine import Action, Deal, End, Pass, Play, Sentence
from trickengine.primitives import SuitBid


@attrs.frozen
class Bid(SuitBid):
    """Offer to take ``number`` tricks. A ``suit`` of ``None`` is no trump, high or ``low``."""

    form = "A bid is written 'bid 4H', 'bid 4NT' or 'bid 4LOW'."
    low: bool = False

    def __attrs_post_init__(self) -> None:
        _check_strain(self.suit, self.low)

    def describe(self) -> str:
        return Sentence("bids {} in {}", self.number, strain_of(self))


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
        return cls(None, words[0] == "LOW") if words[0] in ("NT", "LOW") else cls(Suit(words[0]))

    def describe(self) -> str:
        return Sentence("shoots the moon in {}", strain_of(self))

    def __str__(self) -> str:
        return f"moon {self.suit or ('LOW' if self.low else 'NT')}"


def strain_of(bid: Bid | Moon) -> Suit | str:
    """What a bid is to be played in, as a value for a sentence."""
    return bid.suit or ("low no trump" if bid.low else "high no trump")


def strain_in_words(bid: Bid | Moon) -> str:
    """The same as text."""
    strain = strain_of(bid)
    return strain.plural if isinstance(strain, Suit) else strain


def _check_strain(suit: Suit | None, low: bool) -> None:
    if low and suit is not None:
        raise NotationError("Only no trump can be played low.")


BidEuchreAction = Deal | End | Pass | Bid | Moon | Play
