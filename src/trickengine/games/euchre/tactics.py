"""The basic bot's card play."""

from collections.abc import Iterable

from trickengine import Card, CardSet
from trickengine.engine import Trick
from trickengine.games.euchre.contract import EuchreView
from trickengine.games.euchre.judgement import POWER, is_partner, spare_card, suit_mates, trumps_in
from trickengine.primitives import Outlook


def choose_card(view: EuchreView, trick: Trick, legal: Iterable[Card]) -> Card:
    """The usual card, unless another makes sure of a better score."""
    cards, outlook = sorted(legal, key=POWER[view.trump].__getitem__), Outlook(view)
    usual = follow(view, cards, trick, outlook) if trick.cards else lead(view, cards, outlook)
    return outlook.surest(cards, usual, goals(view))


def is_making(view: EuchreView) -> bool:
    """Whether this seat's side made trump."""
    return view.seat == view.facts.maker or is_partner(view, view.facts.maker)


def goals(view: EuchreView) -> list[int]:
    """The totals of tricks that change the score: the point and the march, or stopping them."""
    points = [view.rules.points_for_makers(tricks, view.facts) for tricks in range(6)]
    steps = [tricks for tricks in range(1, 6) if points[tricks] > points[tricks - 1]]
    return steps if is_making(view) else [6 - tricks for tricks in steps]


def lead(view: EuchreView, cards: list[Card], outlook: Outlook) -> Card:
    """Makers draw trumps. Then cash a side winner, or else lead low. ``cards`` rise in power."""
    held = trumps_in(view.hand, view.trump)
    trumps = [card for card in cards if card in held]
    side = [card for card in cards if card not in held]
    if not side:
        return cards[-1]
    winners = [card for card in side if outlook.is_boss(card)]
    is_maker, are_trumps_out = view.seat == view.facts.maker, trumps_in(outlook.against, view.trump)
    if is_maker and view.facts.alone:
        is_boss = bool(trumps) and outlook.is_boss(trumps[-1])
        is_marching = all(trick.winner == view.seat for trick in view.tricks)
        if are_trumps_out and (len(trumps) > 1 or (is_boss and winners)):
            return trumps[-1]
        if is_marching and is_boss and len(view.tricks) + len(trumps) >= 3:
            # Even with no trumps left, the defenders may throw away the wrong card.
            return trumps[-1]
        # With no partner to win a low lead, the best card has the only chance.
        return (winners or side)[-1]
    if trumps and are_trumps_out and is_making(view):
        is_first_round = all(trick.suit is not view.trump for trick in view.tricks)
        if outlook.is_boss(trumps[-1]) and (winners == side or (is_maker and len(trumps) > 1)):
            return trumps[-1]
        if is_first_round and not is_maker:
            return trumps[-1]
        if is_first_round and len(trumps) > 2:
            return trumps[0]
    return winners[-1] if winners else spare_card(CardSet(cards), view.trump)


def follow(view: EuchreView, cards: list[Card], trick: Trick, outlook: Outlook) -> Card:
    """Leave partner's trick alone. Otherwise win as cheaply as is safe, or throw a loser."""
    assert trick.suit is not None and trick.winner is not None
    ranking = view.rules.ranking(view.trump)
    best = trick.cards[trick.seats.index(trick.winner)]
    referee, number, place = view.rules.trick_rules(ranking), len(view.tricks) + 1, len(trick.cards)
    winners = [c for c in cards if referee.winner(number, (*trick.cards, c), trick.suit) == place]
    is_void = ranking.suit_of(cards[0]) is not trick.suit
    loser = throwaway(view, cards, outlook) if is_void else cards[0]
    if not winners:
        return loser
    is_partners = is_partner(view, trick.winner)
    if is_partners and (outlook.is_boss(best) or outlook.secures(loser)):
        return loser
    if is_void:
        return loser if is_partners else winners[0]
    if outlook.secures(winners[0]) or place + 1 + len(view.sitting_out) == view.rules.players:
        return winners[0]
    bosses = [card for card in winners if outlook.is_boss(card)]
    return bosses[0] if bosses else loser if is_partners else winners[0]


def throwaway(view: EuchreView, cards: list[Card], outlook: Outlook) -> Card:
    """Keep trumps and winners. With a trump in hand, shorten a suit so as to trump it."""
    trumps = trumps_in(view.hand, view.trump)
    side = [card for card in cards if card not in trumps]
    if view.facts.alone and not is_making(view):
        # Against a loner, a suit that it cannot lead stops nothing.
        for card in side:
            if not suit_mates(card, outlook.against, view.trump):
                return card
    losers = [card for card in side if not outlook.is_boss(card)]
    singletons = [card for card in losers if len(suit_mates(card, view.hand, view.trump)) == 1]
    return (singletons if trumps and singletons else losers or cards)[0]
