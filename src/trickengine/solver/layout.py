"""Plain play as numbers: the seats, suits and cards of a position in which the ranking decides.

The cards still in play get new bits: suit by suit, each from low to high, trumps on top, with a
gap between suits. So of two cards that could win a trick, the higher bit does, unless they are
copies. All of them fit in a machine word, which is what ``i64`` tells the compiler.
"""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Final, final

from trickengine.cards.card import NO_GROUP, Card
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.masks import (
    added,
    all_copies,
    bits_in,
    cards_in,
    distinct,
    removed,
    size_of,
    unlabelled,
)
from trickengine.primitives.duties import narrow
from trickengine.primitives.ranking import RankData
from trickengine.primitives.trick_play import TrickPlay

if TYPE_CHECKING:
    from mypy_extensions import i64

SEAT_BITS: Final = 3
_MOST_CARDS: Final = 54
_MOST_SUITS: Final = 5
_MOST_POSITIONS: Final = 0x0FFF_FFFF_FFFF_FFFF
# Any other hook may change the play in ways that only the phases know.
_KNOWN_HOOKS: Final = frozenset(
    [
        *["lead_ban", "lead_duties", "stop_if_won_by", "player_of", "after_opening_lead"],
        *["card_appeared", "card_worth", "head_start"],
    ]
)


@final
class _Order:
    """A ranking's suits, trumps last and each from low to high, and the cards that fit in none."""

    def __init__(self, ranks: RankData) -> None:
        self.suits: Final[list[list[int]]] = []
        self.odd = ranks.pack.every
        plain = [g for g in range(len(ranks.members)) if g not in (ranks.trump_group, NO_GROUP)]
        for group in [*plain, ranks.trump_group]:
            cards = ranks.members[group]
            if group != ranks.trump_group:
                cards &= ~ranks.highest
            by_strength = {ranks.strengths[group][c.index]: c for c in cards_in(cards, ranks.pack)}
            self.suits.append([by_strength[each].index for each in sorted(by_strength)])
            if len(by_strength) == size_of(cards):
                self.odd &= ~cards


_order_of: Final = functools.lru_cache(maxsize=64)(_Order)


def cards_in_play(phase: TrickPlay) -> int:
    """The mask of the cards that the seats held at the start of this trick."""
    held = 0
    for seat in phase.seats:
        held |= phase.kernel.hands[seat] & phase.held
    return added(unlabelled(held), mask_of(phase.cards))


def has_layout(phase: TrickPlay) -> bool:
    """Whether a ``BitLayout`` says all about the play, but for a hook that the kernel waits for."""
    kernel, seats = phase.kernel, phase.seats
    hooks, table = kernel.hooks, kernel.table
    if not hooks.names <= _KNOWN_HOOKS or len(seats) > 1 << SEAT_BITS:
        return False
    length = size_of(kernel.hands[phase.owner()] & phase.held)
    for position, seat in enumerate(seats):
        if size_of(kernel.hands[seat] & phase.held) + int(position < phase.place) != length:
            return False
        if hooks.player_of and kernel.rules.player_of(table, seat) not in table.side_of(seat):
            return False
    live = distinct(cards_in_play(phase))
    order: _Order = _order_of(kernel.ranks)
    suits = len([suit for suit in kernel.ranks.members if suit & live])
    is_small = length * len(seats) <= _MOST_CARDS and suits <= _MOST_SUITS
    return is_small and not live & (order.odd | kernel.exempt)


def leads_go_by_suit(phase: TrickPlay) -> bool:
    """Whether the game has declared that no rule of leading tells the cards of a suit apart.

    A ``lead_ban`` says which cards it is about. ``lead_duties`` might turn on any card.
    """
    kernel = phase.kernel
    if "lead_duties" in kernel.hooks.names:
        return False
    banned = _banned(phase)
    return not banned or _bans_whole_suits(phase, distinct(cards_in_play(phase)), banned)


def _banned(phase: TrickPlay) -> int:
    """The cards that the ban keeps from being led to the next trick, if it lasts until then."""
    kernel = phase.kernel
    if not kernel.hooks.lead_duties:
        return 0
    bans = kernel.duties(phase.held, len(phase.finished) + 1, 0, NO_GROUP)
    return bans[0].banned_mask if bans else 0


def _bans_whole_suits(phase: TrickPlay, live: int, banned: int) -> bool:
    kernel = phase.kernel
    ban = kernel.rules.lead_ban()
    assert ban is not None
    # An exempt card would not keep its holder from leading a banned one.
    if any(narrow(bit | banned, (ban,), kernel.pack) & banned for bit in bits_in(live & ~banned)):
        return False
    return all(suit & live & banned in (0, suit & live) for suit in kernel.ranks.members)


@final
class Seat:
    """A hand as it was at the start of the trick. ``place`` counts from that trick's leader."""

    __slots__ = ("hand", "is_ours", "left", "place", "right")

    def __init__(self, place: i64, is_ours: bool) -> None:
        self.place: Final[i64] = place
        self.is_ours: Final = is_ours
        self.hand: i64 = 0
        self.left: Seat = self
        self.right: Seat = self


@final
class BitLayout:
    """A position for which ``has_layout`` holds, as ``side`` sees it.

    ``suits`` are masks, and ``faces`` has the card for each bit. ``played`` has the bits of the
    trick under way. If ``leads_go_by_suit``, the only rule of leading is that the ``banned`` cards
    wait while all of them are live. Otherwise a search has to ask for the ``leads``.
    """

    def __init__(self, phase: TrickPlay, side: tuple[int, ...]) -> None:
        kernel = phase.kernel
        self.seats: Final = [Seat(place, seat in side) for place, seat in enumerate(phase.seats)]
        self.tricks: Final[i64] = size_of(kernel.hands[phase.owner()] & phase.held)
        self.suits: Final[list[int]] = []
        self.faces: Final[list[Card | None]] = []
        self.cards: i64 = 0
        self.trumps: i64 = 0
        self.banned: i64 = 0
        self.leads_go_by_suit: Final = leads_go_by_suit(phase)
        self._phase: Final = phase
        hands = [unlabelled(kernel.hands[seat] & phase.held) for seat in phase.seats]
        for place, card in enumerate(phase.cards):
            hands[place] = added(hands[place], card.bit)
        banned = _banned(phase) if self.leads_go_by_suit else 0
        self._lay_out(_order_of(kernel.ranks), hands, distinct(cards_in_play(phase)), banned)
        for place, seat in enumerate(self.seats):
            seat.right = self.seats[place - 1]
            seat.right.left = seat
        self.played: Final = [self.bit(place, card) for place, card in enumerate(phase.cards)]

    def _lay_out(self, order: _Order, hands: list[int], live: int, banned: int) -> None:
        bit: i64 = 1
        for indexes in order.suits:
            floor = bit
            for index in indexes:
                card = 1 << index
                if not live & card:
                    continue
                for place, hand in enumerate(hands):
                    for _ in range(size_of(all_copies(card, hand)) if hand & card else 0):
                        self.seats[place].hand |= bit
                        self.banned |= bit if banned & card else 0
                        self.faces.append(self._phase.kernel.pack.cards[index])
                        bit <<= 1
            self.trumps = bit - floor
            if self.trumps:
                self.cards |= self.trumps
                self.suits.append(self.trumps)
                self.faces.append(None)
                bit <<= 1

    def bit(self, place: int, card: Card) -> int:
        """The bit of a card that the seat at this place holds."""
        hand: int = self.seats[place].hand >> self.faces.index(card) << self.faces.index(card)
        return hand & -hand

    def leads(self, hand: i64, live: i64) -> i64:
        """The cards of a hand that the game's duties let it lead, once only ``live`` are left."""
        phase = self._phase
        gone = self._as_cards(self.cards ^ live)
        played = added(removed(phase.kernel.played(phase.held), mask_of(phase.cards)), gone)
        number = len(phase.finished) + 1 + size_of(gone) // len(self.seats)
        duties = phase.kernel.rules.lead_duties(number, from_mask(played, phase.kernel.pack))
        allowed = narrow(distinct(self._as_cards(hand)), duties, phase.kernel.pack)
        rest = hand
        while rest:
            bit = highest(rest)
            rest ^= bit
            hand ^= 0 if self._as_cards(bit) & allowed else bit
        return hand

    def _as_cards(self, bits: int) -> int:
        cards = 0
        while bits:
            position = bits.bit_length() - 1
            bits ^= 1 << position
            face = self.faces[position]
            assert face is not None
            cards = added(cards, face.bit)
        return cards


def highest(cards: int) -> i64:
    """The highest bit of a mask, or 0."""
    length: i64 = cards.bit_length()
    return 1 << length >> 1


def as_word(budget: int) -> i64:
    """A budget of positions, cut down to more than any search will use."""
    return min(budget, _MOST_POSITIONS)
