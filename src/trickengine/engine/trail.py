"""Notes of what happened and who saw it. They become events only when somebody asks."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, size_of
from trickengine.cards.suits import Suit
from trickengine.engine.events import Event, Moved
from trickengine.engine.values import Pile, Trick

# An audience is a bit mask of seats. Spectators are in no audience but this one.
EVERYONE: Final = -1

UNDEALT: Final = Pile("undealt")
TURNED: Final = Pile("turned")
MOST_SEATS: Final = 26
HANDS: Final = tuple([Pile("hand", seat) for seat in range(MOST_SEATS)])
ASIDES: Final = tuple([Pile("aside", seat) for seat in range(MOST_SEATS)])


class Note:
    """One happening, linked to the one before it in the hand."""

    __slots__ = ("audience", "before")

    before: Note | None
    audience: int

    def in_full(self) -> Event:
        """The event as its audience saw it."""
        raise NotImplementedError

    def from_outside(self) -> Event | None:
        """The event as everybody else saw it, if at all."""
        return None


@final
class Announcement(Note):
    """An event that is ready made, with what those outside its audience get instead."""

    __slots__ = ("_event", "_outside")

    def __init__(
        self, before: Note | None, audience: int, event: Event, outside: Event | None = None
    ) -> None:
        self.before = before
        self.audience = audience
        self._event: Final = event
        self._outside: Final = outside

    def in_full(self) -> Event:
        return self._event

    def from_outside(self) -> Event | None:
        return self._outside


@final
class Move(Note):
    """Cards going from one pile to another."""

    __slots__ = ("among", "mask", "source", "target")

    def __init__(
        self,
        before: Note | None,
        audience: int,
        source: Pile,
        target: Pile,
        mask: int,
        among: CardSet | None = None,
    ) -> None:
        self.before = before
        self.audience = audience
        self.source: Final = source
        self.target: Final = target
        self.mask: Final = mask
        self.among: Final = among

    def in_full(self) -> Event:
        cards = CardSet(None, self.mask)
        return Moved(self.source, self.target, size_of(self.mask), cards, self.among)

    def from_outside(self) -> Event | None:
        return Moved(self.source, self.target, size_of(self.mask), None, self.among)


@final
class Taken:
    """A finished trick. Trick play fills in a blank, which is quicker than passing arguments."""

    __slots__ = ("_trick", "cards", "seats", "suit", "winner")

    cards: tuple[Card, ...]
    seats: tuple[int, ...]
    suit: Suit
    winner: int
    _trick: Trick | None

    def won_by(self, seat: int) -> Taken:
        """This trick, had it gone to another seat."""
        taken = Taken()
        taken.cards, taken.seats, taken.suit = self.cards, self.seats, self.suit
        taken.winner, taken._trick = seat, None
        return taken

    def trick(self) -> Trick:
        """The public form, built once."""
        trick = self._trick
        if trick is None:
            trick = Trick(self.seats[0], self.cards, self.seats, self.suit, self.winner)
            self._trick = trick
        return trick
