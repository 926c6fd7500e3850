"""What is printed on a card. Every display takes it from here."""

import functools
from typing import NamedTuple

from trickengine.cards import Card, Rank, Suit
from trickengine.engine.values.sentences import SuitSign


class Face(NamedTuple):
    """A card, a suit or a bid as it is drawn. ``name`` is how it is read aloud."""

    before: str
    symbol: str
    after: str
    name: str
    is_red: bool

    def __str__(self) -> str:
        return f"{self.before}{self.symbol}{self.after}"


@functools.lru_cache(maxsize=1024)
def face_of(thing: Card | Suit | SuitSign) -> Face:
    """The face of a card, of a suit alone, or of a suit within a bid.

    >>> print(face_of(Card("TH")), face_of(SuitSign(Suit.SPADES, "4", "X")))
    10♥ 4♠X
    """
    if isinstance(thing, Card):
        if thing.rank is None or thing.suit is None:
            return Face("Jk", "★", "", "joker", is_red=False)
        rank, suit = thing.rank, thing.suit
        index, word = (str(rank), rank.name.lower()) if rank > Rank.TEN else (str(rank.value),) * 2
        return Face(index, suit.symbol, "", f"{word} of {suit.plural}", suit.is_red)
    sign = SuitSign(thing) if isinstance(thing, Suit) else thing
    name = f"{sign.before} {sign.suit.plural} {sign.after}".strip()
    return Face(sign.before, sign.suit.symbol, sign.after, name, sign.suit.is_red)
