"""Events, and the ones that all games share."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

import attrs
from typing_extensions import TypeVar

from trickengine.cards import Card, CardSet
from trickengine.engine.errors import listed
from trickengine.engine.values.actions import Action
from trickengine.engine.values.facts import F_co
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.rulings import Ruling, ruling_in_words
from trickengine.engine.values.trick import Trick

A_co = TypeVar("A_co", bound=Action, covariant=True, default=Action)


@attrs.frozen
class Event:
    """Something that an action caused. A subclass is a frozen attrs class with a ``kind``."""

    kind: ClassVar[str]

    def describe(self, names: Sequence[str]) -> str:
        """A sentence, given a name for each seat. It is empty if another event says it all."""
        return ""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: ``type`` (the kind) and the fields."""
        from trickengine.engine.values import json_data

        return json_data.to_dict(self)


@attrs.frozen
class Dealt(Event):
    """A hand was dealt. What the seat did not see is ``None``."""

    kind = "dealt"
    dealer: int
    hand_size: int
    hands: tuple[CardSet | None, ...]
    undealt: tuple[Card, ...] | None

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.dealer]} deals."


@attrs.frozen
class Acted(Event, Generic[A_co]):
    """A seat acted. Those from whom the action is a secret get only its verb.

    ``owner`` is the seat whose card it played, where that was not its own.
    """

    kind = "acted"
    seat: int
    verb: str
    action: A_co | None
    owner: int | None = attrs.field(default=None, repr=False, metadata={"omit_none": True})

    def describe(self, names: Sequence[str]) -> str:
        if self.action is None:
            return ""
        for_whom = "" if self.owner is None else f" for {names[self.owner]}"
        return f"{names[self.seat]} {self.action.describe()}{for_whom}."


@attrs.frozen
class Ruled(Event):
    """The table made a ruling. It can occur in any game, but only in one that was given rulings."""

    kind = "ruled"
    ruling: Ruling

    def describe(self, names: Sequence[str]) -> str:
        return ruling_in_words(self.ruling, names)


@attrs.frozen
class Moved(Event):
    """Cards changed place, other than by being played.

    ``cards`` is ``None`` for a seat that did not see them. ``among``, if given, is the set that
    the rules say they were chosen from.
    """

    kind = "moved"
    source: Pile
    target: Pile
    count: int
    cards: CardSet | None
    among: CardSet | None = None

    def describe(self, names: Sequence[str]) -> str:
        what = str(self.cards or ("a card" if self.count == 1 else f"{self.count} cards"))
        if self.target.seat is None:
            return f"{what} is turned up."
        taker = names[self.target.seat]
        if self.source.seat is None:
            return f"{taker} picks up {what}."
        giver = names[self.source.seat]
        if self.source.kind == "aside":
            return f"{taker} gets {what} from {giver}."
        if self.cards is not None:
            return ""
        if self.target.kind == "aside":
            return f"{giver} lays {what} face down."
        return f"{giver} gives {what} to {taker}."


@attrs.frozen
class Shown(Event):
    """A seat showed cards to all, and they stay in its hand."""

    kind = "shown"
    seat: int
    cards: CardSet

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} shows {self.cards}."


@attrs.frozen
class Looked(Event):
    """A seat took up the hand that had been kept from it. ``cards`` is ``None`` for the others."""

    kind = "looked"
    seat: int
    cards: CardSet | None

    def describe(self, names: Sequence[str]) -> str:
        return "" if self.cards is None else f"{names[self.seat]} holds {self.cards}."


@attrs.frozen
class SatOut(Event):
    """A seat takes no part in the play of this hand."""

    kind = "sat_out"
    seat: int

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.seat]} sits out."


@attrs.frozen
class ShowedVoid(Event):
    """The card just played proves that its seat holds none of these, as by not following suit."""

    kind = "showed_void"
    seat: int
    cards: CardSet


@attrs.frozen
class TrickWon(Event):
    """A trick was finished. ``number`` counts from 1."""

    kind = "trick_won"
    number: int
    trick: Trick

    def describe(self, names: Sequence[str]) -> str:
        winner = self.trick.winner
        return "" if winner is None else f"{names[winner]} wins trick {self.number}."


@attrs.frozen
class HandScored(Event, Generic[F_co]):
    """A hand was played out and scored."""

    kind = "hand_scored"
    result: HandResult[F_co]

    def describe(self, names: Sequence[str]) -> str:
        points = [f"{names[s]} {p:+}" for s, p in enumerate(self.result.points) if p]
        outcome = self.result.outcome.replace("_", " ").capitalize()
        return f"{outcome}: {', '.join(points) or 'nobody scores'}."


@attrs.frozen
class ThrownIn(Event):
    """A hand was given up without a score."""

    kind = "thrown_in"

    def describe(self, names: Sequence[str]) -> str:
        return "The hand is thrown in."


@attrs.frozen
class GameOver(Event):
    """The game has ended."""

    kind = "game_over"
    winners: tuple[int, ...]

    def describe(self, names: Sequence[str]) -> str:
        winners = listed((names[seat] for seat in self.winners), "and")
        return f"{winners} wins." if len(self.winners) == 1 else f"{winners} win."


CommonEvent = (
    Dealt
    | Acted[A_co]
    | Ruled
    | Moved
    | Shown
    | Looked
    | SatOut
    | ShowedVoid
    | TrickWon
    | HandScored[F_co]
    | ThrownIn
    | GameOver
)
"""The events of every game, generic in its actions and facts. A game adds its own."""
