"""What a Skat player may say."""

from collections.abc import Sequence
from typing import Final, Literal

import attrs
from typing_extensions import Self

from trickengine import NotationError, Suit
from trickengine.engine import Action, Deal, Discard, End, Pass, Play, Sentence

Game = Literal["diamonds", "hearts", "spades", "clubs", "grand", "null"]
Announcement = Literal["schneider", "schwarz", "ouvert"]

TRUMP_SUITS: Final[dict[Game, Suit | None]] = {
    "diamonds": Suit.DIAMONDS,
    "hearts": Suit.HEARTS,
    "spades": Suit.SPADES,
    "clubs": Suit.CLUBS,
    "grand": None,
    "null": None,
}
ANNOUNCEMENTS: Final[tuple[Announcement, ...]] = ("schneider", "schwarz", "ouvert")


@attrs.frozen
class Bid(Action):
    """Offer to play a game that is worth at least ``value``."""

    verb = "bid"
    value: int

    def describe(self) -> str:
        return Sentence("bids {}", self.value)


@attrs.frozen
class Hold(Action):
    """Match the bid, which is enough for the seat that is bid to."""

    verb = "hold"

    def describe(self) -> str:
        return "holds"


@attrs.frozen
class Pickup(Action):
    """Take the skat into the hand, and so give up a hand game."""

    verb = "pickup"

    def describe(self) -> str:
        return "takes the skat"


@attrs.frozen
class Declare(Action):
    """Name the ``game``, and what is ``announced`` with it.

    >>> print(Declare("clubs"), "/", Declare("null", "ouvert"))
    declare C / declare null ouvert
    """

    verb = "declare"
    game: Game
    announced: Announcement | None = None

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        for game, trump in TRUMP_SUITS.items():
            spellings = [game.upper(), *([str(trump), trump.symbol] if trump else [])]
            if words and words[0] in spellings:
                for announced in (None, *ANNOUNCEMENTS):
                    if list(words[1:]) == (announced or "").upper().split():
                        return cls(game, announced)
        raise NotationError(
            "'declare' must be followed by C, S, H, D, grand or null, "
            "and at most one of schneider, schwarz and ouvert."
        )

    def describe(self) -> str:
        words = [TRUMP_SUITS.get(self.game) or self.game, self.announced]
        return Sentence("declares {}", Sentence.listing(filter(None, words), " "))

    def __str__(self) -> str:
        announced = f" {self.announced}" if self.announced else ""
        return f"declare {TRUMP_SUITS.get(self.game) or self.game}{announced}"


SkatAction = Deal | End | Pass | Bid | Hold | Pickup | Discard | Declare | Play
