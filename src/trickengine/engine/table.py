"""The cards and the agreements of one hand."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, final

from trickengine._native import read_directly, skip_init
from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet
from trickengine.cards.suits import Suit
from trickengine.engine.events import Event, SatOut
from trickengine.engine.trail import (
    ASIDES,
    EVERYONE,
    HANDS,
    MOST_SEATS,
    TURNED,
    UNDEALT,
    Announcement,
    Move,
    Note,
    Taken,
)
from trickengine.engine.values import Sides, Trick

_SAT_OUT: Final = tuple([SatOut(seat) for seat in range(MOST_SEATS)])


@final
class Table:
    """Where every card lies during a hand, with trump, the sides and the game's own facts.

    A table never changes: each method returns a new one. Cards move only through these methods,
    which note who saw them. That is all that events, views and sampling need from a game.

    ``rules``, ``players`` and ``dealer`` are plain attributes, and so are ``scores`` and
    ``hands_scored``, as they stood at the deal.
    """

    __slots__ = (
        "_facts",
        "_hands",
        "_played",
        "_sides",
        "_sides_are_public",
        "_sitting_out",
        "_taken",
        "_trail",
        "_trump",
        "_turned",
        "_undealt",
        "dealer",
        "hands_scored",
        "players",
        "rules",
        "scores",
    )

    rules: Any
    players: int
    dealer: int
    scores: tuple[int, ...]
    hands_scored: int
    _hands: tuple[int, ...]
    _undealt: tuple[Card, ...]
    _turned: int
    _trump: Suit | None
    _sides: Sides | None
    _sides_are_public: bool
    _sitting_out: tuple[int, ...]
    _facts: Any
    _played: int
    _taken: tuple[Taken, ...]
    _trail: Note | None

    def __init__(self) -> None:
        """A blank, for ``_copy`` or ``bare_table`` to fill in."""

    def _copy(self) -> Table:
        """A copy for a method to finish."""
        table = Table()
        table.rules = self.rules
        table.players = self.players
        table.dealer = self.dealer
        table.scores = self.scores
        table.hands_scored = self.hands_scored
        table._hands = self._hands
        table._undealt = self._undealt
        table._turned = self._turned
        table._trump = self._trump
        table._sides = self._sides
        table._sides_are_public = self._sides_are_public
        table._sitting_out = self._sitting_out
        table._facts = self._facts
        table._played = self._played
        table._taken = self._taken
        table._trail = self._trail
        return table

    def hand(self, seat: int) -> CardSet:
        """The cards that a seat holds."""
        return CardSet(None, self._hands[seat])

    def aside(self, seat: int) -> CardSet:
        """The cards that a seat has set aside."""
        return CardSet(None, self._aside(seat))

    def won(self, seat: int) -> CardSet:
        """The cards in the tricks that a seat has won."""
        mask = 0
        for taken in self._taken:
            if taken.winner == seat:
                for card in taken.cards:
                    mask |= card._bit
        return CardSet(None, mask)

    @property
    def undealt(self) -> tuple[Card, ...]:
        """The rest of the pack, from the top."""
        return self._undealt

    @property
    def turned(self) -> CardSet:
        """What was turned up and not taken."""
        return CardSet(None, self._turned)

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
        return self._sides_are_public

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """The seats that take no part in the play."""
        return self._sitting_out

    @property
    def facts(self) -> Any:
        """What ``with_facts`` was last given, or ``None``."""
        return self._facts

    @property
    def played(self) -> CardSet:
        """Every card that has been played, those of the trick under way included."""
        return CardSet(None, self._played)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return tuple([taken.trick() for taken in self._taken])

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won."""
        counts = [0] * self.players
        for taken in self._taken:
            counts[taken.winner] += 1
        return tuple(counts)

    def turn_up(self) -> Table:
        """Turn the top undealt card face up."""
        mask = self._undealt[0]._bit
        table = self._copy()
        table._undealt = self._undealt[1:]
        table._turned |= mask
        table._trail = Move(self._trail, EVERYONE, UNDEALT, TURNED, mask)
        return table

    def pick_up(self, seat: int) -> Table:
        """A seat takes what was turned up."""
        table = self._copy()
        table._turned = 0
        table._hands = _toggled(self._hands, seat, self._turned)
        table._trail = Move(self._trail, EVERYONE, TURNED, HANDS[seat], self._turned)
        return table

    def draw(self, seat: int, count: int) -> Table:
        """A seat takes cards from the top of the undealt ones, unseen by the others."""
        mask = self._top(count)
        table = self._copy()
        table._undealt = self._undealt[count:]
        table._hands = _toggled(self._hands, seat, mask)
        table._trail = Move(self._trail, 1 << seat, UNDEALT, HANDS[seat], mask)
        return table

    def set_aside(
        self,
        seat: int,
        cards: Card | CardSet,
        *,
        face_up: bool = False,
        among: CardSet | None = None,
    ) -> Table:
        """A seat lays cards from its hand aside.

        If the rules tell the others something of cards that go face down, say so with ``among``:
        the part of the pack from which they had to be chosen.
        """
        mask = self._held(seat, cards)
        table = self._copy()
        table._hands = _toggled(self._hands, seat, mask)
        audience = EVERYONE if face_up else 1 << seat
        table._trail = Move(self._trail, audience, HANDS[seat], ASIDES[seat], mask, among)
        return table

    def give(self, giver: int, taker: int, cards: Card | CardSet) -> Table:
        """Cards go from one hand to another. Only those two seats see them."""
        mask = self._held(giver, cards)
        table = self._copy()
        table._hands = _toggled(_toggled(self._hands, giver, mask), taker, mask)
        table._trail = Move(self._trail, 1 << giver | 1 << taker, HANDS[giver], HANDS[taker], mask)
        return table

    def give_aside(self, giver: int, taker: int) -> Table:
        """All that one seat has set aside goes into another's hand. Only those two see it."""
        mask = self._aside(giver)
        table = self._copy()
        table._hands = _toggled(self._hands, taker, mask)
        table._trail = Move(self._trail, 1 << giver | 1 << taker, ASIDES[giver], HANDS[taker], mask)
        return table

    def sit_out(self, seat: int) -> Table:
        """A seat leaves the play, and its cards stay hidden."""
        table = self._copy()
        table._sitting_out = tuple(sorted([*self._sitting_out, seat]))
        table._trail = Announcement(self._trail, EVERYONE, _SAT_OUT[seat])
        return table

    def with_trump(
        self, trump: Suit | None, facts: Any = None, event: Event | None = None
    ) -> Table:
        """Set the trump suit, with any new ``facts`` and public ``event`` that go with it."""
        table = self._copy()
        table._trump = trump
        if facts is not None:
            table._facts = facts
        if event is not None:
            table._trail = Announcement(self._trail, EVERYONE, event)
        return table

    def with_sides(self, sides: Sides, *, public: bool) -> Table:
        """Settle who plays with whom. Views show the sides only once they are public."""
        table = self._copy()
        table._sides = sides
        table._sides_are_public = public
        return table

    def with_facts(self, facts: Any) -> Table:
        """Replace the game's own facts. Every seat and spectator sees them."""
        table = self._copy()
        table._facts = facts
        return table

    def announce(self, event: Event, *, to: Iterable[int] | None = None) -> Table:
        """Report one of the game's own events, to everybody or only to some seats."""
        audience = EVERYONE
        if to is not None:
            audience = 0
            for seat in to:
                audience |= 1 << seat
        table = self._copy()
        table._trail = Announcement(self._trail, audience, event)
        return table

    def _after_play(self, played: int, taken: tuple[Taken, ...]) -> Table:
        table = self._copy()
        unplayed = ~played
        table._hands = tuple([hand & unplayed for hand in self._hands])
        table._played |= played
        table._taken = taken
        return table

    def _aside(self, seat: int) -> int:
        """This is seldom asked, so it is read from the trail and not kept up at every move."""
        pile, mask, note = ASIDES[seat], 0, self._trail
        while note is not None:
            if isinstance(note, Move) and (note.target is pile or note.source is pile):
                mask ^= note.mask
            note = note.before
        return mask

    def _top(self, count: int) -> int:
        if not 0 <= count <= len(self._undealt):
            raise ValueError(f"Cannot take {count} of the {len(self._undealt)} undealt cards.")
        mask = 0
        for position in range(count):
            mask |= self._undealt[position]._bit
        return mask

    def _held(self, seat: int, cards: Card | CardSet) -> int:
        mask = cards._bit if isinstance(cards, Card) else cards._mask
        if mask & self._hands[seat] != mask:
            raise ValueError(f"Seat {seat} cannot part with cards that it does not hold.")
        return mask


skip_init(Table)
read_directly(Table, "facts", "trump", "undealt", "sides", "sides_are_public")


def bare_table(rules: Any) -> Table:
    """The table of a game with no cards on it."""
    table = Table()
    table.rules = rules
    table.players = rules.players
    table.dealer = table.hands_scored = table._turned = table._played = 0
    table.scores = table._hands = (0,) * table.players
    table._undealt = ()
    table._sitting_out = ()
    table._taken = ()
    table._trump = table._facts = table._trail = None
    table._sides = rules.sides
    table._sides_are_public = True
    return table


def _toggled(piles: tuple[int, ...], seat: int, mask: int) -> tuple[int, ...]:
    changed = list(piles)
    changed[seat] ^= mask
    return tuple(changed)
