"""What a Skat hand is worth, by the rules of thumb that beginners are taught."""

from typing import Final

from trickengine import Card, CardSet, Rank, Suit
from trickengine.engine import Moved
from trickengine.games.skat.actions import Declare, Game
from trickengine.games.skat.cards import JACKS, PACK, POINTS, RANKINGS, TRUMPS
from trickengine.games.skat.contract import SkatView
from trickengine.games.skat.values import TRICKS, game_value, matadors, null_value

ACES: Final = PACK.of_rank(Rank.ACE)
TOP_JACKS: Final = CardSet(JACKS[:2])
SAFE: Final = 3
POWER: Final = {
    game: {card: ranking.strength(card, card.suit or Suit.CLUBS) for card in PACK}
    for game, ranking in RANKINGS.items()
}
"""For each game, a number that orders the cards of a suit, and puts trumps above the rest."""
SIDE_SUITS: Final = {
    game: [PACK.of_suit(suit) - ranking.trumps for suit in Suit if suit is not ranking.trump]
    for game, ranking in RANKINGS.items()
}


def suit_mates(card: Card, cards: CardSet, game: Game) -> CardSet:
    """Those of the cards that follow a lead of this one."""
    return cards & next((suit for suit in SIDE_SUITS[game] if card in suit), RANKINGS[game].trumps)


def side_winners(hand: CardSet, game: Game) -> CardSet:
    """The aces outside trumps, and each ten that has its ace."""
    aces = (hand & ACES) - RANKINGS[game].trumps
    return aces | hand & [Card(Rank.TEN, ace.suit) for ace in aces]


def null_risks(hand: CardSet) -> list[Card]:
    """The cards that can be forced to take a trick. Seven, nine, jack and king are just safe."""
    risks = []
    for suit in SIDE_SUITS["null"]:
        upward = list(suit)
        risks += [card for place, card in enumerate(hand & suit) if upward.index(card) > 2 * place]
    return risks


def margin(hand: CardSet, game: Game) -> float:
    """How far ten cards are above what a game needs. At 0 it is worth a bid."""
    if game == "null":
        return 1.0 - len(null_risks(hand))
    jacks, winners = hand & JACKS, side_winners(hand, game)
    top = len(jacks & TOP_JACKS) / 2
    if game == "grand":
        return len(jacks) + top + len(winners) - (6.5 if len(jacks) >= 2 else 8)
    trumps = hand & RANKINGS[game].trumps
    high = sum(POINTS[card] >= 10 for card in trumps) / 4
    voids = sum(not hand & suit for suit in SIDE_SUITS[game]) / 2
    return len(trumps) + top + high + voids + len(winners) - (6.5 if len(trumps) >= 5 else 7.5)


def plain_value(cards: CardSet, game: Game) -> int:
    """What a game is worth with these cards, after taking the skat and with no schneider."""
    if game == "null":
        return null_value(Declare(game), hand=False)
    return game_value(Declare(game), matadors(game, cards), hand=False)


def highest_bid(hand: CardSet) -> int:
    """How far to bid, or 0. A jack in the skat would cut a long run of missing matadors short."""
    cautious = hand if hand & JACKS[:3] else hand | JACKS[2]
    return max((plain_value(cautious, g) for g in TRUMPS if margin(hand, g) >= 0), default=0)


def spare_card(hand: CardSet, game: Game) -> Card:
    """The card to discard: keep trumps and winners, save a bare ten, and shorten a suit."""
    if game == "null":
        return max(null_risks(hand) or hand, key=POWER[game].__getitem__)
    losers = hand - RANKINGS[game].trumps - side_winners(hand, game)
    if not losers:
        return min(hand, key=POWER[game].__getitem__)
    return min(losers, key=lambda card: (len(suit_mates(card, hand, game)), -POINTS[card]))


def best_game(hand: CardSet, twelve: CardSet, bid: int) -> Game:
    """The safest game that reaches the bid, or the richest of those that are safe.

    It also serves a hand that may still have to discard.
    """

    def promise(game: Game) -> tuple[bool, float, int]:
        kept = hand
        while len(kept) > TRICKS:
            kept -= spare_card(kept, game)
        safety = margin(kept, game)
        # A grand that is safe enough pays twice as much as a suit.
        safety += 3 if game == "grand" and safety >= 0 else 0
        safety -= 1 if game == "null" and safety < 1 else 0
        value = plain_value(twelve, game)
        return value >= bid, min(safety, SAFE), value

    return max((g for g in TRUMPS if g != "null" or plain_value(twelve, g) >= bid), key=promise)


def discards(view: SkatView) -> CardSet:
    """What this seat has laid face down."""
    moves = [event for event in view.seen if isinstance(event, Moved)]
    return CardSet([c for move in moves if move.target.kind == "aside" for c in move.cards or ()])
