"""Bid Euchre by rules of thumb: count winners, bid no more than is needed, and draw trumps."""

from trickengine import Card, CardSet, Rules, Suit
from trickengine.engine import Bot, Pass, Play, Trick
from trickengine.games.bid_euchre.actions import Bid, BidEuchreAction, Moon
from trickengine.games.bid_euchre.contract import BidEuchreView
from trickengine.games.bid_euchre.events import BidEuchreEvent
from trickengine.games.bid_euchre.facts import BidEuchreFacts
from trickengine.primitives import Outlook, Ranking

PASS = Pass()


class BidEuchreStrategy(Rules[BidEuchreAction, BidEuchreEvent, BidEuchreFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[BidEuchreAction]:
        return choose


def choose(view: BidEuchreView) -> BidEuchreAction:
    """The action for the seat whose turn it is."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    if view.trick is None:
        return bid(view)
    ranking = view.rules.ranking_for(view.trump, view.facts)
    plays = {action.card: action for action in legal if isinstance(action, Play)}
    cards = sorted(plays, key=lambda card: power(card, ranking))
    outlook = Outlook(view)
    if view.trick.cards:
        usual = follow(view, cards, view.trick, ranking, outlook)
    else:
        usual = lead(view, cards, ranking, outlook)
    return plays[outlook.surest(cards, usual, goals(view))]


def power(card: Card, ranking: Ranking) -> int:
    """A number that orders the cards of a suit, and puts trumps above the rest."""
    return ranking.strength(card, ranking.suit_of(card) or Suit.SPADES)


def of_suit(cards: CardSet, suit: Suit | None, ranking: Ranking) -> list[Card]:
    """The cards that count as this suit, both copies, from the best."""
    mates = [card for card in cards if ranking.suit_of(card) is suit]
    return sorted(mates, key=lambda card: -power(card, ranking))


def top_tricks(mine: list[Card], theirs: list[Card], ranking: Ranking) -> int:
    """The tricks that a suit takes from the top, if one foe holds half of the rest of it."""
    stoppers = theirs[: (len(theirs) + 1) // 2]
    for led, card in enumerate(mine):
        if led < len(stoppers) and power(stoppers[0], ranking) > power(card, ranking):
            return led
    return len(mine)


def prospects(view: BidEuchreView, moon: Moon) -> tuple[float, bool]:
    """The tricks that the side should take in this strain, and whether the hand has them all."""
    facts = BidEuchreFacts(Bid(len(view.hand), moon.suit, moon.low), view.seat, view.seat)
    ranking, out = view.rules.ranking_for(moon.suit, facts), view.cards_out
    tops = {
        suit: top_tricks(of_suit(view.hand, suit, ranking), of_suit(out, suit, ranking), ranking)
        for suit in Suit
    }
    sure, size = sum(tops.values()), len(view.hand)
    if moon.suit is None:
        own: float = sure
    else:
        small_trumps = len(of_suit(view.hand, moon.suit, ranking)) - tops[moon.suit]
        own = tops[moon.suit] + 0.6 * small_trumps + 0.6 * (sure - tops[moon.suit])
    # Partner takes about a third of what is left.
    tricks = own + (size - own) / 3
    return tricks, sure == size and (moon.suit is None or 2 * tops[moon.suit] >= size)


def bid(view: BidEuchreView) -> BidEuchreAction:
    """Bid the best strain, as low as will do, and leave partner's bid alone without more."""
    legal = view.legal_actions()
    worth = {action: prospects(view, action) for action in legal if isinstance(action, Moon)}
    best = max(worth, key=lambda moon: worth[moon][::-1])
    tricks, has_them_all = worth[best]
    if has_them_all:
        return best
    bids = [a for a in legal if isinstance(a, Bid) and (a.suit, a.low) == (best.suit, best.low)]
    margin = 1 if is_ours(view, view.facts.bidder) else 0.3
    sound = [each for each in bids if each.number + margin <= tricks]
    if not sound:
        return PASS if PASS in legal else bids[0]
    # Only the dealer knows that nobody is left to outbid it.
    return sound[0] if view.seat == view.dealer else sound[-1]


def is_ours(view: BidEuchreView, seat: int | None) -> bool:
    """Whether a seat is this one or its partner."""
    return any(seat in side and view.seat in side for side in view.sides or ())


def goals(view: BidEuchreView) -> range:
    """Every trick scores, but for the makers only once they have their bid."""
    assert view.facts.bid is not None
    least = view.facts.bid.number if is_ours(view, view.facts.maker) else 1
    return range(least, view.rules.hand_size(view.hands_scored) + 1)


def lead(view: BidEuchreView, cards: list[Card], ranking: Ranking, outlook: Outlook) -> Card:
    """Makers draw trumps. Then cash a winner, or else lead low. ``cards`` rise in power."""
    trumps = [card for card in cards if card in ranking.trumps]
    side = [card for card in cards if card not in ranking.trumps]
    if trumps and outlook.against & ranking.trumps and is_ours(view, view.facts.maker):
        if outlook.is_boss(trumps[-1]):
            return trumps[-1]
        if len(trumps) > 2:
            return trumps[0]
    winners = [card for card in side if outlook.is_boss(card)]
    return winners[-1] if winners else side[0] if side else cards[-1]


def follow(
    view: BidEuchreView, cards: list[Card], trick: Trick, ranking: Ranking, outlook: Outlook
) -> Card:
    """Leave partner's trick alone. Otherwise win as cheaply as is safe, or throw a loser."""
    assert trick.suit is not None and trick.winner is not None
    referee = view.rules.trick_rules(ranking)
    number, place = len(view.tricks) + 1, len(trick.cards)
    winners = [c for c in cards if referee.winner(number, (*trick.cards, c), trick.suit) == place]
    loser = min(cards, key=lambda card: (card in ranking.trumps, outlook.is_boss(card)))
    is_partners = is_ours(view, trick.winner)
    best = trick.cards[trick.seats.index(trick.winner)]
    if not winners or (is_partners and (outlook.is_boss(best) or outlook.secures(loser))):
        return loser
    if outlook.secures(winners[0]) or ranking.suit_of(winners[0]) is not trick.suit:
        return winners[0]
    bosses = [card for card in winners if outlook.is_boss(card)]
    return bosses[0] if bosses else loser if is_partners else winners[0]
