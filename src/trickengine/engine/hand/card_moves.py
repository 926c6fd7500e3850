"""Notes of the card moves and announcements of a hand, each with the seats that saw it.

They become events only when somebody asks.
"""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import STANDARD, Pack
from trickengine.cards.cardset import CardSet, from_mask
from trickengine.cards.masks import size_of
from trickengine.engine.values.caching import builder_of
from trickengine.engine.values.events import Event, Moved, Stated
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.recent import Recent

# An audience has a bit for each seat. Spectators are in no audience but this one.
EVERYONE: Final = -1
SPECTATOR: Final = -1

MOST_SEATS: Final = 26
UNDEALT: Final = Pile("undealt")
TURNED: Final = Pile("turned")
HANDS: Final = [Pile("hand", seat) for seat in range(MOST_SEATS)]
ASIDES: Final = [Pile("aside", seat) for seat in range(MOST_SEATS)]
WINNINGS: Final = [Pile("won", seat) for seat in range(MOST_SEATS)]
FACE_DOWN: Final = [Pile("trick", seat) for seat in range(MOST_SEATS)]

_MOVES: Final = Recent()
_moved: Final = builder_of(Moved)


class TableNote:
    """One happening, linked to the one before it in the hand."""

    __slots__ = ("audience", "before")

    def __init__(self, before: TableNote | None, audience: int) -> None:
        self.before: Final = before
        self.audience: Final = audience

    def in_full(self) -> Event:
        """The event as its audience saw it."""
        raise NotImplementedError

    def from_outside(self) -> Event | None:
        """The event as everybody else saw it, if at all."""
        raise NotImplementedError

    def is_seen_by(self, seat: int) -> bool:
        """Whether a seat, or the ``SPECTATOR``, is in the audience."""
        return self.audience == EVERYONE or (seat != SPECTATOR and self.audience >> seat & 1 == 1)

    def as_seen_by(self, seat: int) -> Event | None:
        """The event as a seat, or the ``SPECTATOR``, saw it, if at all."""
        return self.in_full() if self.is_seen_by(seat) else self.from_outside()


@final
class Announcement(TableNote):
    """An event that is ready made, with what those outside its audience get instead."""

    __slots__ = ("_event", "_outside")

    def __init__(
        self, before: TableNote | None, audience: int, event: Event, outside: Event | None = None
    ) -> None:
        TableNote.__init__(self, before, audience)
        self._event: Final = event
        self._outside: Final = outside

    def in_full(self) -> Event:
        return self._event

    def from_outside(self) -> Event | None:
        return self._outside


@final
class StatementNote(TableNote):
    """A statement to all, with the mask of the ``hand`` that it was made of."""

    __slots__ = ("event", "hand")

    def __init__(self, before: TableNote | None, event: Stated, hand: int) -> None:
        TableNote.__init__(self, before, EVERYONE)
        self.event: Final = event
        self.hand: Final = hand

    def in_full(self) -> Event:
        return self.event


@final
class CardMove(TableNote):
    """The cards of ``mask`` going from one pile to another."""

    __slots__ = ("among", "mask", "pack", "source", "target")

    def __init__(
        self,
        before: TableNote | None,
        audience: int,
        source: Pile,
        target: Pile,
        mask: int,
        pack: Pack,
        among: CardSet | None = None,
    ) -> None:
        TableNote.__init__(self, before, audience)
        self.source: Final = source
        self.target: Final = target
        self.mask: Final = mask
        self.pack: Final = pack
        self.among: Final = among

    @property
    def cards(self) -> CardSet:
        """The cards that moved."""
        return from_mask(self.mask, self.pack)

    def in_full(self) -> Event:
        return self._event(True)

    def from_outside(self) -> Event | None:
        return self._event(False)

    def _event(self, is_seen: bool) -> Event:
        source, target, count = self.source, self.target, size_of(self.mask)
        key = self.mask if is_seen else -count - 1
        # The key tells no more than the mask.
        is_common = self.among is None and self.pack is STANDARD
        event: Event | None = _MOVES.get(key, source, target) if is_common else None
        if event is None:
            cards = self.cards if is_seen else None
            event = _moved(source, target, count, cards, self.among)
            if is_common:
                _MOVES.keep(key, source, target, event)
        return event


def notes_since(latest: TableNote | None, known: TableNote | None) -> list[TableNote]:
    """The notes after ``known`` up to ``latest``, oldest first."""
    notes = []
    while latest is not None and latest is not known:
        notes.append(latest)
        latest = latest.before
    notes.reverse()
    return notes
