"""Hearts by rules of thumb: get rid of danger, duck tricks, and smoke out the queen."""

from trickengine import Card, CardSet, Suit
from trickengine.engine import Give, Play
from trickengine.games.hearts import HeartsAction, HeartsView

HEAVY = 5
"""A card that costs this much is feared as the queen of spades is."""


def choose(view: HeartsView) -> HeartsAction:
    """The action for the view's seat."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    options = {action.card: action for action in legal if isinstance(action, (Give, Play))}
    player, trick = Player(view), view.trick
    if trick is None:
        return options[max(options, key=player.danger)]
    if trick.suit is None:
        return options[min(options, key=player.risk_of_leading)]
    return options[player.answer(list(options), trick.cards, trick.suit)]


class Player:
    """A seat's judgement. It asks the rules of play what cards are worth and which of them wins."""

    def __init__(self, view: HeartsView) -> None:
        self.view = view
        self.referee = view.rules.trick_rules(view.rules)
        self.worth = self.referee.card_worths(view)
        self.out = view.cards_out
        self.queens = CardSet([card for card, worth in self.worth.items() if worth >= HEAVY])
        self.prizes = CardSet([card for card, worth in self.worth.items() if worth < 0])

    def rank(self, card: Card) -> int:
        return self.referee.ranking.strength(card, suit_of(card))

    def below(self, card: Card, cards: CardSet) -> list[Card]:
        """Those of the cards that this one would catch in its own suit."""
        rank = self.rank(card)
        return [other for other in cards.of_suit(suit_of(card)) if self.rank(other) < rank]

    def danger(self, card: Card) -> float:
        """How much a card is worth passing: a high one, with few low ones to hide behind."""
        if card in self.prizes or self.below(card, self.prizes):
            return -20
        queens = self.queens.of_suit(suit_of(card))
        lowest = min([card, *queens], key=self.rank) if queens else card
        guards = [low for low in self.below(lowest, self.view.hand) if self.rank(low) < 12]
        if not queens:
            return self.rank(card) - 1.5 * len(guards) + self.worth[card]
        if card == lowest and card not in queens:
            # Low spades are the guards against the queen.
            return self.rank(card) - 12
        return 0 if len(guards) >= 4 else 30 if card in queens else 20

    def risk_of_leading(self, card: Card) -> float:
        """Lead the card that is least likely to win, and low spades while the queen is out."""
        suit, hand = suit_of(card), self.view.hand
        rivals, queens_out = self.out.of_suit(suit), self.queens & self.out
        lower = len(self.below(card, rivals))
        if card in self.queens or self.below(card, queens_out):
            return 3
        if not rivals:
            return 2
        if card in self.prizes:
            return -2 if lower == len(rivals) else 2
        if queens_out.of_suit(suit) and not any(
            self.below(held, queens_out) for held in hand.of_suit(suit)
        ):
            return -1
        return lower / len(rivals) + 0.3 * bool((self.queens & hand).of_suit(suit))

    def answer(self, cards: list[Card], played: tuple[Card, ...], suit: Suit) -> Card:
        """Win a trick that pays. Otherwise duck, but spend a high card where that costs nothing."""
        number, place = len(self.view.tricks) + 1, len(played)
        cards = sorted(cards, key=self.rank)
        wins = [c for c in cards if self.referee.winner(number, (*played, c), suit) == place]
        cost = sum(self.worth[card] for card in played)
        is_last = place + 1 == self.view.rules.players
        paying = [card for card in wins if cost + self.worth[card] < 0]
        if paying and is_last:
            return min(paying, key=self.worth.__getitem__)
        if paying and cost < 0:
            return paying[-1]
        cards = [card for card in cards if card not in self.prizes] or cards
        under = [card for card in cards if card not in wins]
        if under and all(card.suit is not suit for card in cards):
            return max(sorted(under), key=self.burden)
        is_free = cost <= 0 and (is_last or number == 1)
        if under:
            worst = max(reversed(under), key=self.worth.__getitem__)
            if self.worth[worst] > 0 or not is_free:
                return worst
        cheapest = min(self.worth[card] for card in cards)
        cards = [card for card in cards if self.worth[card] == cheapest]
        return cards[-1] if is_free or is_last else cards[0]

    def burden(self, card: Card) -> tuple[int, bool, int]:
        """When void, throw the queen, then the spades that could catch her, then high cards."""
        worth = self.worth[card]
        is_catcher = bool(self.below(card, self.queens & self.out))
        return worth * (card in self.queens), is_catcher, self.rank(card) + 2 * worth


def suit_of(card: Card) -> Suit:
    """The pack has no joker, so every card has a suit."""
    return card.suit or Suit.SPADES
