"""Which cards are dangerous in Hearts."""

from trickengine import Card, CardSet, Suit
from trickengine.games.hearts.contract import HeartsView

HEAVY = 5
"""A card that costs this much is feared as the queen of spades is."""
QUEEN = 12
NONE = 99
"""The rank of a card that a suit does not have."""
SUITS = tuple(Suit)


class Judgement:
    """A seat's opinion of cards. It asks the rules of play how they rank and what they cost."""

    def __init__(self, view: HeartsView) -> None:
        self.view = view
        self.referee = view.rules.trick_rules(view.rules)
        self.worth = self.referee.card_worths(view)
        unusual = [card for card, worth in self.worth.items() if not 0 <= worth < HEAVY]
        self.queens = [card for card in unusual if self.worth[card] > 0]
        self.prizes = [card for card in unusual if self.worth[card] < 0]

    def rank(self, card: Card) -> int:
        return self.referee.ranking.strength(card, card.suit or Suit.SPADES)

    def ranks(self, cards: CardSet, suit: Suit) -> list[int]:
        """The ranks of those cards that are of this suit, from the lowest."""
        ranking = self.referee.ranking
        return sorted([ranking.strength(card, suit) for card in cards & ranking.cards_of(suit)])

    def catches(self, card: Card, others: list[Card]) -> bool:
        """Whether a card is above one of the others in its own suit."""
        return any(o.suit is card.suit and self.rank(o) < self.rank(card) for o in others)

    def most_dangerous(self) -> Card:
        """The card most worth passing: a high one, with few low ones to hide behind."""
        ranking, dangers = self.referee.ranking, {}
        for suit in SUITS:
            held = [(ranking.strength(c, suit), c) for c in self.view.hand & ranking.cards_of(suit)]
            held.sort()
            queen = min([self.rank(c) for c in self.queens if c.suit is suit] or [NONE])
            prize = min([self.rank(c) for c in self.prizes if c.suit is suit] or [NONE])
            guards = 0
            for rank, card in held:
                if rank >= prize:
                    danger = -20.0
                elif queen == NONE:
                    danger = rank - 1.5 * guards + self.worth[card]
                elif rank < queen:
                    # Low spades are the guards against the queen.
                    danger = rank - QUEEN
                else:
                    danger = 0 if guards >= 4 else 30 if card in self.queens else 20
                dangers[card] = danger
                guards += rank < QUEEN and rank < queen
        return max(self.view.hand, key=dangers.__getitem__)
