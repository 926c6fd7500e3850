"""Events, and the ones that all games share."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic

import attrs
from typing_extensions import TypeVar

from trickengine.cards import Card, CardSet
from trickengine.engine.values.actions import Action
from trickengine.engine.values.facts import F_co
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.rulings import Ruling, points_in_words, ruling_in_words
from trickengine.engine.values.sentences import Sentence, deed
from trickengine.engine.values.statements import Statement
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
    """A hand was dealt. What the seat did not see is ``None``.

    Where the hands differ in size, ``hand_size`` is the largest, and ``hand_sizes`` has them all.
    """

    kind = "dealt"
    dealer: int
    hand_size: int
    hands: tuple[CardSet | None, ...]
    undealt: tuple[Card, ...] | None
    hand_sizes: tuple[int, ...] | None = attrs.field(
        default=None, repr=False, metadata={"omit_none": True}
    )

    def sizes(self) -> tuple[int, ...]:
        """Internal: how many cards each seat was dealt."""
        return self.hand_sizes or (self.hand_size,) * len(self.hands)

    def describe(self, names: Sequence[str]) -> str:
        return deed(names[self.dealer], "deals")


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
        does = self.action.describe()
        if self.owner is not None:
            does = Sentence("{} for {}", does, names[self.owner])
        return deed(names[self.seat], does)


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
        what = self.cards or ("a card" if self.count == 1 else Sentence("{} cards", self.count))
        if self.target.seat is None:
            return Sentence("{} is turned up." if self.count == 1 else "{} are turned up.", what)
        taker = names[self.target.seat]
        is_discard = self.source == Pile("hand", self.target.seat)
        if self.target.kind == "won" and not is_discard:
            if self.source.kind == "won":
                loser = names[self.source.seat or 0]
                return deed(taker, Sentence("takes {} from the winnings of {}", what, loser))
            return deed(taker, Sentence("gets {} as winnings", what))
        if self.target.kind == "trick":
            return deed(taker, Sentence("plays {} face down", what))
        if self.source.seat is None:
            return deed(taker, Sentence("picks up {}", what))
        giver = names[self.source.seat]
        if self.source.kind == "aside":
            return deed(taker, Sentence("gets {} from {}", what, giver))
        if self.cards is not None:
            return ""
        if is_discard:
            return deed(giver, Sentence("lays {} face down", what))
        return deed(giver, Sentence("gives {} to {}", what, taker))


@attrs.frozen
class Shown(Event):
    """A seat showed cards to all, and they stay in its hand."""

    kind = "shown"
    seat: int
    cards: CardSet

    def describe(self, names: Sequence[str]) -> str:
        return deed(names[self.seat], Sentence("shows {}", self.cards))


@attrs.frozen
class Looked(Event):
    """A seat took up the hand that had been kept from it. ``cards`` is ``None`` for the others."""

    kind = "looked"
    seat: int
    cards: CardSet | None

    def describe(self, names: Sequence[str]) -> str:
        if self.cards is None:
            return ""
        return deed(names[self.seat], Sentence("holds {}", self.cards))


@attrs.frozen
class SatOut(Event):
    """A seat takes no part in the play of this hand."""

    kind = "sat_out"
    seat: int

    def describe(self, names: Sequence[str]) -> str:
        return deed(names[self.seat], "sits out")


@attrs.frozen
class ShowedVoid(Event):
    """The card just played proves that its seat holds none of these, as by not following suit."""

    kind = "showed_void"
    seat: int
    cards: CardSet


@attrs.frozen
class Stated(Event):
    """All learn something true of a seat's hand as it now is, such as what its bid requires."""

    kind = "stated"
    seat: int
    statement: Statement


@attrs.frozen
class TrickWon(Event):
    """A trick was finished. ``number`` counts from 1."""

    kind = "trick_won"
    number: int
    trick: Trick

    def describe(self, names: Sequence[str]) -> str:
        winner = self.trick.winner
        return "" if winner is None else Sentence("{} wins trick {}.", names[winner], self.number)


@attrs.frozen
class HandScored(Event, Generic[F_co]):
    """A hand was played out and scored."""

    kind = "hand_scored"
    result: HandResult[F_co]

    def describe(self, names: Sequence[str]) -> str:
        points = points_in_words(self.result.points, names)
        outcome = self.result.outcome.replace("_", " ").capitalize()
        # The outcome is the contract's, and those who score may be the other side.
        ended = "" if self.result.outcome == "scored" else f"{outcome}."
        scored = Sentence("Points: {}.", points) if points else "Nobody scores."
        return Sentence.passage([ended, scored])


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
        if not self.winners:
            return "Nobody wins."
        winners = Sentence.listing((names[seat] for seat in self.winners), last=" and ")
        return Sentence("{} wins." if len(self.winners) == 1 else "{} win.", winners)


CommonEvent = (
    Dealt
    | Acted[A_co]
    | Ruled
    | Moved
    | Shown
    | Looked
    | SatOut
    | ShowedVoid
    | Stated
    | TrickWon
    | HandScored[F_co]
    | ThrownIn
    | GameOver
)
"""The events of every game, generic in its actions and facts. A game adds its own."""
