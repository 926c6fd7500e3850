"""Euchre by the advice that players are given."""

from trickengine import Card, CardSet, Suit
from trickengine.engine import Discard, Give, Pass, Play, Trick
from trickengine.games.euchre import Call, DefendAlone, EuchreAction, EuchreView, Order, Under
from trickengine.games.euchre.bowers import RANKINGS, suit_offered
from trickengine.games.euchre.judgement import (
    ENOUGH,
    POWER,
    is_boss,
    is_partner,
    spare_card,
    strength,
    sure_tricks,
    trumps_in,
)

PASS = Pass()


def choose(view: EuchreView) -> EuchreAction:
    """The action for the seat whose turn it is."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    if view.trick is not None:
        plays = {action.card: action for action in legal if isinstance(action, Play)}
        cards = sorted(plays, key=POWER[view.trump].__getitem__)
        return plays[follow(view, cards, view.trick) if view.trick.cards else lead(view, cards)]
    if view.phase == "bidding":
        return round_two(view) if view.facts.turned_down else round_one(view)
    if view.phase == "defending":
        return defend(view)
    if view.phase == "discarding":
        return Discard(spare_card(view.hand, view.trump))
    if view.seat == view.facts.maker:
        return Give(spare_card(view.hand, view.trump))
    return Give(max(view.hand, key=POWER[view.trump].__getitem__))


def round_one(view: EuchreView) -> EuchreAction:
    """The up-card goes to the dealer: a gain when your side deals, and a gift when not."""
    up_card = CardSet(view.facts.up_card)
    trump = suit_offered(view.facts.up_card)
    hand = view.hand
    if view.seat == view.dealer:
        hand |= up_card
        hand -= spare_card(hand, trump)
    count = strength(hand, trump)
    if view.seat == view.dealer:
        # The discard has made a void, or nearly.
        count += 1
    elif is_partner(view, view.dealer):
        count += strength(up_card, trump) // 2
    elif up_card <= RANKINGS[trump].highest:
        count -= 1
    if count < ENOUGH:
        return go_under(view, trump) or PASS
    order = Order(alone=needs_no_partner(view, hand, trump))
    return order if order in view.legal_actions() else PASS


def go_under(view: EuchreView, trump: Suit) -> Under | None:
    """Swap three low cards, if none of them would be a trump."""
    swaps = (action for action in view.legal_actions() if isinstance(action, Under))
    return next((swap for swap in swaps if not trumps_in(swap.cards, trump)), None)


def round_two(view: EuchreView) -> EuchreAction:
    """Call the best suit if it is good enough, or if you are stuck."""
    legal = view.legal_actions()
    suits = [action.suit for action in legal if isinstance(action, Call) and not action.alone]
    trump = max(suits, key=lambda suit: strength(view.hand, suit))
    if strength(view.hand, trump) < ENOUGH and PASS in legal:
        return PASS
    return Call(trump, alone=needs_no_partner(view, view.hand, trump))


def needs_no_partner(view: EuchreView, hand: CardSet, trump: Suit | None) -> bool:
    """Go alone only with all five tricks in hand, counting on partner's best card for one."""
    if view.sides is None or view.rules.lone_march_points <= 2:
        return False
    return sure_tricks(hand, view.cards_out - hand, trump) + view.rules.partners_best >= 5


def defend(view: EuchreView) -> EuchreAction:
    """Defend alone only with the euchre in hand."""
    needed = 1 if view.rules.alone_must_take_five else 3
    return DefendAlone() if sure_tricks(view.hand, view.cards_out, view.trump) >= needed else PASS


def lead(view: EuchreView, cards: list[Card]) -> Card:
    """Makers draw trumps. Then cash a side winner, or else lead low. ``cards`` rise in power."""
    trump, out = view.trump, view.cards_out
    held = trumps_in(view.hand, trump)
    trumps = [card for card in cards if card in held]
    side = [card for card in cards if card not in held]
    if not side:
        return cards[-1]
    if trumps and trumps_in(out, trump):
        is_first_round = all(trick.suit is not trump for trick in view.tricks)
        is_maker = view.seat == view.facts.maker
        if is_maker and is_boss(trumps[-1], out, trump) and len(trumps) > 1:
            return trumps[-1]
        if is_maker and is_first_round and len(trumps) > 2:
            return trumps[-1] if view.facts.alone else trumps[0]
        if is_partner(view, view.facts.maker) and is_first_round:
            return trumps[-1]
    winners = [card for card in side if is_boss(card, out, trump)]
    return winners[-1] if winners else spare_card(CardSet(cards), trump)


def follow(view: EuchreView, cards: list[Card], trick: Trick) -> Card:
    """Leave partner's trick alone. Otherwise win as cheaply as is safe, or throw a loser."""
    assert trick.suit is not None and trick.winner is not None
    trump, ranking = view.trump, view.rules.ranking(view.trump)
    best = trick.cards[trick.seats.index(trick.winner)]
    referee, number, place = view.rules.trick_rules(ranking), len(view.tricks) + 1, len(trick.cards)
    winners = [c for c in cards if referee.winner(number, (*trick.cards, c), trick.suit) == place]
    is_void = ranking.suit_of(cards[0]) is not trick.suit
    loser = spare_card(CardSet(cards), trump) if is_void else cards[0]
    if not winners:
        return loser
    is_partners = is_partner(view, trick.winner)
    if is_void or place + 1 + len(view.sitting_out) == view.rules.players:
        return loser if is_partners else winners[0]
    out = view.cards_out
    if is_partners and is_boss(best, out, trump):
        return loser
    bosses = [card for card in winners if is_boss(card, out, trump)]
    return bosses[0] if bosses else loser if is_partners else winners[0]
