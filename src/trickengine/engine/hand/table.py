"""The cards and the agreements of one hand."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import GenericAlias
from typing import Any, Final, Generic, final

from typing_extensions import TypeVar

from trickengine._native import mypyc_attr
from trickengine.cards.card import Card, Pack
from trickengine.cards.cardset import CardSet, from_mask, mask_in, mask_of
from trickengine.cards.masks import added, removed
from trickengine.cards.rows import with_row
from trickengine.cards.suits import Suit
from trickengine.engine.hand.card_moves import (
    ASIDES,
    EVERYONE,
    FACE_DOWN,
    HANDS,
    MOST_SEATS,
    TURNED,
    UNDEALT,
    WINNINGS,
    Announcement,
    CardMove,
    StatementNote,
    TableNote,
)
from trickengine.engine.hand.finished_tricks import FinishedTrick
from trickengine.engine.values.additions import replaced
from trickengine.engine.values.caching import builder_of
from trickengine.engine.values.events import Event, Looked, SatOut, Shown, Stated
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.sides import Sides, as_sides, side_of
from trickengine.engine.values.statements import Statement
from trickengine.engine.values.trick import Trick, played_by

R_co = TypeVar("R_co", covariant=True, default=Any)
F = TypeVar("F", default=Any)

_shown: Final = builder_of(Shown)
_SAT_OUT: Final = [SatOut(seat) for seat in range(MOST_SEATS)]


@final
@mypyc_attr(free_list_len=1)
class Table(Generic[R_co, F]):
    """Where every card lies during a hand, with trump, the sides and the game's own facts.

    It is generic in the game's rules and facts. A table never changes: each method returns a new
    one. Cards move only through these methods, which note who saw them. That is all that events,
    views and sampling need from a game.

    ``rules``, ``players`` and ``dealer`` are plain attributes, and so are ``scores`` and
    ``hands_scored``, as they stood at the deal.
    """

    __slots__ = (
        "_facts",
        "_finished",
        "_hands",
        "_hidden",
        "_notes",
        "_played",
        "_secret_seats",
        "_sides",
        "_sitting_out",
        "_trick",
        "_trump",
        "_turned",
        "_undealt",
        "_winnings",
        "dealer",
        "hands_scored",
        "pack",
        "players",
        "rules",
        "scores",
    )

    def __init__(
        self,
        rules: R_co,
        dealer: int,
        scores: tuple[int, ...],
        hands_scored: int,
        sides: Sides | None,
        facts: F,
        hands: tuple[int, ...],
        undealt: tuple[Card, ...],
        pack: Pack,
        # The rest is as it stands at the deal, unless this is a copy.
        turned: int = 0,
        trump: Suit | None = None,
        secret_seats: int = 0,
        sitting_out: tuple[int, ...] = (),
        hidden: int = 0,
        played: int = 0,
        finished: tuple[FinishedTrick, ...] = (),
        trick: Trick | None = None,
        notes: TableNote | None = None,
        winnings: tuple[CardMove, ...] = (),
    ) -> None:
        self.rules: Final = rules
        self.players: Final[int] = len(hands)
        self.dealer: Final = dealer
        self.scores: Final = scores
        self.hands_scored: Final = hands_scored
        # Internal: what a mask stands for. A game reads ``rules.pack``.
        self.pack: Final = pack
        self._sides = sides
        self._facts = facts
        self._hands = hands
        self._undealt = undealt
        self._turned = turned
        self._trump = trump
        # A bit for each seat whose side is not public.
        self._secret_seats = secret_seats
        self._sitting_out = sitting_out
        # A bit for each seat that has not seen its own hand.
        self._hidden = hidden
        self._played = played
        self._finished = finished
        self._trick = trick
        self._notes = notes
        self._winnings = winnings

    @classmethod
    def __class_getitem__(cls, types: Any) -> Any:
        return GenericAlias(cls, types)

    def _copy(self) -> Table[R_co, F]:
        return Table(
            self.rules,
            self.dealer,
            self.scores,
            self.hands_scored,
            self._sides,
            self._facts,
            self._hands,
            self._undealt,
            self.pack,
            self._turned,
            self._trump,
            self._secret_seats,
            self._sitting_out,
            self._hidden,
            self._played,
            self._finished,
            self._trick,
            self._notes,
            self._winnings,
        )

    def hand(self, seat: int) -> CardSet:
        """The cards that a seat holds."""
        return from_mask(self._hands[seat], self.pack)

    def aside(self, seat: int) -> CardSet:
        """The cards that a seat has set aside."""
        return from_mask(_after_moves(0, ASIDES[seat], self._moves_at(ASIDES[seat])), self.pack)

    def won(self, seat: int, *partners: int) -> CardSet:
        """The winnings of a seat, or of several: their tricks, and what was added or taken away."""
        mask = 0
        for finished in self._finished:
            if finished.winner == seat:
                mask = with_row(mask, finished.row)
        if self._winnings:
            mask = _after_moves(mask, WINNINGS[seat], list(self._winnings))
        cards = from_mask(mask, self.pack)
        for partner in partners:
            cards += self.won(partner)
        return cards

    def played_by(self, seat: int) -> CardSet:
        """The cards that a seat has played face up, to the trick under way too."""
        return played_by(seat, self.tricks, self._trick)

    def side_of(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners, even while they are a secret."""
        return side_of(self._sides, seat)

    @property
    def undealt(self) -> tuple[Card, ...]:
        """The rest of the pack, from the top."""
        return self._undealt

    @property
    def turned(self) -> CardSet:
        """What was turned up and not taken."""
        return from_mask(self._turned, self.pack)

    @property
    def trump(self) -> Suit | None:
        """The trump suit, while there is one."""
        return self._trump

    @property
    def sides(self) -> Sides | None:
        """Who plays with whom, even while that is a secret; ``None`` until it is settled."""
        return self._sides

    @property
    def sides_are_public(self) -> bool:
        """Whether views show the sides."""
        return not self._secret_seats

    @property
    def partial_sides(self) -> Sides:
        """Internal: what a view has of the sides while they are secret."""
        secret = self._secret_seats
        if not secret or secret == (1 << self.players) - 1:
            return ()
        # In order of seats, as the game's own order might tell more.
        shown = [sorted([s for s in side if not secret >> s & 1]) for side in self._sides or ()]
        return tuple(sorted([tuple(side) for side in shown if side]))

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that take no part in the play."""
        return self._sitting_out

    @property
    def facts(self) -> F:
        """What ``with_facts`` was last given, or else what was carried into this hand.

        With neither it is ``None``, so a game sets its facts when it opens a hand.
        """
        return self._facts

    @property
    def played(self) -> CardSet:
        """Every card that has been played, those of the trick under way included."""
        return from_mask(self._played, self.pack)

    @property
    def trick(self) -> Trick | None:
        """The trick under way, or ``None`` outside trick play and between two tricks."""
        return self._trick

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return tuple(finished.trick() for finished in self._finished)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won."""
        counts = [0] * self.players
        for finished in self._finished:
            counts[finished.winner] = counts[finished.winner] + 1
        return tuple(counts)

    def turn_up(self, count: int = 1) -> Table[R_co, F]:
        """Turn the top undealt card face up, or several, one by one."""
        mask = self._top(min(count, 1))
        if not mask:
            return self
        table = self._moved(EVERYONE, UNDEALT, TURNED, mask)
        table._undealt = self._undealt[1:]
        table._turned = added(self._turned, mask)
        return table if count == 1 else table.turn_up(count - 1)

    def pick_up(self, seat: int, cards: Card | CardSet | None = None) -> Table[R_co, F]:
        """A seat takes what was turned up, or some ``cards`` of it."""
        mask = self._turned if cards is None else mask_of(cards)
        if mask & ~self._turned:
            raise ValueError(f"Seat {seat} cannot pick up cards that are not turned up.")
        table = self._moved(EVERYONE, TURNED, HANDS[seat], mask)
        table._turned = 0 if cards is None else removed(self._turned, mask)
        table._hands = _given(self._hands, seat, mask)
        return table

    def exchange(self, seat: int, card: Card) -> Table[R_co, F]:
        """A seat takes what was turned up, and lays a card of its own face up in that place."""
        mask = self._held(seat, card)
        table = self.pick_up(seat)._moved(EVERYONE, HANDS[seat], TURNED, mask)
        table._turned = mask
        table._hands = _taken(table._hands, seat, mask)
        return table

    def draw(self, seat: int, count: int) -> Table[R_co, F]:
        """A seat takes cards from the top of the undealt ones, unseen by the others."""
        mask = self._top(count)
        table = self._moved(self._holder(seat), UNDEALT, HANDS[seat], mask)
        table._undealt = self._undealt[count:]
        table._hands = _given(self._hands, seat, mask)
        return table

    def set_aside(
        self,
        seat: int,
        cards: Card | CardSet,
        *,
        face_up: bool = False,
        among: CardSet | None = None,
    ) -> Table[R_co, F]:
        """A seat lays cards from its hand aside.

        If the rules tell the others something of cards that go face down, say so with ``among``:
        the part of the pack from which they had to be chosen.
        """
        mask = self._held(seat, cards)
        audience = EVERYONE if face_up else self._holder(seat)
        table = self._moved(audience, HANDS[seat], ASIDES[seat], mask, among)
        table._hands = _taken(self._hands, seat, mask)
        return table

    def give(
        self, giver: int, taker: int, cards: Card | CardSet, *, among: CardSet | None = None
    ) -> Table[R_co, F]:
        """Cards go from one hand to another. Only those two seats see them.

        ``among`` is as in ``set_aside``.
        """
        mask = self._held(giver, cards)
        audience = self._holder(giver) | self._holder(taker)
        table = self._moved(audience, HANDS[giver], HANDS[taker], mask, among)
        table._hands = _given(_taken(self._hands, giver, mask), taker, mask)
        return table

    def give_aside(self, giver: int, taker: int) -> Table[R_co, F]:
        """All that one seat has set aside goes into another's hand. Only those two see it."""
        mask = mask_of(self.aside(giver))
        audience = self._holder(giver) | self._holder(taker)
        table = self._moved(audience, ASIDES[giver], HANDS[taker], mask)
        table._hands = _given(self._hands, taker, mask)
        return table

    def add_to_winnings(
        self,
        seat: int,
        source: Pile,
        cards: Card | CardSet | None = None,
        *,
        face_up: bool = False,
        among: CardSet | None = None,
    ) -> Table[R_co, F]:
        """Cards from any pile, by default all of it, join those that a seat has won.

        The source may be another seat's winnings. Undealt cards come from the top. Unless they go
        ``face_up``, only those who knew the cards see them. ``among`` is as in ``set_aside``.
        """
        source = _same_pile(source)
        lying = self.cards_in(source)
        moving = lying if cards is None else CardSet(cards)
        if not moving:
            return self
        if source is UNDEALT:
            lying = CardSet(self._undealt[: len(moving)])
        if not moving <= lying:
            raise ValueError(f"{moving - lying} cannot be taken from {source}.")
        table = self
        for audience, part in [(EVERYONE, moving)] if face_up else self._seen_by(source, moving):
            table = table._won_from(audience, source, seat, part, among)
        if source is UNDEALT:
            table._undealt = self._undealt[len(moving) :]
        elif source is TURNED:
            table._turned = mask_of(lying - moving)
        elif source.kind == "hand":
            table._hands = _taken(self._hands, source.seat or 0, mask_of(moving))
        return table

    def _won_from(
        self, audience: int, source: Pile, seat: int, cards: CardSet, among: CardSet | None = None
    ) -> Table[R_co, F]:
        table = self._moved(audience, source, WINNINGS[seat], mask_of(cards), among)
        move = table._notes
        assert isinstance(move, CardMove)
        table._winnings = (*self._winnings, move)
        return table

    def _seen_by(self, pile: Pile, cards: CardSet) -> list[tuple[int, CardSet]]:
        """Some cards of a pile, in parts, each with the audience that knows it to lie there."""
        if pile is UNDEALT or pile.kind == "hand":
            return [(0 if pile.seat is None else self._holder(pile.seat), cards)]
        parts: list[tuple[int, CardSet]] = []
        for move in reversed(self._moves_at(pile)):
            part = cards & move.cards
            if move.target is pile and move.audience != EVERYONE and part:
                parts.append((move.audience, part))
                cards -= part
        return [(EVERYONE, cards), *parts] if cards else parts

    def show(self, seat: int, cards: Card | CardSet | None = None) -> Table[R_co, F]:
        """A seat shows cards to all, by default its whole hand, and keeps them."""
        mask = self._hands[seat] if cards is None else self._held(seat, cards, "show")
        return self._announced(EVERYONE, _shown(seat, from_mask(mask, self.pack)))

    def state(self, seat: int, statement: Statement) -> Table[R_co, F]:
        """All learn something of a seat's hand as it now is. Raises ``ValueError`` if it is false.

        Samples and rebuilt deals keep to it, and the laws take it for no secret.
        """
        if not statement.is_true_of(self.hand(seat)):
            raise ValueError(f"The statement about seat {seat}'s hand is false.")
        table = self._copy()
        table._notes = StatementNote(self._notes, Stated(seat, statement), self._hands[seat])
        return table

    def hide_hand(self, seat: int) -> Table[R_co, F]:
        """Keep a seat's cards from it until it may ``look``. Only ``open_hand`` can do this."""
        table = self._copy()
        table._hidden |= 1 << seat
        return table

    def look(self, seat: int) -> Table[R_co, F]:
        """A seat takes up its hand, if that was hidden."""
        if self._holder(seat):
            return self
        table = self._announced(1 << seat, Looked(seat, self.hand(seat)), Looked(seat, None))
        table._hidden ^= 1 << seat
        return table

    def sit_out(self, seat: int) -> Table[R_co, F]:
        """A seat leaves the play, and its cards stay hidden."""
        table = self._announced(EVERYONE, _SAT_OUT[seat])
        table._sitting_out = tuple(sorted([*self._sitting_out, seat]))
        return table

    def with_trump(
        self, trump: Suit | None, facts: F | None = None, event: Event | None = None
    ) -> Table[R_co, F]:
        """Set the trump suit, with any new ``facts`` and public ``event`` that go with it."""
        table = self._copy() if event is None else self._announced(EVERYONE, event)
        table._trump = trump
        if facts is not None:
            table._facts = self._new_facts(facts)
        return table

    def with_sides(self, sides: Sequence[Sequence[int]], *, public: bool) -> Table[R_co, F]:
        """Settle who plays with whom. Views show the sides only once they are public."""
        table = self._copy()
        table._sides = as_sides(sides)
        table._secret_seats = 0 if public else (1 << self.players) - 1
        return table

    def reveal_side(self, *seats: int) -> Table[R_co, F]:
        """Let all know which of these seats, and of those revealed before, play together.

        Views show that as ``partial_sides``. Once every seat is revealed, the sides are public.
        """
        if self._sides is None:
            raise ValueError("No side can be revealed before with_sides has settled them.")
        table = self._copy()
        for seat in seats:
            if not 0 <= seat < self.players:
                raise ValueError(f"There is no seat {seat}.")
            table._secret_seats &= ~(1 << seat)
        return table

    def with_facts(self, facts: F) -> Table[R_co, F]:
        """Replace the game's own facts. Every seat and spectator sees them.

        Those that a subclass of the game adds stay as they are, unless ``facts`` has them too.
        """
        table = self._copy()
        table._facts = self._new_facts(facts)
        return table

    def _new_facts(self, facts: F) -> F:
        old = self._facts
        new: F = facts if old is None or type(old) is type(facts) else replaced(old, facts)
        return new

    def announce(self, event: Event, *, to: Iterable[int] | None = None) -> Table[R_co, F]:
        """Report one of the game's own events, to everybody or only to some seats."""
        if to is None:
            return self._announced(EVERYONE, event)
        return self._announced(sum([1 << seat for seat in set(to)]), event)

    @property
    def hand_masks(self) -> tuple[int, ...]:
        """Internal: the mask of each seat's hand."""
        return self._hands

    @property
    def played_mask(self) -> int:
        """Internal: the mask of the cards that have been played."""
        return self._played

    @property
    def finished_tricks(self) -> tuple[FinishedTrick, ...]:
        """Internal: the finished tricks, without building their public form."""
        return self._finished

    @property
    def latest_note(self) -> TableNote | None:
        """Internal: the last card move or announcement, which links to all before it."""
        return self._notes

    @property
    def moves_to_winnings(self) -> tuple[CardMove, ...]:
        """Internal: all that ``add_to_winnings`` has done, in order."""
        return self._winnings

    def cards_in(self, pile: Pile) -> CardSet:
        """Internal: the cards that lie in any pile."""
        if pile.seat is None:
            return self.turned if pile == TURNED else CardSet(self._undealt)
        if pile.kind in ("hand", "won"):
            return self.hand(pile.seat) if pile.kind == "hand" else self.won(pile.seat)
        pile = _same_pile(pile)
        return from_mask(_after_moves(0, pile, self._moves_at(pile)), self.pack)

    def _moves_at(self, pile: Pile) -> list[CardMove]:
        """The moves to and from a pile, oldest first."""
        moves, note = [], self._notes
        while note is not None:
            if isinstance(note, CardMove) and (note.source is pile or note.target is pile):
                moves.append(note)
            note = note.before
        moves.reverse()
        return moves

    def is_hidden(self, seat: int) -> bool:
        """Internal: whether a seat's hand is kept from it."""
        return not self._holder(seat)

    def with_face_down(self, seat: int, card: Card, trick: Trick, among: CardSet | None) -> Table:
        """Internal: the table and its ``trick``, once a seat has played a card face down."""
        source = HANDS[seat] if card in self.hand(seat) else ASIDES[seat]
        table = self._moved(self._holder(seat), source, FACE_DOWN[seat], card.bit, among)
        if source is HANDS[seat]:
            table._hands = _taken(self._hands, seat, card.bit)
        table._trick = trick
        return table

    def with_face_down_won(self, seat: int, winner: int, winner_looks: bool) -> Table:
        """Internal: the table once a trick's winner has taken a seat's face-down card."""
        audience = self._holder(seat) | (1 << winner if winner_looks else 0)
        return self._won_from(audience, FACE_DOWN[seat], winner, self.cards_in(FACE_DOWN[seat]))

    def after_play(
        self,
        hands: tuple[int, ...],
        played: int,
        finished: tuple[FinishedTrick, ...],
        trick: Trick | None,
    ) -> Table:
        """Internal: the table at a later point of the trick play."""
        later = self._copy()
        later._hands = hands
        later._played = played
        later._finished = finished
        later._trick = trick
        return later

    def _announced(
        self, audience: int, event: Event, outside: Event | None = None
    ) -> Table[R_co, F]:
        table = self._copy()
        table._notes = Announcement(self._notes, audience, event, outside)
        return table

    def _moved(
        self, audience: int, source: Pile, target: Pile, mask: int, among: CardSet | None = None
    ) -> Table[R_co, F]:
        table = self._copy()
        table._notes = CardMove(self._notes, audience, source, target, mask, self.pack, among)
        return table

    def _holder(self, seat: int) -> int:
        """The audience of a seat's own cards: that seat, unless its hand is hidden."""
        return 1 << seat & ~self._hidden

    def _top(self, count: int) -> int:
        if not 0 <= count <= len(self._undealt):
            raise ValueError(f"Cannot take {count} of the {len(self._undealt)} undealt cards.")
        mask = 0
        for position in range(count):
            mask = added(mask, self._undealt[position].bit)
        return mask

    def _held(self, seat: int, cards: Card | CardSet, deed: str = "part with") -> int:
        mask = mask_in(cards, self.pack)
        if mask & self._hands[seat] != mask:
            raise ValueError(f"Seat {seat} cannot {deed} cards that it does not hold.")
        return mask


def _same_pile(pile: Pile) -> Pile:
    """The one object by which the notes know a pile."""
    for known in (UNDEALT, TURNED):
        if pile == known:
            return known
    for piles in (HANDS, ASIDES, WINNINGS, FACE_DOWN):
        if pile in piles:
            return piles[pile.seat or 0]
    raise ValueError(f"There is no {pile}.")


def _after_moves(mask: int, pile: Pile, moves: list[CardMove]) -> int:
    for move in moves:
        if move.source is pile:
            mask = removed(mask, move.mask)
        if move.target is pile:
            mask = added(mask, move.mask)
    return mask


def _given(hands: tuple[int, ...], seat: int, mask: int) -> tuple[int, ...]:
    changed = list(hands)
    changed[seat] = added(hands[seat], mask)
    return tuple(changed)


def _taken(hands: tuple[int, ...], seat: int, mask: int) -> tuple[int, ...]:
    changed = list(hands)
    changed[seat] = removed(hands[seat], mask)
    return tuple(changed)
