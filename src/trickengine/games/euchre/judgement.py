"""What a Euchre hand is worth. The bot bids by it, and the advice is measured against it."""

from math import inf

from trickengine import Card, CardSet, Rank, Suit
from trickengine.cards import pack
from trickengine.games.euchre.bowers import RANKINGS
from trickengine.games.euchre.contract import EuchreView

ACES = pack().of_rank(Rank.ACE)
ENOUGH = 8
"""The strength of three trumps that include a bower, and also of both bowers."""
ENOUGH_AT_NO_COST = 7
"""In games among these bots, this pays where the other side gets no up-card."""
ENOUGH_ALONE = 9
"""From this ``lone_strength`` on, games among these bots score more alone than with a partner."""

POWER = {
    trump: {
        card: ranking.strength(card, ranking.suit_of(card) or Suit.SPADES)
        for card in pack(joker=True)
    }
    for trump, ranking in RANKINGS.items()
}
"""For each trump, a number that orders the cards of a suit, and puts trumps above the rest."""

_NO_CARDS = CardSet()


def is_partner(view: EuchreView, seat: int | None) -> bool:
    """Whether that is another seat on the side of this one."""
    return seat != view.seat and any(
        seat in side and view.seat in side for side in view.sides or ()
    )


def is_our_deal(view: EuchreView) -> bool:
    """Whether the up-card would go to this seat's side."""
    return view.seat == view.dealer or is_partner(view, view.dealer)


def to_win(view: EuchreView, seat: int | None) -> float:
    """The points that a seat lacks to win the game."""
    target = view.rules.target
    return inf if target is None or seat is None else target - view.scores[seat]


def trumps_in(cards: CardSet, trump: Suit | None) -> CardSet:
    """The trumps among these cards, the left bower included."""
    return _NO_CARDS if trump is None else cards & RANKINGS[trump].cards_of(trump)


def suit_mates(card: Card, cards: CardSet, trump: Suit | None) -> CardSet:
    """Those of the cards that count as the same suit as this one."""
    ranking = RANKINGS[trump]
    return cards & ranking.cards_of(ranking.suit_of(card) or Suit.SPADES)


def is_boss(card: Card, out: CardSet, trump: Suit | None) -> bool:
    """Whether no higher card of its suit is still out."""
    power = POWER[trump]
    return all(power[rival] < power[card] for rival in suit_mates(card, out, trump))


def strength(hand: CardSet, trump: Suit | None) -> int:
    """Two for a trump, two more if it is a bower or the joker, and one for a side ace.

    With no trump, an ace counts three, and a king behind its ace one.
    """
    if trump is None:
        aces = hand & ACES
        return 3 * len(aces) + sum(Card(Rank.KING, ace.suit) in hand for ace in aces)
    trumps = trumps_in(hand, trump)
    return 2 * len(trumps) + 2 * len(trumps & RANKINGS[trump].highest) + len((hand - trumps) & ACES)


def lone_strength(hand: CardSet, trump: Suit) -> int:
    """The strength of three trumps or more, less two for each side suit that lacks its ace."""
    side = hand - trumps_in(hand, trump)
    if len(hand) - len(side) < 3:
        return 0
    open_suits = {card.suit for card in side} - {ace.suit for ace in side & ACES}
    return strength(hand, trump) - 2 * len(open_suits)


def sure_tricks(hand: CardSet, out: CardSet, trump: Suit | None) -> int:
    """The tricks that a hand takes by itself, short of very bad luck.

    Small trumps and side winners count only behind enough top trumps to draw the others.
    """
    bosses = CardSet([card for card in hand if is_boss(card, out, trump)])
    trumps = trumps_in(hand, trump)
    top_trumps = len(bosses & trumps)
    if trump is None or (top_trumps >= 2 and len(trumps) >= 3):
        return len(bosses | trumps)
    return top_trumps


def spare_card(hand: CardSet, trump: Suit | None) -> Card:
    """The card to part with: keep trumps and aces, and shorten a suit so as to trump it."""
    power = POWER[trump]
    losers = hand - trumps_in(hand, trump) - ACES
    if not losers or trump is None:
        return min(hand, key=power.__getitem__)
    return min(losers, key=lambda card: (len(suit_mates(card, hand, trump)) > 1, power[card]))
