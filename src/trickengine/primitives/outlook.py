"""What a seat can be sure of in the trick play, for bots that play by rules of thumb."""

from __future__ import annotations

import operator
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, Final, SupportsIndex

from trickengine._native import mypyc_attr
from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import cards_in, size_of
from trickengine.engine.knowledge.card_tracking import possible_hands
from trickengine.engine.values.sides import side_of
from trickengine.primitives.ranking import RankData

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View


@mypyc_attr(allow_interpreted_subclasses=True)
class Outlook:
    """The worst that the other side's cards can do to the hand that is due to play.

    That hand is the view's own, or the shown one of ``seat``. ``against`` is the cards that the
    other side may hold. All but ``may_hold`` take it that the sides are known, that seats follow
    suit, and that the game's ranking picks the winner.
    """

    def __init__(self, view: View, seat: SupportsIndex | None = None) -> None:
        due = view.seat if seat is None else operator.index(seat)
        trick = view.trick
        if due is None or trick is None:
            raise ValueError("An outlook needs a seat's view of the trick play.")
        ranking: Any = view.rules.ranking_for(view.trump, view.facts)
        ranks: RankData = ranking.data
        self._ranks: Final = ranks
        self._view: Final = view
        self._cards: Final = trick.cards
        self._seats: Final = trick.seats
        self._winner: Final = trick.winner
        self._best: Final = trick.cards[trick.seats.index(trick.winner)] if trick.cards else None
        self._trumps: Final = ranks.trump_group
        self._possible: Final = possible_hands(view)
        self._side: Final = side_of(view.sides or view.partial_sides, due)
        idle = self._side + view.sitting_out
        self._foes: Final = [other for other in range(len(view.scores)) if other not in idle]
        against = 0
        for foe in self._foes:
            against |= self._possible[foe]
        self.against = from_mask(against, self._ranks.pack)
        hand = mask_of(view.hand if due == view.seat else view.shown[due])
        self._left: Final = size_of(hand)
        self._mine: Final = self._by_suit(hand, self._left)
        # At worst, one foe has all the best cards of a suit.
        self._theirs: Final = self._by_suit(against, self._left)

    def may_hold(self, seat: SupportsIndex) -> CardSet:
        """The cards that a seat may hold, by its voids and by the cards seen to move."""
        return from_mask(self._possible[operator.index(seat)], self._ranks.pack)

    def is_boss(self, card: Card) -> bool:
        """Whether the other side has no better card of its suit. An equal one comes too late."""
        rivals = self._theirs[self._suit(card)]
        return not rivals or rivals[0] <= self._power(card)

    def secures(self, card: Card) -> bool:
        """Whether the side is sure of this trick once the hand has played that card."""
        led = self._suit(self._cards[0] if self._cards else card)
        best = card if self._best is None or self._takes_over(card) else self._best
        if best is not card and self._winner not in self._side:
            return False
        beating = self._beating(best)
        for foe in self._foes:
            if foe not in self._seats:
                rivals = self._possible[foe]
                if size_of(rivals) == self._view.hand_sizes[foe]:
                    # Its hand is known, so we know whether it must follow suit.
                    rivals = rivals & self._ranks.alike(led) or rivals
                if rivals & beating:
                    return False
        return True

    def sure_tricks(self, card: Card) -> int:
        """The tricks that the hand can count on from here if it plays this card.

        It does not foresee that a partner may be forced to take over the lead.
        """
        suit = self._suit(card)
        mine, theirs = list(self._mine), list(self._theirs)
        mine[suit] = list(mine[suit])
        mine[suit].remove(self._power(card))
        if not self._cards:
            theirs[suit] = theirs[suit][:-1]
        is_secure = self.secures(card)
        trumps, their_trumps = mine[self._trumps], theirs[self._trumps]
        if not self._takes_over(card):
            return is_secure + _unbeaten(trumps, their_trumps)
        if not is_secure:
            # To beat a trump, or the best card of a suit, a foe must spend a trump.
            if suit == self._trumps:
                return _unbeaten(self._mine[suit], self._theirs[suit])
            return _unbeaten([*trumps, 0] if self.is_boss(card) else trumps, their_trumps)
        drawn = _from_the_top(trumps, their_trumps)
        if drawn >= len(their_trumps):
            return 1 + _in_all_suits(mine, theirs)
        return 1 + drawn + _unbeaten(trumps[drawn:], their_trumps[: len(their_trumps) - drawn])

    def surest(self, cards: Sequence[Card], usual: Card, goals: Collection[int]) -> Card:
        """The ``usual`` card, unless another is certain to reach a goal that it puts at risk.

        ``goals`` are totals of tricks that change the side's score, and ``cards`` the legal ones,
        from the cheapest. A hand that needs its last tricks leads its top trump first, so that
        the side cards are not trumped.
        """
        won = sum(trick.winner in self._side for trick in self._view.tricks)
        left = self._left
        needs = [goal - won for goal in goals if 0 < goal - won <= left]
        if left in needs and left <= 3 and not self._cards and self._theirs[self._trumps]:
            trumps = [card for card in cards if self._suit(card) == self._trumps]
            top = max(trumps, key=self._power, default=usual)
            if self.is_boss(top) or min(needs) == left:
                usual = top
        if not needs or min(needs) > self._most_tricks():
            return usual

        def merit(card: Card) -> tuple[int, bool, bool]:
            sure = self.sure_tricks(card)
            return sum(need <= sure for need in needs), card == usual, self._takes_over(card)

        return max(cards, key=merit)

    def _most_tricks(self) -> int:
        """A quick bound on ``sure_tricks``, which spares most turns the counting."""
        trumps, their_trumps = self._mine[self._trumps], self._theirs[self._trumps]
        if _from_the_top(trumps, their_trumps) < len(their_trumps):
            return 1 + len(trumps)
        return 1 + _in_all_suits(self._mine, self._theirs)

    def _by_suit(self, cards: int, most: int) -> list[list[int]]:
        """The powers of the ``most`` highest cards of each suit, from the highest."""
        ranks = self._ranks
        suits: list[list[int]] = [[] for _ in ranks.members]
        for card in cards_in(cards, ranks.pack):
            suits[ranks.groups[card.index]].append(ranks.powers[card.index])
        for powers in suits:
            if len(powers) > 1:
                powers.sort()
                powers.reverse()
            while len(powers) > most:
                powers.pop()
        return suits

    def _suit(self, card: Card) -> int:
        return self._ranks.groups[self._ranks.pack.card(card).index]

    def _power(self, card: Card) -> int:
        return self._ranks.powers[card.index]

    def _takes_over(self, card: Card) -> bool:
        return self._best is None or self._beating(self._best) & card.bit != 0

    def _beating(self, best: Card) -> int:
        """The mask of the cards that would take a trick from this one."""
        suit = self._suit(best)
        return self._ranks.above(best) | (0 if suit == self._trumps else self._ranks.trumps)


def _in_all_suits(mine: list[list[int]], theirs: list[list[int]]) -> int:
    return sum(_from_the_top(powers, theirs[suit]) for suit, powers in enumerate(mine))


def _from_the_top(mine: list[int], theirs: list[int]) -> int:
    """How many leads of a suit win in a row, while a foe keeps its best card to the last."""
    for led, power in enumerate(mine[: len(theirs)]):
        if theirs[0] > power:
            return led
    return len(mine)


def _unbeaten(trumps: list[int], theirs: list[int]) -> int:
    """How many trumps are left over if each of theirs catches one that it can."""
    caught = 0
    for power in trumps:
        caught += caught < len(theirs) and theirs[caught] >= power
    return len(trumps) - caught
