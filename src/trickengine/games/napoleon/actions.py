"""What a Napoleon player may say."""

import re
from collections.abc import Sequence

import attrs
from typing_extensions import Self

from trickengine import Card, NotationError, Suit
from trickengine.engine import Action, Deal, Discard, End, Pass, Play, Sentence


@attrs.frozen
class Bid(Action):
    """Offer to take ``number`` scoring cards, with ``suit`` as trump."""

    verb = "bid"
    number: int
    suit: Suit

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        match = re.fullmatch(r"([0-9]{1,4}) ?([A-Z]+)", " ".join(words))
        if not match:
            raise NotationError("A bid is a number and a suit, as in 'bid 13H'.")
        return cls(int(match[1]), Suit(match[2]))

    def describe(self) -> str:
        return Sentence("bids {} in {}", self.number, self.suit)

    def __str__(self) -> str:
        return f"bid {self.number}{self.suit}"


@attrs.frozen
class Partner(Action):
    """Name the card whose holder is Napoleon's partner."""

    verb = "partner"
    seen_by = "all"
    card: Card = attrs.field(converter=Card)

    def describe(self) -> str:
        return Sentence("calls the holder of {} as partner", self.card)


NapoleonAction = Deal | End | Pass | Bid | Partner | Discard | Play
