"""Features: a choice of card as small numbers, from no more than the seat can know.

A feature pairs one view of the situation with one view of a card. The rollout policy has a weight
for each pair. After any change here, ``nox -s self_play`` must learn the weights again.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.cards.masks import distinct, size_of
from trickengine.cards.rows import BITS, DIGIT
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.card_tables import BLANK, CardData
from trickengine.search.onlooker import FOE, FRIEND, Onlooker

if TYPE_CHECKING:
    from mypy_extensions import i64

Features = tuple[int, int, int, int, int, int, int, int, int]
"""A number for each feature."""
TRAITS: Final = 80
"""Every trait is below this."""

_SHORT_HAND: Final = 7


def _class(count: i64, second: i64, third: i64, fourth: i64, fifth: i64) -> i64:
    """A count's class from 0 to 4, given the least count of each but the first."""
    if count < third:
        return _flag(count >= second)
    return 2 + _flag(count >= fourth) + _flag(count >= fifth)


def _at_most(count: i64, most: i64) -> i64:
    return count if count < most else most


def _count(cards: i64) -> i64:
    return size_of(cards) if cards & cards - 1 else _flag(cards != 0)


def _flag(condition: bool) -> i64:
    return 1 if condition else 0


@final
class CardChoice:
    """The choice of the seat to play."""

    def __init__(self, phase: TrickPlay, onlooker: Onlooker) -> None:
        onlooker.catch_up(phase)
        seat = phase.owner()
        hand = phase.kernel.hands[seat] & phase.held
        self._phase: Final = phase
        self._onlooker: Final = onlooker
        self._cards: Final = onlooker.cards
        self._seat: Final = seat
        self._hand: Final[i64] = distinct(hand)
        self._left: Final[i64] = size_of(hand)
        self._unseen: Final[i64] = onlooker.unseen(phase)
        self._is_public: Final = phase.table.sides_are_public
        # The suit of the last card looked at, and how many of it are held and unseen.
        self._suit: i64 = -1
        self._length: i64 = 0
        self._suit_out: i64 = 0
        # The seats still to play to this trick, and the suits that they have shown out of.
        self._foes: i64 = 0
        self._friends: i64 = 0
        self._foes_lack: i64 = 0
        self._friends_lack: i64 = 0
        for place in range(phase.place + 1, len(phase.seats)):
            other = phase.seats[place]
            if onlooker.relation(seat, other, self._is_public) == FRIEND:
                self._friends += 1
                self._friends_lack |= onlooker.lacks[other]
            else:
                self._foes += 1
                self._foes_lack |= onlooker.lacks[other]
        self._winner = 0
        self._beating: i64 = 0
        if phase.row:
            self._winner = phase.kernel.winner(len(phase.finished) + 1, phase.row, phase.led)
            best = (phase.row >> BITS * self._winner & DIGIT) - 1
            self._beating = self._cards.beating[phase.led][best]

    def situations(self) -> Features:
        """The situation in each feature's terms. No two features or kinds of play share one."""
        phase, cards, hand, unseen = self._phase, self._cards, self._hand, self._unseen
        suit: i64 = phase.kernel.ranks.members[phase.led]
        holder, safety, worth = self._holder(), self._safety(suit), self._worth_of_trick()
        role, standing = self._role(), self._standing()
        left, foes = _class(self._left, 3, 4, 6, 9), _at_most(self._foes, 2)
        trumps = _at_most(_count(hand & cards.trumps), 4)
        out = _count(unseen & cards.trumps)
        trumps_out = _class(out, 1, 2, 3, 5) + _flag(out >= 7)
        is_last, is_first_trick = _flag(foes + self._friends == 0), _flag(not phase.finished)
        is_trumps, may_be_ruffed = _flag(suit == cards.trumps), _flag(self._foes_lack & suit != 0)
        heavy = 1 if hand & cards.heavy else 2 * _flag(unseen & cards.heavy != 0)
        kind = (self._kind_of_play() * 2 + _flag(phase.row != 0)) * 10_000
        return (
            kind + (holder * 4 + safety) * 3 + foes,
            kind + 1000 + ((holder * 2 + _flag(safety < 2)) * 2 + _flag(foes > 0)) * 6 + worth,
            kind + 2000 + ((holder * 2 + is_trumps) * 3 + foes) * 2 + _flag(self._friends > 0),
            kind + 3000 + (role * 5 + trumps) * 6 + trumps_out,
            kind + 4000 + (standing * 5 + left) * 3 + _at_most(trumps_out, 2),
            kind + 5000 + (role * 2 + _flag(trumps > 0)) * 3 + left // 2,
            kind + 6000 + ((foes * 2 + may_be_ruffed) * 2 + is_first_trick) * 2 + _flag(worth > 1),
            kind + 7000 + (heavy * 2 + is_last) * 3 + left // 2,
            kind + 8000 + (role * 2 + _flag(trumps_out > 0)) * 2 + is_last,
        )

    def traits(self, index: int) -> Features:
        """A card in each feature's terms."""
        cards, hand, unseen = self._cards, self._hand, self._unseen
        card = cards.by_index[index]
        suit, worth, wins = card.suit, card.worth_class, self._wins(index, card.bit)
        if suit != self._suit:
            self._suit = suit
            self._length, self._suit_out = _count(suit & hand), _count(suit & unseen)
        kind, above = self._kind_of_card(card), _count(card.higher & unseen)
        higher = _class(above, 1, 2, 3, 5)
        lower = 1 + _class(self._suit_out - above, 1, 3, 99, 99) if card.lower else 0
        is_top, is_bottom = _flag(card.higher & hand == 0), _flag(card.lower & hand == 0)
        is_boss, is_trump = _flag(above == 0), _flag(kind > 1)
        is_cheapest_win = wins * _flag(card.lower & hand & self._beating == 0)
        length = _class(self._length, 2, 3, 4, 5)
        voids = _flag(suit & self._foes_lack != 0) * 2 + _flag(suit & self._friends_lack != 0)
        heavy = suit & cards.heavy
        danger = 3 * _flag(heavy & hand != 0)
        if heavy & unseen:
            danger = 1 + _flag(heavy & card.lower != 0)
        return (
            (kind * 3 + wins + is_cheapest_win) * 2 + is_boss,
            ((kind * 2 + wins) * 5 + worth) * 2 + is_boss,
            (kind * 2 + wins) * 5 + higher,
            ((kind * 2 + wins) * 3 + _at_most(higher, 2)) * 2 + is_top,
            (((kind * 2 + wins) * 2 + is_boss) * 2 + is_top) * 2 + _flag(worth > BLANK),
            ((_at_most(kind, 2) * 2 + is_top) * 2 + is_bottom) * 5 + length,
            ((is_trump * 2 + wins) * 4 + lower) * 5 + higher,
            ((danger * 2 + wins) * 5 + worth) * 2 + _flag(length < 3),
            ((is_trump * 2 + is_boss) * 4 + voids) * 5 + _class(self._suit_out, 1, 3, 5, 8),
        )

    def _kind_of_play(self) -> i64:
        """Ducking or taking, tricks or cards; and for takers, a small game or a large one."""
        aim, phase = self._onlooker.aims[self._seat], self._phase
        counts_cards = self._cards.total_worth > 0
        known = aim.pool if self._is_public else 1 << self._seat
        if aim.has_limit and self._onlooker.taken_by(known) >= aim.at_least:
            return _flag(counts_cards)
        if counts_cards:
            return 4 + _flag(len(phase.seats) > 3)
        return 2 + _flag(len(phase.finished) + self._left > _SHORT_HAND)

    def _kind_of_card(self, card: CardData) -> i64:
        """A plain card that leads or follows, one that is thrown, a trump, or a special card."""
        if card.bit & self._cards.special:
            return 3
        if card.bit & self._cards.trumps:
            return 2
        return _flag(self._phase.row != 0 and card.home != self._phase.led)

    def _wins(self, index: int, bit: i64) -> i64:
        phase = self._phase
        if phase.row and phase.kernel.hooks.winner:
            row = phase.row | index + 1 << BITS * phase.place
            winner = phase.kernel.winner(len(phase.finished) + 1, row, phase.led)
            return _flag(winner == phase.place)
        return _flag(self._beating & bit != 0)

    def _holder(self) -> i64:
        """Who holds the trick, and whether that seat wants none. On lead, who wants none."""
        phase, onlooker = self._phase, self._onlooker
        if phase.row:
            holder = phase.seats[self._winner]
            relation = onlooker.relation(self._seat, holder, self._is_public)
            return relation * 2 + _flag(onlooker.aims[holder].is_to_lose)
        for other in phase.seats:
            if other != self._seat and onlooker.aims[other].is_to_lose:
                return 1 + _flag(onlooker.relation(self._seat, other, self._is_public) == FOE)
        return 0

    def _safety(self, suit: i64) -> i64:
        """The best card so far is unbeatable, the best of its suit, beatable, or a rule's own."""
        phase, threats = self._phase, self._beating & self._unseen
        if phase.row and self._winner != phase.kernel.ranks.winner(phase.row, phase.led):
            return 3
        return 2 if threats & suit else _flag(threats != 0)

    def _worth_of_trick(self) -> i64:
        """A bonus, nothing, or a class of its size beside an average trick."""
        row, worth, total = self._phase.row, 0, self._cards.total_worth
        while row:
            worth += self._cards.by_index[(row & DIGIT) - 1].worth
            row >>= BITS
        if worth <= 0:
            return _flag(worth == 0)
        share: int = worth * (len(self._phase.finished) + self._left)
        return 2 + _flag(2 * share > total) + _flag(share > total) + _flag(share > 3 * total)

    def _role(self) -> i64:
        """Against the declarer or in a game with none, the declarer, or the declarer's partner."""
        declarer = self._onlooker.declarer
        if declarer < 0 or not self._onlooker.aims[self._seat].side >> declarer & 1:
            return 0
        return 1 if declarer == self._seat else 2

    def _standing(self) -> i64:
        """How the seat stands against its goal, if it knows who shares that goal."""
        aim = self._onlooker.aims[self._seat]
        if not self._is_public:
            return 0
        ours = self._onlooker.taken_by(aim.pool)
        theirs = self._onlooker.all_taken - ours
        tricks: int = len(self._phase.finished) + self._left
        total = self._cards.total_worth or tricks
        if aim.or_all:
            return self._race_for_all(ours, ours + theirs, total)
        if ours >= aim.at_least:
            return 2 if theirs else 1
        to_spare = total - theirs - aim.at_least
        return 3 if to_spare < 0 else 4 + _at_most(to_spare * tricks // total, 2)

    def _race_for_all(self, ours: int, taken: int, total: int) -> i64:
        """Nothing is taken; or all so far by us or by another, a little or much; or it is split."""
        if not taken:
            return 1
        if self._onlooker.takers & self._onlooker.takers - 1:
            return 6
        return (2 if ours else 4) + _flag(3 * taken > total)
