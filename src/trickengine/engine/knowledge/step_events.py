"""The events of one step, in full and as each seat saw them."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, mask_of
from trickengine.engine.hand.card_moves import (
    EVERYONE,
    HANDS,
    MOST_SEATS,
    Announcement,
    CardMove,
    TableNote,
    notes_since,
)
from trickengine.engine.hand.phase import Phase, TrickPhase, tricks_of
from trickengine.engine.hand.table import Table
from trickengine.engine.values.actions import Action, Deal, Play, cards_named
from trickengine.engine.values.events import Acted, Dealt, Event, Looked, Ruled, TrickWon
from trickengine.engine.values.recent import Recent
from trickengine.engine.values.rulings import Ruling

_ACTIONS: Final = Recent()
_TRICKS_WON: Final = Recent()


@final
class StepEvents:
    """What one action caused, coming after the state ``parent``."""

    __slots__ = ("_action", "_notes", "_parent", "seen")

    def __init__(
        self, parent: object, action: object, notes: list[TableNote], ending: list[Event]
    ) -> None:
        self._parent: Final = parent
        self._action: Final = action
        self._notes: Final = notes + [_public(event) for event in ending] if ending else notes
        # All that each seat has seen of the hand so far, kept once it has been asked for.
        self.seen: Final[dict[int, tuple[Event, ...]]] = {}

    def is_of(self, parent: object, action: object) -> bool:
        """Whether these are the events of this very step."""
        return self._parent is parent and self._action is action

    def in_full(self) -> tuple[Event, ...]:
        """Every event, with every secret."""
        return tuple([note.in_full() for note in self._notes])

    def seen_by(self, seat: int) -> list[Event]:
        """The events as a seat, or the ``SPECTATOR``, saw them."""
        events = []
        for note in self._notes:
            if note.is_seen_by(seat):
                events.append(note.in_full())
            else:
                outside = note.dealt_to(seat) if isinstance(note, _Dealing) else note.from_outside()
                if outside is not None:
                    events.append(outside)
        return events


@final
class _Dealing(TableNote):
    """The deal, of which a seat sees at most its own hand."""

    def __init__(self, deal: Deal, dealer: int, hidden: list[int]) -> None:
        TableNote.__init__(self, None, 0)
        self._deal: Final = deal
        self._dealer: Final = dealer
        self._hidden: Final = hidden

    def in_full(self) -> Event:
        return self._event(self._deal.hands, self._deal.undealt)

    def dealt_to(self, seat: int) -> Event:
        dealt = self._deal.hands
        sees = seat not in self._hidden
        hands = tuple([hand if sees and s == seat else None for s, hand in enumerate(dealt)])
        return self._event(hands, None)

    def _event(self, hands: tuple[CardSet | None, ...], undealt: tuple[Card, ...] | None) -> Event:
        sizes = tuple([len(hand) for hand in self._deal.hands])
        most = max(sizes)
        return Dealt(self._dealer, most, hands, undealt, None if min(sizes) == most else sizes)


def notes_of_deal(deal: Deal, opened: Table) -> list[TableNote]:
    """The deal, and what the game did to open the hand."""
    moves = notes_since(opened.latest_note, None)
    hidden = [seat for seat in range(opened.players) if opened.is_hidden(seat)]
    for note in moves:
        event = note.in_full() if isinstance(note, Announcement) else None
        if isinstance(event, Looked):
            hidden.append(event.seat)
    return [_Dealing(deal, opened.dealer, hidden), *moves]


def notes_of_ruling(ruling: Ruling, before: Phase, after: Phase) -> list[TableNote]:
    """A ruling, and the play that a claim stands for."""
    return [_public(Ruled(ruling)), *_moves(before, after), *_tricks_won(before, after)]


def notes_of_action(seat: int, action: Action, before: Phase, after: Phase) -> list[TableNote]:
    """A seat's action in the phase ``before``, and what came of it."""
    moves = _moves(before, after)
    if not (isinstance(before, TrickPhase) and isinstance(action, Play)):
        audience = _audience(seat, action, moves)
        acted = _in_public(seat, action, seat)
        if audience != EVERYONE:
            acted = Announcement(None, audience, acted.in_full(), Acted(seat, action.verb, None))
        # A card that is played face down comes before the trick that it may complete.
        first = int(len(moves) > 0 and _is_face_down(moves[0]))
        return [acted, *moves[:first], *_tricks_won(before, after), *moves[first:]]
    notes = [_in_public(seat, action, before.owner())]
    proof = before.proof_of(action)
    if proof is not None:
        notes.append(_public(proof))
    if tricks_of(after) is not tricks_of(before):
        notes += _tricks_won(before, after)
    return notes + moves if moves else notes


def _in_public(seat: int, action: Action, owner: int) -> TableNote:
    """The note of a seat's action, with the card of ``owner``."""
    seats = seat * MOST_SEATS + owner
    note: TableNote | None = _ACTIONS.get(seats, action, None)
    if note is None:
        acted = Acted(seat, action.verb, action, None if owner == seat else owner)
        note = _ACTIONS.keep(seats, action, None, _public(acted))
    return note


def _audience(seat: int, action: Action, moves: list[TableNote]) -> int:
    """Who sees an action, by its ``seen_by``."""
    if action.seen_by != "cards":
        return EVERYONE if action.seen_by == "all" else 1 << seat
    audience = EVERYONE
    for note in moves:
        if not isinstance(note, CardMove) or not (
            note.source is HANDS[seat] or _is_face_down(note)
        ):
            continue
        if note.mask & mask_of(cards_named(action)):
            audience &= note.audience
    return audience | 1 << seat


def _is_face_down(note: TableNote) -> bool:
    return isinstance(note, CardMove) and note.target.kind == "trick"


def _moves(before: Phase, after: Phase) -> list[TableNote]:
    return notes_since(after.table.latest_note, before.table.latest_note)


def _tricks_won(before: Phase, after: Phase) -> list[TableNote]:
    tricks = tricks_of(after)
    notes: list[TableNote] = []
    for index in range(len(tricks_of(before)), len(tricks)):
        number, trick = tricks[index].number, tricks[index].trick()
        note: TableNote | None = _TRICKS_WON.get(number, trick, None)
        if note is None:
            note = _TRICKS_WON.keep(number, trick, None, _public(TrickWon(number, trick)))
        notes.append(note)
    return notes


def _public(event: Event) -> TableNote:
    return Announcement(None, EVERYONE, event)
