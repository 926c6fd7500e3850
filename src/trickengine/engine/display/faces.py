"""What is printed on a card. Every display takes it from here."""

import functools
from typing import Final, NamedTuple

from trickengine.cards import JOKER, Card, Rank, Suit
from trickengine.cards.suits import Colour
from trickengine.engine.values.sentences import SuitSign

# Each is dark enough to be read on a white card.
_INKS: Final[dict[Colour, str]] = {
    "black": "#000000",
    "red": "#d00020",
    "green": "#14792b",
    "blue": "#1257c4",
    "yellow": "#997000",
    "brown": "#6b3a12",
    "orange": "#c85000",
    "purple": "#7028a8",
    "pink": "#c82888",
    "grey": "#666666",
}


class Face(NamedTuple):
    """A card, a suit or a bid as it is drawn. ``name`` is how it is read aloud."""

    before: str
    symbol: str
    after: str
    name: str
    ink: str

    def __str__(self) -> str:
        return f"{self.before}{self.symbol}{self.after}"


@functools.lru_cache(maxsize=1024)
def face_of(thing: Card | Suit | SuitSign) -> Face:
    """The face of a card, of a suit alone, or of a suit within a bid.

    >>> print(face_of(Card("TH")), face_of(SuitSign(Suit.SPADES, "4", "X")))
    10♥ 4♠X
    """
    if isinstance(thing, Card):
        return Face(_corner(thing), thing.symbol, "", thing.name, _INKS[thing.colour])
    sign = SuitSign(thing) if isinstance(thing, Suit) else thing
    name = f"{sign.before} {sign.suit.plural} {sign.after}".strip()
    return Face(sign.before, sign.suit.symbol, sign.after, name, _INKS[sign.suit.colour])


def _corner(card: Card) -> str:
    if card.rank is None:
        return "Jk" if card == JOKER else str(card)
    return "10" if card.rank is Rank.TEN else str(card.rank)
