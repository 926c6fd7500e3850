"""Features: a choice of card as small numbers, from no more than the seat can know.

They are the inputs of the rollout policy's networks. After any change here, ``nox -s self_play``
must learn the weights again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.cards.masks import distinct, size_of
from trickengine.cards.rows import BITS, DIGIT
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.card_tables import CardData
from trickengine.search.onlooker import FOE, FRIEND, Onlooker

if TYPE_CHECKING:
    from mypy_extensions import i64

KINDS: Final = 12
"""How many networks there are."""

_SHORT_HAND: Final = 7


def _class(count: i64, second: i64, third: i64, fourth: i64, fifth: i64) -> i64:
    """A count's class from 0 to 4, given the least count of each but the first."""
    if count < third:
        return _flag(count >= second)
    return 2 + _flag(count >= fourth) + _flag(count >= fifth)


def _at_most(count: i64, most: i64) -> i64:
    return count if count < most else most


def _count(cards: i64) -> i64:
    count: i64 = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


def _flag(condition: bool) -> i64:
    return 1 if condition else 0


@final
class CardChoice:
    """The choice of the seat to play."""

    def __init__(self, phase: TrickPlay, onlooker: Onlooker) -> None:
        onlooker.catch_up(phase)
        seat = phase.owner()
        hand = phase.kernel.hands[seat] & phase.held
        aim, is_public = onlooker.aims[seat], phase.table.sides_are_public
        self._phase: Final = phase
        self._onlooker: Final = onlooker
        self._cards: Final = onlooker.cards
        self._seat: Final = seat
        self._aim: Final = aim
        self._is_public: Final = is_public
        self._hand: Final[i64] = distinct(hand)
        self._left: Final[i64] = size_of(hand)
        self._unseen: Final[i64] = onlooker.unseen(phase)
        self._tricks: Final[i64] = len(phase.finished) + self._left
        self._total: Final[i64] = self._cards.total_worth or self._tricks
        # What has been taken; what the seat's goal still needs; and how much more it may lose.
        pool = onlooker.pool_of(seat, is_public)
        self._ours: Final[i64] = onlooker.taken_by(pool)
        self._theirs: Final[i64] = onlooker.all_taken - self._ours
        self._need: Final[i64] = aim.at_least - self._ours
        self._spare: Final[i64] = self._total - self._theirs - aim.at_least
        # The seats still to play to this trick, and the suits that they have shown out of.
        self._foes: i64 = 0
        self._friends: i64 = 0
        self._foes_lack: i64 = 0
        self._friends_lack: i64 = 0
        for place in range(phase.place + 1, len(phase.seats)):
            other = phase.seats[place]
            relation = onlooker.relation(seat, other, is_public)
            self._friends += _flag(relation == FRIEND)
            self._foes += _flag(relation == FOE)
            if relation == FRIEND or pool >> other & 1:
                self._friends_lack |= onlooker.lacks[other]
            else:
                self._foes_lack |= onlooker.lacks[other]
        # The trick so far: its cards, what it is worth, and what would beat the best of them.
        self._played: i64 = 0
        self._stake: i64 = _flag(not self._cards.total_worth)
        row = phase.row
        while row:
            card = self._cards.by_index[(row & DIGIT) - 1]
            self._played |= card.bit
            self._stake += card.worth
            row >>= BITS
        self._winner = 0
        self._beating: i64 = 0
        if phase.row:
            self._winner = phase.kernel.winner(len(phase.finished) + 1, phase.row, phase.led)
            best = (phase.row >> BITS * self._winner & DIGIT) - 1
            self._beating = self._cards.beating[phase.led][best]

    def kind(self) -> int:
        """Which network judges the choice. Each kind of play has one to lead and one to follow."""
        return self._kind_of_play() * 2 + _flag(self._phase.row != 0)

    def situation(self) -> list[int]:
        """The features that all the cards share."""
        phase, cards, hand, unseen = self._phase, self._cards, self._hand, self._unseen
        behind = len(phase.seats) - phase.place - 1
        suit: i64 = phase.kernel.ranks.members[phase.led]
        threats, trumps = self._beating & unseen, cards.trumps
        is_pure = suit != 0 and self._played & ~suit == 0
        special_out = _at_most(_count(unseen & cards.special), 3)
        return [
            _at_most(behind, 4) * 2 + _flag(not phase.finished),
            _at_most(self._foes, 3) * 3 + _at_most(self._friends, 2),
            self._holder() * 2 + _flag(suit == trumps),
            self._role() * 5 + self._declarers_place(),
            self._safety(threats, suit) * 3 + _at_most(_count(threats & cards.special), 2),
            self._size(self._stake) * 2 + _flag(self._stake < 0),
            _class(self._left, 3, 4, 6, 9) * 3 + self._whereabouts(cards.heavy),
            _at_most(_count(hand & trumps), 4) * 3 + self._whereabouts(self._onlooker.watched),
            _class(_count(unseen & trumps), 1, 2, 4, 6) * 3 + self._command(trumps),
            special_out * 4 + _at_most(_count(hand & cards.special), 3),
            self._size(self._need) * 2 + _flag(self._theirs == 0),
            self._size(self._spare + 1) * 2 + _flag(self._ours == 0),
            _class(_count(suit & unseen), 1, 3, 5, 8) * 3 + self._purity(is_pure, suit),
            self._voids(suit) * 4 + self._voids(trumps),
            _at_most(self._winners(), 4) * 3
            + _at_most((_count(hand & cards.counting) + 1) // 2, 2),
            self._race_for_all(),
        ]

    def suit_traits(self, card: CardData) -> list[int]:
        """The features that the cards of one suit share."""
        cards, suit = self._cards, card.suit
        held, out = suit & self._hand, suit & self._unseen
        counting = _class(_count(out & cards.counting), 1, 2, 3, 4)
        return [
            _class(_count(held), 2, 3, 4, 5) * 3 + self._command(suit),
            _class(_count(out), 1, 3, 5, 8) * 3 + self._whereabouts(suit & cards.heavy),
            self._voids(suit) * 3 + self._whereabouts(suit & cards.special),
            counting * 3 + self._whereabouts(suit & cards.lowest),
        ]

    def card_traits(self, card: CardData) -> list[int]:
        """The features of one card."""
        cards, hand, unseen = self._cards, self._hand, self._unseen
        wins, stake = self._wins(card), self._stake + card.worth
        is_cheapest_win = wins * _flag(card.lower & hand & self._beating == 0)
        above, below = _count(card.higher & unseen), _count(card.lower & unseen)
        own_above, own_below = _count(card.higher & hand), _count(card.lower & hand)
        decides = _flag(0 < self._need <= stake) * 2 + _flag(0 <= self._spare < stake)
        # A card that is above a heavy one may catch it.
        floor = 1 if card.lower & cards.heavy & unseen else 2 * _flag(card.lower == 0)
        specials_above = _count(cards.beating[card.home][card.index] & cards.special & unseen)
        return [
            self._kind_of_card(card) * 3 + wins + is_cheapest_win,
            card.worth_class * 3 + floor,
            _class(above, 1, 2, 3, 5) * 3 + _at_most(own_above, 2),
            _class(below, 1, 2, 3, 5) * 3 + _at_most(own_below, 2),
            decides * 3 + _at_most(specials_above, 2),
        ]

    def _kind_of_play(self) -> i64:
        """Ducking or taking, tricks or cards; and for takers, a small game or a large one."""
        aim, counts_cards = self._aim, self._cards.total_worth > 0
        if aim.is_to_lose or (self._need <= 0 and 0 <= aim.at_most < self._total - 1):
            return _flag(counts_cards)
        if counts_cards:
            return 4 + _flag(len(self._phase.seats) > 3)
        return 2 + _flag(self._tricks > _SHORT_HAND)

    def _kind_of_card(self, card: CardData) -> i64:
        """A plain card or a trump, either of which may be off the suit led, or a special card."""
        is_thrown = _flag(self._phase.row != 0 and card.home != self._phase.led)
        if card.bit & self._cards.special:
            return 4
        return 2 + is_thrown if card.bit & self._cards.trumps else is_thrown

    def _wins(self, card: CardData) -> i64:
        phase = self._phase
        if phase.row and phase.kernel.hooks.winner:
            row = phase.row | card.index + 1 << BITS * phase.place
            winner = phase.kernel.winner(len(phase.finished) + 1, row, phase.led)
            return _flag(winner == phase.place)
        return _flag(self._beating & card.bit != 0)

    def _whereabouts(self, cards: i64) -> i64:
        """Some of these cards are held, or else some are unseen, or else all are gone."""
        return 2 if cards & self._hand else _flag(cards & self._unseen != 0)

    def _command(self, suit: i64) -> i64:
        """The seat holds the best card left in a suit, or the second best, or neither."""
        held = suit & self._hand
        return _at_most(_count(self._cards.best_of(held).higher & self._unseen), 2) if held else 2

    def _voids(self, suit: i64) -> i64:
        """Whether a friend who is still to play lacks a suit, and whether another seat does."""
        return _flag(suit & self._friends_lack != 0) * 2 + _flag(suit & self._foes_lack != 0)

    def _size(self, worth: i64) -> i64:
        """A class from 0 to 7 for a worth, beside that of an average trick."""
        if worth <= 0:
            return 0
        halves = (2 * worth * self._tricks - 1) // self._total
        return (
            1 + halves
            if halves < 3
            else 4 + _flag(halves > 3) + _flag(halves > 5) + _flag(halves > 8)
        )

    def _purity(self, is_pure: bool, suit: i64) -> i64:
        """If all have followed suit so far, whether its lowest card, which may count, is unseen."""
        return 1 + _flag(suit & self._cards.lowest & self._unseen != 0) if is_pure else 0

    def _winners(self) -> i64:
        """How many cards of the hand are the best of their suits."""
        count, hand = 0, self._hand
        while hand:
            card = self._cards.best_of(hand)
            count += _flag(card.higher & self._unseen == 0)
            hand ^= card.bit
        return count

    def _holder(self) -> i64:
        """Who holds the trick, and whether that seat wants none. On lead, who wants none."""
        phase, onlooker = self._phase, self._onlooker
        if phase.row:
            holder = phase.seats[self._winner]
            relation = onlooker.relation(self._seat, holder, self._is_public)
            if relation > FOE:
                return 4 + _at_most(onlooker.gifts[holder], 2)
            return relation * 2 + _flag(onlooker.aims[holder].is_to_lose)
        for other in phase.seats:
            if other != self._seat and onlooker.aims[other].is_to_lose:
                return 1 + _flag(onlooker.relation(self._seat, other, self._is_public) == FOE)
        return 0

    def _declarers_place(self) -> i64:
        """The declarer holds the trick, has lost it, or plays next, later or last."""
        phase, declarer = self._phase, self._onlooker.declarer
        if declarer == self._seat or declarer not in phase.seats:
            return _flag(self._is_public)
        place = phase.seats.index(declarer)
        if place < phase.place:
            return _flag(place == self._winner)
        return 4 if place + 1 == len(phase.seats) else 2 + _flag(place > phase.place + 1)

    def _safety(self, threats: i64, suit: i64) -> i64:
        """The best card so far is unbeatable, the best of its suit, beatable, or a rule's own."""
        phase = self._phase
        if phase.row and self._winner != phase.kernel.ranks.winner(phase.row, phase.led):
            return 4
        return 1 + _at_most(_count(threats & suit), 2) if threats else 0

    def _role(self) -> i64:
        """Against the declarer or in a game with none, the declarer, or the declarer's partner."""
        declarer = self._onlooker.declarer
        if declarer < 0 or not self._aim.side >> declarer & 1:
            return 0
        return 1 if declarer == self._seat else 2

    def _race_for_all(self) -> i64:
        """Nothing is taken; or all so far by us or by another, a little or much; or it is split."""
        taken, takers = self._ours + self._theirs, self._onlooker.takers
        if not self._aim.or_all:
            return 7 + _flag(self._is_public) * 2 + _flag(self._aim.at_most >= 0)
        if not taken or takers & takers - 1:
            return _flag(taken != 0)
        holds = _flag(self._phase.row != 0 and takers >> self._phase.seats[self._winner] & 1 != 0)
        return (2 if self._ours else 11 if holds else 4) + _flag(3 * taken > self._total)
