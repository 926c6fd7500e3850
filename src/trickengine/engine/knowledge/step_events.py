"""The events of each step, and all that the seats have seen of a hand."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, mask_of
from trickengine.engine.hand.card_moves import (
    EVERYONE,
    HANDS,
    MOST_SEATS,
    SPECTATOR,
    Announcement,
    CardMove,
    TableNote,
    notes_since,
)
from trickengine.engine.hand.phase import Phase, TrickPhase, tricks_of
from trickengine.engine.hand.table import Table
from trickengine.engine.values.actions import Action, Deal, Play, cards_named
from trickengine.engine.values.caching import builder_of
from trickengine.engine.values.events import Acted, Dealt, Event, Looked, Ruled, TrickWon
from trickengine.engine.values.recent import FEW, Recent
from trickengine.engine.values.rulings import Ruling

_PLAY: Final = Play
_ACTIONS: Final = Recent()
_NAMED: Final = Recent()
_TRICKS_WON: Final = Recent(FEW)
_acted: Final = builder_of(Acted)
_dealt: Final = builder_of(Dealt)
_trick_won: Final = builder_of(TrickWon)


@final
class _Secret:
    """A note that not all saw. It came after the secret ``before``, and then ``public`` events."""

    __slots__ = ("before", "note", "public", "seen")

    def __init__(self, before: _Secret | None, public: tuple[Event, ...], note: TableNote) -> None:
        self.before: Final = before
        self.public: Final = public
        self.note: Final = note
        # All that each seat has seen up to here, kept once it has been asked for.
        self.seen: Final[dict[int, tuple[Event, ...]]] = {}

    def seen_by(self, seat: int) -> tuple[Event, ...]:
        known = self.seen.get(seat)
        if known is not None:
            return known
        untold = [self]
        before = self.before
        while before is not None and seat not in before.seen:
            untold.append(before)
            before = before.before
        events = [] if before is None else list(before.seen[seat])
        for secret in reversed(untold):
            events += secret.public
            event = secret.note.as_seen_by(seat)
            if event is not None:
                events.append(event)
        known = self.seen[seat] = tuple(events)
        return known


@final
class HandSoFar:
    """The events of a hand, up to an action that came after the state ``parent``.

    It goes on from an ``earlier`` one by some ``notes``. The seats share all since the last secret.
    """

    __slots__ = ("_action", "_parent", "public", "secret")

    def __init__(
        self, parent: object, action: object, earlier: HandSoFar | None, notes: list[TableNote]
    ) -> None:
        secret = None if earlier is None else earlier.secret
        public: tuple[Event, ...] = () if earlier is None else earlier.public
        new: list[Event] = []
        for note in notes:
            if note.audience == EVERYONE:
                new.append(note.in_full())
            else:
                secret, public = _Secret(secret, public + tuple(new), note), ()
                new.clear()
        self._parent: Final = parent
        self._action: Final = action
        self.secret: Final[_Secret | None] = secret
        self.public: Final[tuple[Event, ...]] = public + tuple(new)

    def is_of(self, parent: object, action: object) -> bool:
        """Whether it ends with this very step."""
        return self._parent is parent and self._action is action

    def seen_by(self, seat: int) -> tuple[Event, ...]:
        """The events as a seat, or the ``SPECTATOR``, saw them."""
        return self.public if self.secret is None else self.secret.seen_by(seat) + self.public


@final
class _Dealing(TableNote):
    """The deal, of which a seat sees at most its own hand."""

    def __init__(self, deal: Deal, dealer: int, hidden: list[int]) -> None:
        TableNote.__init__(self, None, 0)
        self._deal: Final = deal
        self._dealer: Final = dealer
        self._hidden: Final = hidden
        sizes = tuple(len(hand) for hand in deal.hands)
        is_even = all(size == sizes[0] for size in sizes)
        self._most: Final = sizes[0] if is_even else max(sizes)
        self._sizes: Final = None if is_even else sizes

    def in_full(self) -> Event:
        return self._event(self._deal.hands, self._deal.undealt)

    def as_seen_by(self, seat: int) -> Event | None:
        hands: list[CardSet | None] = [None] * len(self._deal.hands)
        if seat != SPECTATOR and seat not in self._hidden:
            hands[seat] = self._deal.hands[seat]
        return self._event(tuple(hands), None)

    def _event(self, hands: tuple[CardSet | None, ...], undealt: tuple[Card, ...] | None) -> Event:
        return _dealt(self._dealer, self._most, hands, undealt, self._sizes)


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
    return [public_note(Ruled(ruling)), *_moves(before, after), *_tricks_won(before, after)]


def notes_of_action(seat: int, action: Action, before: Phase, after: Phase) -> list[TableNote]:
    """A seat's action in the phase ``before``, and what came of it."""
    if not (isinstance(before, TrickPhase) and isinstance(action, _PLAY)):
        moves = _moves(before, after)
        audience = _audience(seat, action, moves)
        acted = _in_public(seat, action, seat)
        if audience != EVERYONE:
            acted = Announcement(None, audience, acted.in_full(), _acted(seat, action.verb, None))
        if tricks_of(after) is tricks_of(before):
            return [acted, *moves]
        # A card that is played face down comes before the trick that it may complete.
        first = int(len(moves) > 0 and _is_face_down(moves[0]))
        return [acted, *moves[:first], *_tricks_won(before, after), *moves[first:]]
    notes = [_in_public(seat, action, before.owner())]
    proof = before.proof_of(action)
    if proof is not None:
        notes.append(public_note(proof))
    if tricks_of(after) is not tricks_of(before):
        notes += _tricks_won(before, after)
    return notes if after.table is before.table else notes + _moves(before, after)


def _in_public(seat: int, action: Action, owner: int) -> TableNote:
    """The note of a seat's action, with the card of ``owner``."""
    seats = seat * MOST_SEATS + owner
    note: TableNote | None = _ACTIONS.get(seats, action, None)
    if note is None:
        acted = _acted(seat, action.verb, action, None if owner == seat else owner)
        note = _ACTIONS.keep(seats, action, None, public_note(acted))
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
        if note.mask & named_mask(action):
            audience &= note.audience
    return audience | 1 << seat


def named_mask(action: Action) -> int:
    """The mask of the cards that an action names."""
    mask: int | None = _NAMED.get(0, action, None)
    return _NAMED.keep(0, action, None, mask_of(cards_named(action))) if mask is None else mask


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
            note = _TRICKS_WON.keep(number, trick, None, public_note(_trick_won(number, trick)))
        notes.append(note)
    return notes


def public_note(event: Event) -> TableNote:
    """The note of an event that all see."""
    return Announcement(None, EVERYONE, event)
