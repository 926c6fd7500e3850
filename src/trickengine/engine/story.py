"""The events of one step, in full and as each seat saw them."""

from __future__ import annotations

from typing import Final, final

from trickengine.engine.actions import Action, Deal, cards_named
from trickengine.engine.events import (
    Acted,
    Dealt,
    Event,
    GameOver,
    HandScored,
    ThrownIn,
    TrickWon,
)
from trickengine.engine.match import Match
from trickengine.engine.phase import THE_TABLE, HandOver, Phase
from trickengine.engine.trail import EVERYONE, HANDS, Announcement, Move, Note

SPECTATOR: Final = -1


@final
class Story:
    """What one action caused, coming after the state ``parent``, whose phase was ``before``."""

    __slots__ = ("_deal", "_dealer", "_notes", "action", "parent", "seen")

    def __init__(
        self, parent: object, before: Phase | None, action: Action, after: Phase, match: Match
    ) -> None:
        self.parent: Final = parent
        self.action: Final = action
        self._deal: Final = action if isinstance(action, Deal) else None
        self._dealer: Final = after.table.dealer
        self._notes: Final = _notes(before, action, after, match)
        # All that each seat has seen of the hand so far, kept once it has been asked for.
        self.seen: Final[dict[int, tuple[Event, ...]]] = {}

    def in_full(self) -> tuple[Event, ...]:
        """Every event, with every secret."""
        events = [note.in_full() for note in self._notes]
        deal = self._deal
        if deal is not None:
            events.insert(0, Dealt(self._dealer, len(deal.hands[0]), deal.hands, deal.undealt))
        return tuple(events)

    def tell(self, seat: int, events: list[Event]) -> None:
        """Append the events as a seat saw them."""
        deal = self._deal
        if deal is not None:
            hands = tuple([hand if s == seat else None for s, hand in enumerate(deal.hands)])
            events.append(Dealt(self._dealer, len(deal.hands[0]), hands, None))
        for note in self._notes:
            if note.audience == EVERYONE or (seat != SPECTATOR and note.audience >> seat & 1):
                events.append(note.in_full())
            else:
                outside = note.from_outside()
                if outside is not None:
                    events.append(outside)


def _notes(before: Phase | None, action: Action, after: Phase, match: Match) -> list[Note]:
    trail: list[Note] = []
    note = after.table._trail
    stop = None if before is None else before.table._trail
    while note is not None and note is not stop:
        trail.append(note)
        note = note.before
    trail.reverse()

    notes: list[Note] = []
    if before is not None and before.turn != THE_TABLE:
        notes.append(_acted(before.turn, action, trail))
        shown = before._shown_by(action)
        if shown is not None:
            notes.append(_public(shown))
        taken = after._tricks_taken()
        if len(taken) > len(before._tricks_taken()):
            notes.append(_public(TrickWon(len(taken), taken[-1].trick())))
    notes.extend(trail)
    if isinstance(after, HandOver) and after is not before:
        ending = ThrownIn() if after.points is None else HandScored(match.result(after))
        notes.append(_public(ending))
    if match.is_over:
        notes.append(_public(GameOver(match.winners())))
    return notes


def _acted(seat: int, action: Action, trail: list[Note]) -> Note:
    """An action that names the cards it moves from its hand is as secret as that move."""
    event = Acted(seat, action.verb, action)
    for note in trail:
        if isinstance(note, Move):
            if note.source is HANDS[seat] and note.mask == cards_named(action)._mask:
                return Announcement(None, note.audience, event, Acted(seat, action.verb, None))
            break
    return _public(event)


def _public(event: Event) -> Note:
    return Announcement(None, EVERYONE, event)
