"""Features: a choice of card as small numbers, from no more than the seat can know.

Each input of the rollout policy's networks is a pair of features. After any change here,
``nox -s self_play`` must learn the weights again.
"""

from __future__ import annotations

from bisect import bisect_right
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
_MOST_CARDS: Final = 128


@final
class Feature:
    """One thing about a choice, as a number below ``size``. ``values`` maps what is found to it."""

    def __init__(self, values: bytes) -> None:
        self.values: Final = values
        self.size: Final[i64] = max(values) + 1


def _one_of(cases: int) -> Feature:
    """A case from 0 up. The method that finds it lists them in order."""
    return Feature(bytes(range(cases)))


def _count_from(*floors: int) -> Feature:
    """A count, in classes that start at these numbers."""
    return Feature(bytes([bisect_right(floors, count) - 1 for count in range(_MOST_CARDS + 1)]))


def _count_to(most: int) -> Feature:
    """A count, in which more than ``most`` is the same as that."""
    return _count_from(*range(most + 1))


_YES_OR_NO: Final = _one_of(2)
_WHEREABOUTS: Final = _one_of(3)
_COMMAND: Final = _one_of(3)
_VOIDS: Final = _one_of(4)
_SIZE: Final = _one_of(8)

# The trick. The seats behind are those still to play to it.
SEATS_BEHIND: Final = _count_to(4)
FOES_BEHIND: Final = _count_to(3)
FRIENDS_BEHIND: Final = _count_to(2)
IS_FIRST_TRICK: Final = _YES_OR_NO
TRUMPS_WERE_LED: Final = _YES_OR_NO
HOLDER: Final = _one_of(7)
DECLARERS_PLACE: Final = _one_of(5)
SAFETY: Final = _one_of(5)
SPECIAL_THREATS: Final = _count_to(2)
STAKE: Final = _SIZE
STAKE_IS_A_BONUS: Final = _YES_OR_NO
UNSEEN_OF_SUIT_LED: Final = _count_from(0, 1, 3, 5, 8)
PURITY: Final = _one_of(3)
VOIDS_IN_SUIT_LED: Final = _VOIDS
VOIDS_IN_TRUMPS: Final = _VOIDS

# The hand, and the cards that the seat has not seen. Special cards beat those of any suit.
CARDS_HELD: Final = _count_from(0, 3, 4, 6, 9)
TRUMPS_HELD: Final = _count_to(4)
SPECIALS_HELD: Final = _count_to(3)
WINNERS_HELD: Final = _count_to(4)
COUNTERS_HELD: Final = _count_from(0, 1, 3)
TRUMPS_UNSEEN: Final = _count_from(0, 1, 2, 4, 6)
SPECIALS_UNSEEN: Final = _count_to(3)
COMMAND_OF_TRUMPS: Final = _COMMAND
HEAVY_CARDS: Final = _WHEREABOUTS
WATCHED_CARD: Final = _WHEREABOUTS

# The goal.
ROLE: Final = _one_of(3)
STILL_NEEDED: Final = _SIZE
FATAL_LOSS: Final = _SIZE
WE_HAVE_NOTHING: Final = _YES_OR_NO
THEY_HAVE_NOTHING: Final = _YES_OR_NO
RACE_FOR_ALL: Final = _one_of(13)

# The suit of the card.
SUIT_HELD: Final = _count_from(0, 2, 3, 4, 5)
SUIT_UNSEEN: Final = _count_from(0, 1, 3, 5, 8)
SUITS_COUNTERS_UNSEEN: Final = _count_to(4)
COMMAND_OF_SUIT: Final = _COMMAND
VOIDS_IN_SUIT: Final = _VOIDS
SUITS_HEAVY_CARDS: Final = _WHEREABOUTS
SUITS_SPECIALS: Final = _WHEREABOUTS
SUITS_LOWEST: Final = _WHEREABOUTS

# The card.
KIND_OF_CARD: Final = _one_of(5)
WINNING: Final = _one_of(3)
WORTH: Final = _one_of(5)
FOOTING: Final = _one_of(3)
UNSEEN_ABOVE: Final = _count_from(0, 1, 2, 3, 5)
UNSEEN_BELOW: Final = _count_from(0, 1, 2, 3, 5)
HELD_ABOVE: Final = _count_to(2)
HELD_BELOW: Final = _count_to(2)
SPECIALS_ABOVE: Final = _count_to(2)
DECIDES: Final = _one_of(4)


def _pair(first: Feature, found_first: i64, second: Feature, found_second: i64) -> i64:
    """One input, with a value for each pair of the two features' values."""
    major: i64 = first.values[found_first]
    minor: i64 = second.values[found_second]
    return major * second.size + minor


def _at_most(count: i64, most: i64) -> i64:
    return count if count < most else most


def _count(cards: int) -> i64:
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
        self._hand: Final[int] = distinct(hand)
        self._left: Final[i64] = size_of(hand)
        self._unseen: Final[int] = onlooker.unseen(phase)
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
        self._foes_lack: int = 0
        self._friends_lack: int = 0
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
        self._played: int = 0
        self._stake: i64 = _flag(not self._cards.total_worth)
        row = phase.row
        while row:
            card = self._cards.by_index[(row & DIGIT) - 1]
            self._played |= card.bit
            self._stake += card.worth
            row >>= BITS
        self._winner = 0
        self._beating: int = 0
        if phase.row:
            self._winner = phase.kernel.winner(len(phase.finished) + 1, phase.row, phase.led)
            best = (phase.row >> BITS * self._winner & DIGIT) - 1
            self._beating = self._cards.beating[phase.led][best]

    def kind(self) -> int:
        """Which network judges the choice. Each kind of play has one to lead and one to follow."""
        return self._kind_of_play() * 2 + _flag(self._phase.row != 0)

    def situation(self) -> list[int]:
        """The inputs that all the cards share."""
        phase, cards, hand, unseen = self._phase, self._cards, self._hand, self._unseen
        behind = len(phase.seats) - phase.place - 1
        led: int = phase.kernel.ranks.members[phase.led]
        trumps, special, watched = cards.trumps, cards.special, self._onlooker.watched
        threats = self._beating & unseen
        return [
            _pair(SEATS_BEHIND, behind, IS_FIRST_TRICK, not phase.finished),
            _pair(FOES_BEHIND, self._foes, FRIENDS_BEHIND, self._friends),
            _pair(HOLDER, self._holder(), TRUMPS_WERE_LED, led == trumps),
            _pair(ROLE, self._role(), DECLARERS_PLACE, self._declarers_place()),
            _pair(SAFETY, self._safety(threats, led), SPECIAL_THREATS, _count(threats & special)),
            _pair(STAKE, self._size(self._stake), STAKE_IS_A_BONUS, self._stake < 0),
            _pair(CARDS_HELD, self._left, HEAVY_CARDS, self._whereabouts(cards.heavy)),
            _pair(TRUMPS_HELD, _count(hand & trumps), WATCHED_CARD, self._whereabouts(watched)),
            _pair(TRUMPS_UNSEEN, _count(unseen & trumps), COMMAND_OF_TRUMPS, self._command(trumps)),
            _pair(SPECIALS_UNSEEN, _count(unseen & special), SPECIALS_HELD, _count(hand & special)),
            _pair(STILL_NEEDED, self._size(self._need), THEY_HAVE_NOTHING, self._theirs == 0),
            _pair(FATAL_LOSS, self._size(self._spare + 1), WE_HAVE_NOTHING, self._ours == 0),
            _pair(UNSEEN_OF_SUIT_LED, _count(led & unseen), PURITY, self._purity(led)),
            _pair(VOIDS_IN_SUIT_LED, self._voids(led), VOIDS_IN_TRUMPS, self._voids(trumps)),
            _pair(WINNERS_HELD, self._winners(), COUNTERS_HELD, _count(hand & cards.counting)),
            RACE_FOR_ALL.values[self._race_for_all()],
        ]

    def suit_traits(self, card: CardData) -> list[int]:
        """The inputs that the cards of one suit share."""
        cards, suit = self._cards, card.suit
        held, out = suit & self._hand, suit & self._unseen
        heavy = self._whereabouts(suit & cards.heavy)
        specials = self._whereabouts(suit & cards.special)
        lowest = self._whereabouts(suit & cards.lowest)
        return [
            _pair(SUIT_HELD, _count(held), COMMAND_OF_SUIT, self._command(suit)),
            _pair(SUIT_UNSEEN, _count(out), SUITS_HEAVY_CARDS, heavy),
            _pair(VOIDS_IN_SUIT, self._voids(suit), SUITS_SPECIALS, specials),
            _pair(SUITS_COUNTERS_UNSEEN, _count(out & cards.counting), SUITS_LOWEST, lowest),
        ]

    def card_traits(self, card: CardData) -> list[int]:
        """The inputs of one card."""
        hand, unseen, above, below = self._hand, self._unseen, card.higher, card.lower
        specials_above = card.specials_above & unseen
        return [
            _pair(KIND_OF_CARD, self._kind_of_card(card), WINNING, self._winning(card)),
            _pair(WORTH, card.worth_class, FOOTING, self._footing(card)),
            _pair(UNSEEN_ABOVE, _count(above & unseen), HELD_ABOVE, _count(above & hand)),
            _pair(UNSEEN_BELOW, _count(below & unseen), HELD_BELOW, _count(below & hand)),
            _pair(DECIDES, self._decides(card), SPECIALS_ABOVE, _count(specials_above)),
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
        """A plain card, a discard, a trump, a ruff, or a special card."""
        if card.bit & self._cards.special:
            return 4
        is_off_suit = self._phase.row != 0 and card.home != self._phase.led
        if card.bit & self._cards.trumps:
            return 3 if is_off_suit else 2
        return 1 if is_off_suit else 0

    def _winning(self, card: CardData) -> i64:
        """The card does not head the trick, it does, or it is the cheapest of its suit to do so."""
        phase = self._phase
        heads = self._beating & card.bit != 0
        if phase.row and phase.kernel.hooks.winner:
            row = phase.row | card.index + 1 << BITS * phase.place
            heads = phase.kernel.winner(len(phase.finished) + 1, row, phase.led) == phase.place
        if not heads:
            return 0
        return 1 if card.lower & self._hand & self._beating else 2

    def _footing(self, card: CardData) -> i64:
        """An ordinary card, one that may catch a heavy card below it, or the lowest of its suit."""
        if card.lower & self._cards.heavy & self._unseen:
            return 1
        return 0 if card.lower else 2

    def _decides(self, card: CardData) -> i64:
        """With this card the trick settles nothing, may lose the goal, may win it, or either."""
        stake = self._stake + card.worth
        may_lose = 0 <= self._spare < stake
        if 0 < self._need <= stake:
            return 3 if may_lose else 2
        return 1 if may_lose else 0

    def _whereabouts(self, cards: int) -> i64:
        """All of these cards are gone, some are unseen and none held, or some are held."""
        if cards & self._hand:
            return 2
        return 1 if cards & self._unseen else 0

    def _command(self, suit: int) -> i64:
        """The seat holds the best card left in a suit, or the second best, or neither."""
        held = suit & self._hand
        return _at_most(_count(self._cards.best_of(held).higher & self._unseen), 2) if held else 2

    def _voids(self, suit: int) -> i64:
        """Who behind is known to lack a suit: nobody, a foe, a friend, or both."""
        if suit & self._friends_lack:
            return 3 if suit & self._foes_lack else 2
        return 1 if suit & self._foes_lack else 0

    def _size(self, worth: i64) -> i64:
        """A worth in average tricks: none, up to 1/2, 1, 1 1/2, 2, 3 or 4 1/2, or more."""
        if worth <= 0:
            return 0
        halves = (2 * worth * self._tricks - 1) // self._total
        if halves <= 3:
            return 1 + halves
        return 5 if halves <= 5 else 6 if halves <= 8 else 7

    def _purity(self, led: int) -> i64:
        """No suit is led or one has not followed; all have; or also its lowest card is unseen."""
        if not led or self._played & ~led:
            return 0
        return 2 if led & self._cards.lowest & self._unseen else 1

    def _winners(self) -> i64:
        """How many cards of the hand are the best of their suits."""
        count, hand = 0, self._hand
        while hand:
            card = self._cards.best_of(hand)
            count += _flag(card.higher & self._unseen == 0)
            hand ^= card.bit
        return count

    def _holder(self) -> i64:
        """Who holds the trick, or on lead who wants no tricks.

        That is a friend, a friend who wants none, a foe, a foe who wants none, or a stranger who
        has given the declarer 0, 1 or more counters. On lead it is nobody, no known foe, or a foe.
        """
        phase, onlooker = self._phase, self._onlooker
        if phase.row:
            holder = phase.seats[self._winner]
            relation = onlooker.relation(self._seat, holder, self._is_public)
            wants_none = onlooker.aims[holder].is_to_lose
            if relation == FRIEND:
                return 1 if wants_none else 0
            if relation == FOE:
                return 3 if wants_none else 2
            return 4 + _at_most(onlooker.gifts[holder], 2)
        for other in phase.seats:
            if other != self._seat and onlooker.aims[other].is_to_lose:
                return 2 if onlooker.relation(self._seat, other, self._is_public) == FOE else 1
        return 0

    def _declarers_place(self) -> i64:
        """The declarer has lost the trick, holds it, or plays next, later or last.

        Where no other seat declares, the first two say that the sides are secret or public.
        """
        phase, declarer = self._phase, self._onlooker.declarer
        if declarer == self._seat or declarer not in phase.seats:
            return 1 if self._is_public else 0
        place = phase.seats.index(declarer)
        if place < phase.place:
            return 1 if place == self._winner else 0
        if place + 1 == len(phase.seats):
            return 4
        return 3 if place > phase.place + 1 else 2

    def _safety(self, threats: int, led: int) -> i64:
        """The best card is unbeatable; beatable, by 0, 1 or more of the suit; or wins by a rule."""
        phase = self._phase
        if phase.row and self._winner != phase.kernel.ranks.winner(phase.row, phase.led):
            return 4
        return 1 + _at_most(_count(threats & led), 2) if threats else 0

    def _role(self) -> i64:
        """Against the declarer or in a game with none, the declarer, or the declarer's partner."""
        declarer = self._onlooker.declarer
        if declarer < 0 or not self._aim.side >> declarer & 1:
            return 0
        return 1 if declarer == self._seat else 2

    def _race_for_all(self) -> i64:
        """How a try for all that counts stands, as in shooting the moon.

        0: nothing is taken. 1: it is split. 2, 3: we have it all, a little or much. 4, 5: another
        seat has. 11, 12: that seat holds this trick too. With no such race, 7, 8: the sides are
        secret, and the goal has no upper limit or has one. 9, 10: they are public.
        """
        taken, takers = self._ours + self._theirs, self._onlooker.takers
        if not self._aim.or_all:
            return (9 if self._is_public else 7) + _flag(self._aim.at_most >= 0)
        if not taken or takers & takers - 1:
            return 1 if taken else 0
        holds = self._phase.row != 0 and takers >> self._phase.seats[self._winner] & 1 != 0
        return (2 if self._ours else 11 if holds else 4) + _flag(3 * taken > self._total)
