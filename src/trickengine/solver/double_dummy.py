"""The double-dummy search: perfect play where the ranking decides and every trick counts one.

It is a partition search (Ginsberg, 1996) on a ``BitLayout``, with null windows, quick tricks and
ordered moves. Cards that touch are one move, and so are the small cards of a suit.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.cards.card import Card
from trickengine.cards.masks import has_copies, size_of
from trickengine.primitives.duties import meet
from trickengine.primitives.trick_play import TrickPlay
from trickengine.solver.budget import BETWEEN_CHECKS, MOST_REMEMBERED, check_budget
from trickengine.solver.holdings import LONGEST_SUIT, suits_of
from trickengine.solver.layout import (
    BitLayout,
    Seat,
    as_word,
    cards_in_play,
    has_layout,
    highest,
    leads_go_by_suit,
)
from trickengine.solver.move_ordering import MoveOrder, cover
from trickengine.solver.partitions import Partition, deciding_in, fixed_by
from trickengine.solver.quick_tricks import QuickTricks

if TYPE_CHECKING:
    from mypy_extensions import i64


def has_plain_tricks(phase: TrickPlay) -> bool:
    """Whether a ``TrickCounter`` fits a position that has a layout: one pack, played to the end."""
    kernel, live = phase.kernel, cards_in_play(phase)
    if kernel.hooks.after_trick or has_copies(live) or not leads_go_by_suit(phase):
        return False
    return all(size_of(live & suit) <= LONGEST_SUIT for suit in kernel.ranks.members)


def is_countable(phase: TrickPlay) -> bool:
    """Whether a ``TrickCounter`` tells the tally of this play as it stands."""
    kernel = phase.kernel
    if not kernel.hooks.counts_tricks or kernel.waits_for(phase.held):
        return False
    return has_layout(phase) and has_plain_tricks(phase)


@final
class TrickCounter:
    """How many tricks ``side`` can take from a position for which ``has_plain_tricks`` holds.

    The search answers only yes or no: can the side take so many more? Each answer leaves the cards
    that it rests on in ``_deciding``. ``budget`` is how many positions it may still look at.
    It writes over any ``spare`` partitions before it makes new ones, and adds those to the list.
    """

    def __init__(
        self,
        phase: TrickPlay,
        side: tuple[int, ...],
        budget: int,
        spare: list[Partition] | None = None,
    ) -> None:
        layout = BitLayout(phase, side)
        suits = suits_of(layout)
        self.budget: i64 = as_word(budget)
        self.at_stake: Final[int] = layout.tricks
        self._layout: Final = layout
        self._suits: Final = suits
        self._cards: Final[i64] = layout.cards
        self._trumps: Final[i64] = layout.trumps
        self._banned: Final[i64] = layout.banned
        self._floors: Final[i64] = layout.cards & ~(layout.cards << 1)
        self._quick: Final = QuickTricks(layout, suits)
        self._order: Final = MoveOrder(layout, suits)
        self._chains: Final[dict[int, Partition]] = {}
        self._partitions: Final = [] if spare is None else spare
        self._remembered: i64 = 0
        self._deciding: i64 = 0

    def most(self, card: Card | None, guess: int) -> int:
        """The tricks that the side takes from here, the one under way included.

        With ``card``, the seat to move plays that one. A good ``guess`` saves time.
        """
        if self.can_take(card, guess):
            while self.can_take(card, guess + 1):
                guess += 1
            return guess
        while not self.can_take(card, guess - 1):
            guess -= 1
        return guess - 1

    def can_take(self, card: Card | None, need: int) -> bool:
        """Whether ``most`` would be at least ``need``."""
        layout, left = self._layout, self.at_stake
        played = layout.played
        if card is not None:
            played = [*played, layout.bit(len(played), card)]
        leader = winner = layout.seats[0]
        if not played or not 0 < need <= left:
            return self._from_lead(leader, self._cards, need, left)
        led = self._suit_of(played[0])
        trick: i64 = 0
        best: i64 = 0
        for place, bit in enumerate(played):
            trick |= bit
            if self._beating(led, best) & bit:
                best, winner = bit, layout.seats[place]
        seat = layout.seats[len(played) - 1].left
        return self._go_on(seat, leader, winner, self._cards ^ trick, trick, led, best, need, left)

    def _from_lead(self, leader: Seat, live: i64, need: i64, left: i64) -> bool:
        if need <= 0 or need > left:
            self._deciding = 0
            return need <= 0
        quick, is_ours = self._quick, leader.is_ours
        wanted = need if is_ours else left - need + 1
        if live & self._trumps:
            if quick.in_trumps(is_ours, live, wanted):
                self._deciding = quick.deciding
                return is_ours
            if quick.in_trumps(not is_ours, live, left - wanted + 1):
                self._deciding = quick.deciding
                return not is_ours
        if quick.by_cashing(leader, live, left, wanted):
            self._deciding = quick.deciding
            return is_ours
        return self._recall_or_lead(leader, live, need, left)

    def _recall_or_lead(self, leader: Seat, live: i64, need: i64, left: i64) -> bool:
        key = leader.place
        owners0: i64 = 0
        owners1: i64 = 0
        owners2: i64 = 0
        for suit in self._suits:
            holding = suit.holding(live)
            key += holding.shape
            owners0 |= holding.owners0
            owners1 |= holding.owners1
            owners2 |= holding.owners2
        chain = self._chains.get(key)
        hint: i64 = 0
        if chain is not None:
            known = chain.find(owners0, owners1, owners2, need)
            if known is not None:
                self._deciding = deciding_in(known.fixed, live, self._suits)
                return need <= known.at_least
            hint = chain.lead
        lead = self._good_lead(leader, hint, live, need, left)
        made = (lead != 0) == leader.is_ours
        if self._remembered >= len(self._partitions):
            self._partitions.append(Partition())
        found = self._partitions[self._remembered]
        found.fixed = fixed_by(self._deciding, live, self._suits)
        found.owners0, found.owners1, found.owners2 = owners0, owners1, owners2
        found.at_least, found.at_most = need if made else 0, left if made else need - 1
        found.lead, found.next = lead or hint, chain
        self._chains[key] = found
        self._remembered += 1
        if self._remembered > MOST_REMEMBERED:
            # Callers still hold chains, so none of these may be written over.
            self._partitions.clear()
            self._chains.clear()
            self._remembered = 0
        return made

    def _good_lead(self, seat: Seat, hint: i64, live: i64, need: i64, left: i64) -> i64:
        """A lead that gives the leader's side its way, or 0."""
        hand = seat.hand & live
        moves = self._distinct(hand, live)
        if self._banned and not self._banned & ~live:
            moves &= meet(hand, ~self._banned, 0)
        theirs = left - need + 1 if seat.is_ours else need
        moves &= ~self._quick.fatal_leads(seat, live, left, theirs)
        deciding = self._quick.deciding
        while moves:
            card = self._order.lead(seat, live, moves, hint)
            led = self._suit_of(card)
            made = self._go_on(seat.left, seat, seat, live ^ card, card, led, card, need, left)
            if made == seat.is_ours:
                return card
            moves &= ~self._refuted(card, hand, live)
            deciding |= self._deciding
        self._deciding = deciding
        return 0

    def _go_on(
        self,
        seat: Seat,
        leader: Seat,
        winner: Seat,
        live: i64,
        trick: i64,
        led: i64,
        best: i64,
        need: i64,
        left: i64,
    ) -> bool:
        """The answer once ``trick`` has been played, of which ``winner`` has the ``best`` card."""
        self.budget -= 1
        if self.budget & BETWEEN_CHECKS == BETWEEN_CHECKS:
            check_budget(self.budget)
        if seat is leader:
            made = self._from_lead(winner, live, need - 1 if winner.is_ours else need, left - 1)
            self._deciding |= self._by_rank(best, trick, led)
            return made
        # The cards with which each side can still claim the trick, apart from this seat's.
        friends = best if winner.is_ours == seat.is_ours else 0
        foes = best ^ friends
        other = seat.left
        while other is not leader:
            held = other.hand & live
            if other.is_ours == seat.is_ours:
                friends |= held & led or held & self._trumps
            else:
                foes |= held & led or held & self._trumps
            other = other.left
        hand = seat.hand & live
        moves = self._distinct(hand, live | best) & meet(hand, led, 0)
        beating = moves & self._beating(led, best)
        is_won = friends | beating > foes
        goes_to_us = is_won == seat.is_ours
        if need == (1 if goes_to_us else left):
            rivals = trick | (foes if is_won else friends | moves)
            self._deciding = self._by_rank(highest(friends | beating | foes), rivals, led)
            return goes_to_us
        deciding: i64 = 0
        while moves:
            card = cover(moves & beating, led, best, friends, foes)
            card = card or self._order.low_card(seat, live, led, moves)
            taker, top = winner, best
            if card & beating:
                taker, top = seat, card
            made = self._go_on(
                seat.left, leader, taker, live ^ card, trick | card, led, top, need, left
            )
            if made == seat.is_ours:
                return made
            moves &= ~self._refuted(card, hand, live | best)
            deciding |= self._deciding
        self._deciding = deciding
        return not seat.is_ours

    def _by_rank(self, winner: i64, rivals: i64, led: i64) -> i64:
        """The card that wins a trick, if it has to beat another of its suit, and else 0."""
        return winner if rivals & ~winner & (led if winner & led else self._trumps) else 0

    def _refuted(self, card: i64, hand: i64, live: i64) -> i64:
        """The moves that fail for the same reason as ``card`` just did.

        A card stood for all those that touch it, so if one of them decided, the lowest now does.
        """
        suit = self._suit_of(card)
        marked = self._deciding & suit
        if marked & (card << 1) - 1:
            return card
        others = live & ~hand & -card
        if marked & (others & -others) - 1:
            self._deciding |= card
            return card
        lowest = marked & -marked
        small = suit & lowest - 1
        # The cards that touch a deciding one in this hand stand for it, and so are not small.
        return small & highest(live & ~hand & small) - 1 if hand & lowest else small

    def _beating(self, led: i64, best: i64) -> i64:
        return (led | self._trumps) & -best if best else led

    def _suit_of(self, card: i64) -> i64:
        # A carry runs up to the gap above the suit, and the suit starts at the floor below.
        gap = self._cards + card & ~self._cards
        return gap - highest(self._floors & gap - 1)

    def _distinct(self, hand: i64, live: i64) -> i64:
        """The lowest of each run of a hand's cards that no other live card comes between."""
        # A carry that starts above another's card runs over the dead ones to the next of ours.
        return hand & (self._cards ^ live) + ((live ^ hand) << 1 | self._floors)
