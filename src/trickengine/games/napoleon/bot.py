"""Napoleon by rules of thumb: bid on the hand, call a strong card, and bury the rubbish."""

from trickengine import Card, CardSet, Rank, Rules, Suit
from trickengine.cards import JOKER, pack
from trickengine.engine import Bot, Discard, Pass, Reason
from trickengine.games.napoleon.actions import Bid, NapoleonAction, Partner
from trickengine.games.napoleon.contract import NapoleonView
from trickengine.games.napoleon.events import NapoleonEvent
from trickengine.games.napoleon.facts import NapoleonFacts
from trickengine.games.napoleon.play import MIGHTY, RANKINGS
from trickengine.games.napoleon.reasons import reason_for
from trickengine.games.napoleon.sides import SCORING_CARDS
from trickengine.games.napoleon.tactics import POWER, TWOS, card_worths, play

PASS = Pass()
ACES = pack().of_rank(Rank.ACE)
HONOURS = SCORING_CARDS | JOKER
WORTH_A_TRY = 14
TO_SPARE = 3
"""With prospects this far above the bid, games among these bots gain by giving a card away."""


class NapoleonStrategy(Rules[NapoleonAction, NapoleonEvent, NapoleonFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[NapoleonAction]:
        return choose

    def reason_for(self, view: NapoleonView, action: NapoleonAction) -> Reason | None:
        return reason_for(view, action)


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
    return Discard(sacrifice(view, view.trump) or rubbish(view, view.trump))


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


def prospects(hand: CardSet, trump: Suit, has_joker: bool) -> float:
    """How many scoring cards a side should take with this hand as Napoleon's."""
    from_partner = 6.2 if has_joker else 6.8
    total = from_partner + sum(map(PROMISE[trump].__getitem__, hand))
    if hand.isdisjoint(HONOURS):
        # Small trumps win tricks, but this hand has nothing to put in them.
        total -= 2
    return round(total, 1)


def best_suit(hand: CardSet, has_joker: bool) -> tuple[Suit, float]:
    """The trump with the best prospects, and those."""
    worth = {suit: prospects(hand, suit, has_joker) for suit in PROMISE}
    return max(worth.items(), key=lambda pair: pair[1])


def bid(view: NapoleonView) -> NapoleonAction:
    """Make the cheapest bid in the best suit, as long as the hand is worth it."""
    trump, worth = best_suit(view.hand, view.rules.joker != "none")
    for action in view.legal_actions():
        if isinstance(action, Bid) and action.suit is trump:
            # Somebody has to open, however high the table has set the lowest bid.
            needed = action.number if view.facts.bid else min(action.number, WORTH_A_TRY)
            return action if worth >= needed else PASS
    return PASS


def strongest_missing(view: NapoleonView, trump: Suit) -> Card:
    """The best card that another seat may hold."""
    missing = view.rules.pack - view.hand
    return MIGHTY if MIGHTY in missing else max(missing, key=POWER[trump].__getitem__)


def sacrifice(view: NapoleonView, trump: Suit) -> Card | None:
    """A scoring card for the opponents, as the last discard of a hand that might take all 20."""
    rules, facts, hand = view.rules, view.facts, view.hand
    is_last = len(hand) == min(view.hand_sizes) + 1
    if not is_last or facts.bid is None or facts.bid.number == 20 or facts.discarded:
        return None
    if rules.all_twenty == "wins" or rules.discards_to != "opponents":
        return None
    spare = (hand & SCORING_CARDS) - RANKINGS[trump].highest
    card = min(spare, key=POWER[trump].__getitem__, default=None)
    kept = hand - rubbish(view, trump)
    is_strong = prospects(kept, trump, rules.joker != "none") >= facts.bid.number + TO_SPARE
    return card if is_strong else None


def rubbish(view: NapoleonView, trump: Suit) -> Card:
    """A side card from a short suit, and if possible one that neither scores nor wins."""
    hand, worth = view.hand, card_worths(view, trump)
    scoring = CardSet([card for card in hand if worth[card] > 0])
    side = hand - hand.of_suit(trump) - RANKINGS[trump].highest
    candidates = side - scoring - TWOS or side - scoring or side - ACES or hand
    power = POWER[trump]
    return min(candidates, key=lambda card: (len(hand.of_suit(card.suit or trump)), power[card]))
