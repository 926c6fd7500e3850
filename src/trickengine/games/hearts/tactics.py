"""The basic bot's card play."""

from bisect import bisect_left
from collections.abc import Iterable

from trickengine import Card, CardSet, Suit
from trickengine.engine import Trick
from trickengine.games.hearts.contract import HeartsView
from trickengine.games.hearts.judgement import SUITS, Judgement

THREAT = 4
"""A seat that has taken this many penalty cards, and nobody else any, may shoot the moon."""


class Tactics(Judgement):
    """One seat's choice among the ``cards`` that it may play."""

    def __init__(self, view: HeartsView, trick: Trick, cards: Iterable[Card]) -> None:
        super().__init__(view)
        self.trick, self.cards = trick, list(cards)
        self.is_last = len(trick.cards) + 1 == view.rules.players

    def card(self) -> Card:
        """The card to play."""
        suit, shooter = self.trick.suit, self.shooter()
        if shooter is not None:
            card = self.shoot() if shooter == self.view.seat else self.stop(shooter)
            if card is not None:
                return card
        if suit is None:
            return self.lead()
        if self.cards[0].suit is suit:
            return self.follow(suit)
        return self.throw_away(self.cards)

    def wins(self, suit: Suit) -> list[Card]:
        """The cards that would take the trick over, from the lowest."""
        number, played = len(self.view.tricks) + 1, self.trick.cards
        winner, place = self.referee.winner, len(played)
        wins = [card for card in self.cards if winner(number, (*played, card), suit) == place]
        return sorted(wins, key=self.rank)

    def lead(self) -> Card:
        """Lead the card that is least likely to win, and low spades while the queen is out."""
        hand, out = self.view.hand, self.view.cards_out
        queens_out = [queen for queen in self.queens if queen in out]
        catchers = [c for q in queens_out for c in hand.of_suit(q.suit) if self.catches(c, [q])]
        hunted = {queen.suit for queen in queens_out} - {card.suit for card in catchers}
        guarding = {queen.suit for queen in self.queens if queen in hand}
        ranks_out = {suit: self.ranks(out, suit) for suit in SUITS}

        def risk(card: Card) -> float:
            suit = card.suit or Suit.SPADES
            rivals = ranks_out[suit]
            if card in self.queens or card in catchers:
                return 3
            if not rivals:
                return 2
            lower = bisect_left(rivals, self.rank(card))
            if card in self.prizes:
                return -2 if lower == len(rivals) else 2
            return -1 if suit in hunted else lower / len(rivals) + 0.3 * (suit in guarding)

        return min(self.cards, key=risk)

    def follow(self, suit: Suit) -> Card:
        """Win a trick that pays. Otherwise duck, but spend a high card where that costs nothing."""
        worth, wins = self.worth, self.wins(suit)
        cost = sum([worth[card] for card in self.trick.cards])
        paying = [card for card in wins if cost + worth[card] < 0]
        if paying and self.is_last:
            return min(paying, key=worth.__getitem__)
        if paying and cost < 0:
            return paying[-1]
        cards = sorted(self.without_prizes(self.cards), key=self.rank)
        is_free = cost <= 0 and (self.is_last or not self.view.tricks)
        if under := [card for card in reversed(cards) if card not in wins]:
            worst = max(under, key=worth.__getitem__)
            if worth[worst] > 0 or not is_free:
                return worst
        return min(reversed(cards) if is_free or self.is_last else cards, key=worth.__getitem__)

    def throw_away(self, cards: list[Card]) -> Card:
        """When void, throw the queen, then the spades that could catch her, then high cards."""
        cards = self.without_prizes(cards)
        if queens := [card for card in cards if card in self.queens]:
            return max(queens, key=self.worth.__getitem__)
        catchers = [card for card in cards if self.catches(card, self.queens)]
        if catchers:
            queens_out = list(self.view.cards_out & self.queens)
            catchers = [card for card in catchers if self.catches(card, queens_out)]
        return max(catchers or cards, key=lambda card: self.rank(card) + 2 * self.worth[card])

    def without_prizes(self, cards: list[Card]) -> list[Card]:
        return [card for card in cards if card not in self.prizes] or cards

    def shooter(self) -> int | None:
        """The seat that has taken every penalty card so far, once it is a threat."""
        if sum([points > 0 for points in self.view.facts.penalties]) > 1:
            return None
        worth = self.worth
        takers = [t.winner for t in self.view.tricks for card in t.cards if worth[card] > 0]
        return takers[0] if len(takers) >= THREAT and len(set(takers)) == 1 else None

    def costly(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if self.worth[card] > 0]

    def bosses(self) -> list[Card]:
        """The cards of the hand that no other seat can beat in their suit."""
        out = self.view.cards_out
        best = {suit: max(self.ranks(out, suit), default=0) for suit in SUITS}
        return [c for c in self.view.hand if self.rank(c) > best[c.suit or Suit.SPADES]]

    def shoot(self) -> Card | None:
        """A card that makes this seat's own moon certain."""
        hand, suit, bosses = self.view.hand, self.trick.suit, self.bosses()
        for card in self.cards if suit is None else self.wins(suit):
            if self.is_last or card in bosses:
                rest = hand - card
                if rest <= bosses or not self.costly(rest | self.view.cards_out):
                    return card
        return None

    def stop(self, shooter: int) -> Card | None:
        """A card that takes a penalty card from the shooter, or keeps the means to."""
        trick, worth = self.trick, self.worth
        stoppers = [card for card in self.costly(self.bosses()) if card not in self.queens]
        if trick.suit is None:
            return next((card for card in stoppers if card in self.cards), None)
        has_played = shooter in trick.seats
        if has_played and trick.winner != shooter:
            return None
        wins = [card for card in self.wins(trick.suit) if self.costly([*trick.cards, card])]
        if stoppers or self.costly(self.view.cards_out):
            # While there may be a cheaper way, the queen is too high a price.
            wins = [card for card in wins if CardSet([*trick.cards, card]).isdisjoint(self.queens)]
        if wins:
            return min(wins if has_played else reversed(wins), key=worth.__getitem__)
        if self.cards[0].suit is not trick.suit:
            return self.throw_away([card for card in self.cards if card not in stoppers[-1:]])
        return None
