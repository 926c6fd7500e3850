"""The basic bot's card play."""

from collections.abc import Iterable

from trickengine import Card
from trickengine.engine import Trick
from trickengine.games.skat.cards import ALL_POINTS, POINTS, RANKINGS, points_in
from trickengine.games.skat.contract import SkatView
from trickengine.games.skat.facts import contract_of, declarer_of
from trickengine.games.skat.judgement import POWER, discards, null_risks, suit_mates
from trickengine.games.skat.values import points_needed
from trickengine.primitives import Outlook


class Tactics:
    """One seat's choice among the ``cards`` that it may play, which are kept from the weakest."""

    def __init__(self, view: SkatView, trick: Trick, cards: Iterable[Card]) -> None:
        self.view, self.trick = view, trick
        self.game = contract_of(view.facts).game
        self.declarer = declarer_of(view.facts)
        self.is_declarer = view.seat == self.declarer
        self.power = POWER[self.game]
        self.trumps = RANKINGS[self.game].trumps
        self.cards = sorted(cards, key=self.power.__getitem__)
        self.out = view.cards_out

    def card(self) -> Card:
        """The card to play."""
        if self.game == "null":
            return self.follow_in_null() if self.trick.cards else self.lead_in_null()
        if self.trick.cards:
            usual = self.follow()
        else:
            usual = self.lead_as_declarer() if self.is_declarer else self.lead_side_suit()
        return self.make_sure(usual)

    def make_sure(self, usual: Card) -> Card:
        """Prefer a card that is sure to take all the rest, or the points that win the game."""
        view, outlook = self.view, Outlook(self.view)
        cards = [usual, *self.cards]
        ours = [t for t in view.tricks if (t.winner == self.declarer) == self.is_declarer]
        taken = sum(points_in(trick.cards) for trick in ours) + points_in(discards(view))
        to_make = points_needed(contract_of(view.facts))
        need = (to_make if self.is_declarer else ALL_POINTS - to_make + 1) - taken
        sure = [card for card in cards if outlook.sure_tricks(card) == len(view.hand)]
        if sure:
            return sure[0]
        enough = [card for card in cards if 0 < need <= points_in((*self.trick.cards, card))]
        return next(filter(outlook.secures, enough), usual)

    def is_boss(self, card: Card) -> bool:
        """Whether no higher card of its suit is still out."""
        rivals = suit_mates(card, self.out, self.game)
        return all(self.power[rival] < self.power[card] for rival in rivals)

    def cheapest(self, cards: list[Card]) -> Card:
        """The card that is least missed."""
        return min(cards, key=lambda card: (POINTS[card] >= 10, card in self.trumps, POINTS[card]))

    def winning_card(self) -> Card:
        """The card that holds the trick so far."""
        return self.trick.cards[self.trick.seats.index(self.trick.winner)]

    def winners(self) -> list[Card]:
        """The cards that would take the trick over."""
        best = self.winning_card()
        rivals = suit_mates(best, self.view.hand, self.game) | self.trumps
        return [c for c in self.cards if c in rivals and self.power[c] > self.power[best]]

    def lead_as_declarer(self) -> Card:
        """Draw the defenders' trumps, and then cash the side suits."""
        mine = [card for card in self.cards if card in self.trumps]
        theirs = self.out & self.trumps
        if mine and theirs:
            if self.is_boss(mine[-1]):
                return mine[-1]
            if len(mine) > 1 and 2 * len(mine) >= len(theirs):
                return self.cheapest(mine)
        return self.lead_side_suit()

    def lead_side_suit(self) -> Card:
        """Cash a winner, or else lead a small card of a long suit."""
        side = [card for card in self.cards if card not in self.trumps] or self.cards
        if bosses := [card for card in side if self.is_boss(card)]:
            return bosses[-1]
        hand = self.view.hand
        return min(side, key=lambda c: (POINTS[c] >= 10, -len(suit_mates(c, hand, self.game))))

    def follow(self) -> Card:
        """Put points on partner's trick, take the opponent's if it pays, or else play small."""
        trick = self.trick
        is_last = len(trick.cards) == 2 or (not self.is_declarer and self.declarer in trick.seats)
        is_partners = not self.is_declarer and trick.winner != self.declarer
        if is_partners and (is_last or self.is_boss(self.winning_card())):
            fat = [card for card in self.cards if card not in self.trumps or POINTS[card] > 2]
            return max(fat or self.cards[:1], key=POINTS.__getitem__)
        winners = self.winners()
        if not winners:
            return self.cheapest(self.cards)
        is_ruff = winners[0] in self.trumps and trick.cards[0] not in self.trumps
        if is_ruff and points_in(trick.cards) < 3 and POINTS[self.cheapest(self.cards)] == 0:
            return self.cheapest(self.cards)
        safe = winners if is_last or is_ruff else [card for card in winners if self.is_boss(card)]
        return max(safe, key=POINTS.__getitem__) if safe else self.cheapest(self.cards)

    def lead_in_null(self) -> Card:
        """Lead low, in a suit that somebody else still has."""
        return next((c for c in self.cards if suit_mates(c, self.out, self.game)), self.cards[0])

    def follow_in_null(self) -> Card:
        """Stay just under the card that matters, and shed high cards when that is free."""
        trick = self.trick
        if not suit_mates(trick.cards[0], self.view.hand, self.game):
            risks = null_risks(self.view.hand)
            return ([card for card in self.cards if card in risks] or self.cards)[-1]
        if not self.is_declarer and self.declarer not in trick.seats:
            return self.cards[0]
        if not self.is_declarer and trick.winner != self.declarer:
            return self.cards[-1]
        winners = self.winners()
        under = [card for card in self.cards if card not in winners]
        return under[-1] if under else self.cards[0 if self.is_declarer else -1]
