"""What a Euchre player may say."""

from collections.abc import Sequence

import attrs
from typing_extensions import Self

from trickengine import CardSet, NotationError, Suit
from trickengine.engine import Action, Deal, Discard, End, Give, Pass, Play, Sentence


@attrs.frozen
class Order(Action):
    """Make the up-card's suit trump, in round one."""

    verb = "order"
    synonyms = (
        ("order up", "order"),
        ("order it up", "order"),
        ("pick up", "order"),
        ("pick it up", "order"),
    )
    alone: bool = False

    def describe(self) -> str:
        return "orders it up" + ", alone" * self.alone


@attrs.frozen
class Call(Action):
    """Name trump in round two. A ``suit`` of ``None`` is no trump."""

    verb = "call"
    suit: Suit | None
    alone: bool = False

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        if not words or list(words[1:]) not in ([], ["ALONE"]):
            raise NotationError("A call is written 'call H', 'call H alone' or 'call NT'.")
        return cls(None if words[0] == "NT" else Suit(words[0]), alone=len(words) == 2)

    def describe(self) -> str:
        return Sentence("calls {}" + ", alone" * self.alone, self.suit or "no trump")

    def __str__(self) -> str:
        return f"call {'NT' if self.suit is None else self.suit}" + " alone" * self.alone


@attrs.frozen
class DefendAlone(Action):
    """Take on a lone maker without one's partner."""

    verb = "defend alone"

    def describe(self) -> str:
        return "defends alone"


@attrs.frozen
class Under(Action):
    """Swap three low cards for three undealt ones."""

    verb = "under"
    cards: CardSet = attrs.field(converter=CardSet)

    def describe(self) -> str:
        return Sentence("goes under with {}", self.cards)


@attrs.frozen
class Redeal(Action):
    """Show a poor hand, and have the cards dealt again."""

    verb = "redeal"

    def describe(self) -> str:
        return "asks for a redeal"


EuchreAction = (
    Deal | End | Pass | Order | Call | DefendAlone | Under | Redeal | Discard | Give | Play
)
