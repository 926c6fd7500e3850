"""Deals for the tests of Napoleon. The last seat deals, and seat 0 becomes Napoleon."""

from tests.games.hands import passes, played_out, plays, then
from trickengine import Card, CardSet, Suit
from trickengine.games.napoleon import Napoleon
from trickengine.testing import state_after

DEAL = {
    0: "2C 3C AC 2D TD TH 2S 3S 4S AS",
    1: "KC QD 4H 5H 6H 7H 8H 9H JH KS",
    2: "4C 5C QC 3D 4D 5D JD QH 5S TS",
    3: "6C 7C JC 6D 7D KD KH 6S 7S JS",
    4: "8C 9C TC 8D 9D AD AH 8S 9S QS",
}
BLIND = "2H 3H"
# With hearts as trump, seats 0 and 2 take 15 scoring cards in three tricks, and seat 1 the rest.
FOUR_TRICKS = plays("AC KC QC JC TC", "TD QD JD KD AD", "TS JS QS AS KS", "TH JH QH KH AH")

# With spades as trump, each of these wins every trick, if led from the highest card down.
UNBEATABLE = {
    4: "JC 4S 5S 6S 7S 8S 9S TS JS QS KS AS",
    5: "JC 6S 7S 8S 9S TS JS QS KS AS",
    6: "JC 8S 9S TS JS QS KS AS",
}


def napoleon_after(*actions, deal=DEAL, blind=BLIND, dealer=None, scores=None, **options):
    rules = Napoleon(**options)
    return state_after(rules, *actions, hands=deal, undealt=blind, dealer=dealer, scores=scores)


def auction_won(bid="13H", **options):
    """The state in which seat 0 has won the auction, and must call a card."""
    return napoleon_after(f"bid {bid}", *passes(options.get("players", 5) - 1), **options)


def ready_to_lead(bid="13H", called="JD", **options):
    """The state after Napoleon has called a card and discarded the blind as it came."""
    state = auction_won(bid, **options)
    dealt = state.hand(0)
    state = state.apply(f"partner {called}")
    return then(state, *[f"discard {card}" for card in state.hand(0) - dealt])


def fifteen_taken(bid, called="JD", **options):
    """The end of the hand that begins with ``FOUR_TRICKS``."""
    return played_out(then(ready_to_lead(bid, called, **options), *FOUR_TRICKS))


def every_trick_taken(bid, blind="2C 3C", called="AD", **options):
    """The end of a hand in which Napoleon discards the blind and wins every trick.

    Seat 2 holds the ace of diamonds.
    """
    deal = {0: UNBEATABLE[options.get("players", 5)], 2: "AD"}
    state = played_out(ready_to_lead(bid, called, deal=deal, blind=blind, **options), -1)
    assert {trick.winner for trick in state.tricks} == {0}
    return state


def winning_card(cards, trump, **options):
    return cards.split()[trick_of(cards, trump, **options).winner]


def trick_of(cards, trump, *, first=False, named=None, **options):
    """The trick in which the seats, from seat 0, really play these cards.

    The deal is built so that they may. Unless it is the ``first`` trick, one goes before it, which
    seat 0 wins. ``named`` is the suit that the leader of a joker names.
    """
    cards = cards.split()
    suit = Card(cards[0]).suit or Suit(named or trump)
    spare = list(Napoleon().pack.of_suit(suit) - cards)
    deal = {seat: [card] for seat, card in enumerate(cards)}
    opening = [] if first else _opening_trick(spare, len(cards))
    for seat, card in enumerate(opening):
        deal[seat].append(card)
    blind = _keep_from_voids(
        list(CardSet(spare) - opening), deal, suit, len(UNBEATABLE[len(cards)].split())
    )
    deal = {seat: str(CardSet(hand)) for seat, hand in deal.items()}
    state = ready_to_lead(f"20{trump}", deal=deal, blind=blind, players=len(cards), **options)
    lead = f"play {cards[0]} {named or ''}"
    return then(state, *plays(*map(str, opening)), lead, *plays(*cards[1:])).tricks[-1]


def _opening_trick(spare, players):
    """Low cards of one suit, the highest first."""
    return [card for card in spare if str(card.rank) not in "JA"][:players][::-1]


def _keep_from_voids(spare, deal, suit, hand_size):
    """Deal the rest of the suit to the leader and the seats that follow it. Return what is over."""
    for seat, hand in deal.items():
        if seat == 0 or Card(hand[0]).suit is suit:
            while spare and len(hand) < hand_size:
                hand.append(spare.pop())
    return " ".join(map(str, spare))
