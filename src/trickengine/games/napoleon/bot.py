"""Napoleon by rules of thumb: bid on the hand, call a strong card, and bury the rubbish."""

from trickengine import Card, CardSet, Rank, Suit
from trickengine.cards import JOKER, pack
from trickengine.engine import Discard, Pass
from trickengine.games.napoleon import Bid, NapoleonAction, NapoleonView, Partner
from trickengine.games.napoleon.play import MIGHTY, RANKINGS
from trickengine.games.napoleon.sides import SCORING_CARDS
from trickengine.games.napoleon.tactics import POWER, TWOS, card_worths, play

PASS = Pass()
ACES = pack().of_rank(Rank.ACE)
HONOURS = SCORING_CARDS | JOKER
WORTH_A_TRY = 14


def choose(view: NapoleonView) -> NapoleonAction:
    """The action for the seat whose turn it is."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    if view.trump is None:
        return bid(view)
    if view.trick is not None:
        return play(view, view.trick, view.trump)
    if view.phase == "calling":
        return Partner(strongest_missing(view, view.trump))
    return Discard(rubbish(view, view.trump))


def promise(card: Card, trump: Suit) -> float:
    """How many scoring cards this card in Napoleon's hand is worth to the side.

    The weights are rounded from a least-squares fit to games among these bots.
    """
    if card in RANKINGS[trump].highest:
        return 2
    for_a_two = 0.3 * (card in TWOS)
    if card.suit is trump:
        return 0.8 + 0.4 * (card in SCORING_CARDS) + for_a_two
    return 0.6 * (card in ACES) + for_a_two


PROMISE = {trump: {card: promise(card, trump) for card in pack(joker=True)} for trump in Suit}


def prospects(view: NapoleonView, trump: Suit) -> float:
    """How many scoring cards a side should take with this hand as Napoleon's."""
    from_partner = 6.8 if view.rules.joker == "none" else 6.2
    total = from_partner + sum(map(PROMISE[trump].__getitem__, view.hand))
    if view.hand.isdisjoint(HONOURS):
        # Small trumps win tricks, but this hand has nothing to put in them.
        total -= 2
    return round(total, 1)


def bid(view: NapoleonView) -> NapoleonAction:
    """Make the cheapest bid in the best suit, as long as the hand is worth it."""
    worth = {suit: prospects(view, suit) for suit in PROMISE}
    trump = max(worth, key=worth.__getitem__)
    for action in view.legal_actions():
        if isinstance(action, Bid) and action.suit is trump:
            # Somebody has to open, however high the table has set the lowest bid.
            needed = action.number if view.facts.bid else min(action.number, WORTH_A_TRY)
            return action if worth[trump] >= needed else PASS
    return PASS


def strongest_missing(view: NapoleonView, trump: Suit) -> Card:
    """The best card that another seat may hold."""
    missing = view.rules.pack - view.hand
    return MIGHTY if MIGHTY in missing else max(missing, key=POWER[trump].__getitem__)


def rubbish(view: NapoleonView, trump: Suit) -> Card:
    """A side card from a short suit, and if possible one that neither scores nor wins."""
    hand, worth = view.hand, card_worths(view, trump)
    scoring = CardSet([card for card in hand if worth[card] > 0])
    side = hand - hand.of_suit(trump) - RANKINGS[trump].highest
    candidates = side - scoring - TWOS or side - scoring or side - ACES or hand
    power = POWER[trump]
    return min(candidates, key=lambda card: (len(hand.of_suit(card.suit or trump)), power[card]))
