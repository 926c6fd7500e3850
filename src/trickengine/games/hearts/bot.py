"""Hearts by rules of thumb: get rid of danger, duck tricks, and smoke out the queen."""

from trickengine import Card, CardSet, Suit
from trickengine.engine import Give, Play
from trickengine.games.hearts import HeartsAction, HeartsView
from trickengine.games.hearts.play import NO_TRUMPS, PENALTY_CARDS, QUEEN_OF_SPADES

QUEEN_CATCHERS = CardSet("KS AS")
HIGH_SPADES = QUEEN_CATCHERS | QUEEN_OF_SPADES
RANK = {card: int(card.rank or 0) for suit in Suit for card in NO_TRUMPS.cards_of(suit)}


def choose(view: HeartsView) -> HeartsAction:
    """The action for the seat whose turn it is."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    options = {action.card: action for action in legal if isinstance(action, (Give, Play))}
    cards, trick = list(options), view.trick
    if trick is None:
        return options[max(cards, key=lambda card: danger(card, view.hand))]
    if trick.suit is None:
        return options[lead(view, cards)]
    if cards[0].suit is trick.suit:
        return options[follow(view, cards, trick.cards, trick.suit)]
    return options[slough(view, cards)]


def danger(card: Card, hand: CardSet) -> float:
    """How much a card is worth getting rid of: a high one, with few low ones to hide behind."""
    suit = card.suit or Suit.SPADES
    guards = sum(RANK[other] < min(RANK[card], 12) for other in hand.of_suit(suit))
    if suit is not Suit.SPADES:
        return RANK[card] - 1.5 * guards + (suit is Suit.HEARTS)
    if card not in HIGH_SPADES:
        # Low spades are the guards against the queen.
        return RANK[card] - 12
    return 0 if guards >= 4 else 30 if card == QUEEN_OF_SPADES else 20


def lead(view: HeartsView, cards: list[Card]) -> Card:
    """Lead the card that is least likely to win, and low spades while the queen is out."""
    out = view.cards_out
    hunting = QUEEN_OF_SPADES in out and view.hand.isdisjoint(QUEEN_CATCHERS)

    def risk(card: Card) -> float:
        rivals = out.of_suit(card.suit or Suit.SPADES)
        if card == QUEEN_OF_SPADES or (card in QUEEN_CATCHERS and QUEEN_OF_SPADES in out):
            return 3
        if not rivals:
            return 2
        if card.suit is Suit.SPADES and hunting:
            return -1
        lower = sum(RANK[rival] < RANK[card] for rival in rivals)
        return lower / len(rivals) + 0.3 * (card.suit is Suit.SPADES and QUEEN_OF_SPADES in cards)

    return min(cards, key=risk)


def follow(view: HeartsView, cards: list[Card], played: tuple[Card, ...], suit: Suit) -> Card:
    """Duck as high as you can, but spend a high card on a trick that will cost nothing."""
    to_beat = max(RANK[card] for card in played if card.suit is suit)
    under = [card for card in cards if RANK[card] < to_beat]
    if QUEEN_OF_SPADES in under:
        return QUEEN_OF_SPADES
    cards = [card for card in cards if card != QUEEN_OF_SPADES]
    is_last = len(played) == 3
    is_free = PENALTY_CARDS.isdisjoint(played) and (is_last or not view.tricks)
    if under and not is_free:
        return under[-1]
    return cards[-1] if is_free or is_last else cards[0]


def slough(view: HeartsView, cards: list[Card]) -> Card:
    """When void, throw the queen, then the spades that could catch her, then high cards."""
    if QUEEN_OF_SPADES in cards:
        return QUEEN_OF_SPADES
    catchers = [card for card in cards if card in QUEEN_CATCHERS]
    if catchers and QUEEN_OF_SPADES in view.cards_out:
        return catchers[-1]
    return max(cards, key=lambda card: RANK[card] + 2 * (card.suit is Suit.HEARTS))
