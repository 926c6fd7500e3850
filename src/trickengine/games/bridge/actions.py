"""What a Bridge player may say."""

import re
from collections.abc import Sequence
from typing import Final

import attrs
from typing_extensions import Self

from trickengine import NotationError, Suit
from trickengine.engine import Action, Deal, End, Pass, Play, Sentence, SuitSign

STRAINS: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES, None)
"""From the lowest to the highest. ``None`` is no trump."""


@attrs.frozen
class Bid(Action):
    """Offer to take six tricks more than ``level``. A ``strain`` of ``None`` is no trump."""

    verb = "bid"
    level: int
    strain: Suit | None

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        match = re.fullmatch(r"([1-7]) ?([A-Z]+)", " ".join(words))
        if not match:
            raise NotationError("A bid is a level from 1 to 7 and a strain: 'bid 4H' or 'bid 3NT'.")
        return cls(int(match[1]), None if match[2] in ("N", "NT") else Suit(match[2]))

    @property
    def tricks(self) -> int:
        """How many tricks it promises."""
        return 6 + self.level

    def describe(self) -> str:
        return Sentence("bids {}", written(self))

    def __str__(self) -> str:
        return f"bid {short(self)}"


def short(bid: Bid) -> str:
    """A bid as players write it, such as ``3NT``."""
    return f"{bid.level}{bid.strain or 'NT'}"


def written(bid: Bid, doubles: str = "") -> SuitSign | str:
    """The same as a value for a sentence, with an X for each double."""
    if bid.strain is None:
        return short(bid) + doubles
    return SuitSign(bid.strain, str(bid.level), doubles)


@attrs.frozen
class Double(Action):
    """Raise the stakes on the opponents' bid."""

    verb = "double"

    def describe(self) -> str:
        return "doubles"


@attrs.frozen
class Redouble(Action):
    """Raise the stakes again, after the opponents' double."""

    verb = "redouble"

    def describe(self) -> str:
        return "redoubles"


Call = Pass | Double | Redouble | Bid
BridgeAction = Deal | End | Pass | Double | Redouble | Bid | Play
