"""The double-dummy search: perfect play where the ranking decides and every trick counts one.

It is used only when no ``TrickRules`` hook changes the play, which allows shortcuts that would be
wrong otherwise. The cards still in play get new bits: suit by suit, each from low to high, trumps
on top, with a gap between suits. So of two cards that could win a trick, the one with the higher
bit does.
"""

from __future__ import annotations

import functools
from typing import Final, final

from trickengine.cards.card import Card, bit_of, index_of
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import ONE_PACK, cards_in, size_of
from trickengine.cards.rows import row_of
from trickengine.primitives.duties import meet
from trickengine.primitives.ranking import TRUMPS, RankData
from trickengine.primitives.trick_play import TrickPlay

_HOOKS_OF_PLAY: Final = frozenset(["lead_duties", "follow_duties", "suit_led", "winner"])
# Several small numbers share an int: a seat or a count of tricks takes this many bits.
_WIDTH: Final = 5
_FIELD: Final = 31


class OverBudgetError(Exception):
    """A search has looked at as many positions as it was allowed."""


@final
class _Order:
    """A ranking's suits, trumps last and each from low to high, and the cards that fit in none."""

    def __init__(self, ranks: RankData) -> None:
        self.suits: Final[list[list[Card]]] = []
        self.odd = ONE_PACK
        plain = [group for group in range(TRUMPS) if group != ranks.trump_group]
        for group in [*plain, ranks.trump_group]:
            cards = ranks.members[group]
            if group != ranks.trump_group:
                cards &= ~ranks.highest
            by_strength = {ranks.strengths[group][index_of(c)]: c for c in cards_in(cards)}
            self.suits.append([by_strength[strength] for strength in sorted(by_strength)])
            if len(by_strength) == size_of(cards):
                self.odd &= ~cards


_order_of: Final = functools.lru_cache(maxsize=64)(_Order)


def is_countable(phase: TrickPlay) -> bool:
    """Whether the rest of this play is plain enough for a ``TrickCounter``."""
    kernel = phase.kernel
    hooks, table = kernel.hooks, kernel.table
    if hooks.see_the_past or not hooks.counts_tricks or hooks.names & _HOOKS_OF_PLAY:
        return False
    if kernel.waits_for(phase.held):
        return False
    live = mask_of(phase.cards)
    if size_of(live) < len(phase.cards):
        return False
    length = size_of(kernel.hands[phase.owner()] & phase.held)
    for position, seat in enumerate(phase.seats):
        hand = kernel.hands[seat] & phase.held
        if size_of(hand) + int(position < len(phase.cards)) != length or hand & live:
            return False
        if hooks.player_of and kernel.rules.player_of(table, seat) not in table.side_of(seat):
            return False
        live |= hand
    order: _Order = _order_of(kernel.ranks)
    return live <= ONE_PACK and not live & (order.odd | kernel.exempt)


@final
class TrickCounter:
    """How many tricks ``side`` can take from a position for which ``is_countable`` holds.

    The search answers only yes or no: can the side take so many more? ``budget`` is how many
    positions it may still look at.
    """

    def __init__(self, phase: TrickPlay, side: tuple[int, ...], budget: int) -> None:
        self.budget = budget
        self._phase: Final = phase
        held = [phase.kernel.hands[seat] & phase.held for seat in phase.seats]
        self.tricks_left: Final = size_of(held[-1])
        # From here on a seat is its position in the trick under way.
        self._seats: Final = len(held)
        self._is_ours: Final = [seat in side for seat in phase.seats]
        self._hands: Final = [0] * len(held)
        self._bits: Final[dict[int, int]] = {}
        self._suits: Final[dict[int, int]] = {}
        self._floors = 0
        self._cards = 0
        self._trumps = 0
        self._lay_out(held)
        self._bounds: Final[dict[int, int]] = {}
        self._trump_tricks: Final[dict[int, int]] = {}

    def _lay_out(self, held: list[int]) -> None:
        order: _Order = _order_of(self._phase.kernel.ranks)
        live = mask_of(self._phase.cards) | sum(held)
        bit = 1
        for cards in order.suits:
            floor = bit
            for card in cards:
                if bit_of(card) & live:
                    self._bits[bit_of(card)] = bit
                    bit <<= 1
            suit = bit - floor
            self._floors |= floor
            self._cards |= suit
            self._trumps = suit
            while floor < bit:
                self._suits[floor] = suit
                floor <<= 1
            bit <<= 1
        for seat, hand in enumerate(held):
            for card in cards_in(hand):
                self._hands[seat] |= self._bits[bit_of(card)]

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
        phase = self._phase
        cards = phase.cards if card is None else (*phase.cards, card)
        left = self.tricks_left
        if not cards or not 0 < need <= left:
            return self._from_lead(0, self._cards, need, left)
        live = self._cards
        for played in cards:
            live ^= self._bits[bit_of(played)]
        winner = phase.kernel.ranks.winner(row_of(cards), phase.kernel.group_led(cards[0]))
        if len(cards) == self._seats:
            return self._from_lead(winner, live, need - int(self._is_ours[winner]), left - 1)
        led = self._suits[self._bits[bit_of(cards[0])]]
        best = self._bits[bit_of(cards[winner])]
        return self._follow(len(cards), self._seats - 1, live, led, best, winner, need, left)

    def _from_lead(self, leader: int, live: int, need: int, left: int) -> bool:
        if need <= 0:
            return True
        if need > left:
            return False
        key = live << _WIDTH | leader
        # The tricks that each side is known to be sure of: ours, then theirs.
        sure = self._bounds.get(key, -1)
        if sure < 0:
            sure = self._sure_in_trumps(live & self._trumps)
        if need <= sure >> _WIDTH:
            return True
        if need > left - (sure & _FIELD):
            return False
        if self._lead(leader, live, need, left):
            self._bounds[key] = need << _WIDTH | sure & _FIELD
            return True
        self._bounds[key] = sure & ~_FIELD | left - need + 1
        return False

    def _sure_in_trumps(self, trumps: int) -> int:
        """One hand's trumps fall on different tricks, and only a higher trump beats each."""
        sure = self._trump_tricks.get(trumps, -1)
        if sure >= 0:
            return sure
        our_trumps = 0
        for seat, hand in enumerate(self._hands):
            if self._is_ours[seat]:
                our_trumps |= hand & trumps
        ours = theirs = 0
        for seat, hand in enumerate(self._hands):
            if self._is_ours[seat]:
                ours = max(ours, _unbeaten(hand & trumps, trumps ^ our_trumps))
            else:
                theirs = max(theirs, _unbeaten(hand & trumps, our_trumps))
        sure = self._trump_tricks[trumps] = ours << _WIDTH | theirs
        return sure

    def _lead(self, leader: int, live: int, need: int, left: int) -> bool:
        """Try the leads that win the trick for the leader's side, and then the others."""
        self.budget -= 1
        is_ours = self._is_ours[leader]
        second = (leader + 1) % self._seats
        last = (leader - 1) % self._seats
        needs_one = need == (1 if is_ours else left)
        needs_all = need == (left if is_ours else 1)
        leads = self._distinct(self._hands[leader] & live, live)
        losers = 0
        while leads:
            card = 1 << leads.bit_length() - 1
            leads ^= card
            led = self._suits[card]
            if self._edge(leader, last, live, led, card, 0) < 0:
                losers |= card
            elif needs_one or is_ours == self._follow(
                second, last, live ^ card, led, card, leader, need, left
            ):
                return is_ours
        while losers and not needs_all:
            card = losers & -losers
            losers ^= card
            led = self._suits[card]
            if is_ours == self._follow(second, last, live ^ card, led, card, leader, need, left):
                return is_ours
        return not is_ours

    def _edge(self, seat: int, last: int, live: int, led: int, friends: int, foes: int) -> int:
        """Positive if the seat's side wins the trick when all who follow it try to."""
        is_ours = self._is_ours[seat]
        while seat != last:
            seat = (seat + 1) % self._seats
            hand = self._hands[seat] & live
            if self._is_ours[seat] == is_ours:
                friends |= hand & led or hand & self._trumps
            else:
                foes |= hand & led or hand & self._trumps
        return friends - foes

    def _distinct(self, hand: int, live: int) -> int:
        """The lowest of each run of a hand's cards that no other live card comes between."""
        # A carry that starts above another's card runs over the dead ones to the next of ours.
        return hand & (self._cards ^ live) + ((live ^ hand) << 1 | self._floors)

    def _follow(
        self,
        seat: int,
        last: int,
        live: int,
        led: int,
        best: int,
        winner: int,
        need: int,
        left: int,
    ) -> bool:
        self.budget -= 1
        if self.budget < 0:
            raise OverBudgetError
        sides, hands, trumps = self._is_ours, self._hands, self._trumps
        is_ours = sides[seat]
        hand = hands[seat] & live
        moves = self._distinct(hand, live | best) & meet(hand, led, 0)
        beating = moves & (led | trumps) & -best
        # The cards with which each side can still claim the trick, apart from this seat's.
        friends, foes = (best, 0) if sides[winner] == is_ours else (0, best)
        other = seat
        while other != last:
            other = (other + 1) % self._seats
            held = hands[other] & live
            if sides[other] == is_ours:
                friends |= held & led or held & trumps
            else:
                foes |= held & led or held & trumps
        if friends | beating > foes:
            if need == (1 if is_ours else left):
                return is_ours
        elif need == (left if is_ours else 1):
            return not is_ours
        first = moves & -(1 << foes.bit_length()) & beating if friends < foes else 0
        following = (seat + 1) % self._seats
        while moves:
            card = first & -first if first else moves & -moves
            first &= ~card
            moves ^= card
            top, taker = (card, seat) if card & beating else (best, winner)
            if seat == last:
                made = self._from_lead(taker, live ^ card, need - int(sides[taker]), left - 1)
            else:
                made = self._follow(following, last, live ^ card, led, top, taker, need, left)
            if made == is_ours:
                return made
        return not is_ours


def _unbeaten(trumps: int, against: int) -> int:
    """How many of these trumps are left when each of the others beats a lower one."""
    count = 0
    while trumps:
        card = trumps & -trumps
        trumps ^= card
        against &= -card
        if against:
            against &= against - 1
        else:
            count += 1
    return count
