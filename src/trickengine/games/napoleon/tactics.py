"""How the bot plays its cards: scoring cards go to its own side, as far as it knows the sides."""

import functools

from trickengine import Card, CardSet, Suit
from trickengine.cards import JOKER, pack
from trickengine.engine import Play, Trick
from trickengine.games.napoleon import NapoleonView
from trickengine.games.napoleon.play import RANKINGS, HouseTricks
from trickengine.games.napoleon.sides import SCORING_CARDS

POWER = {
    trump: {card: RANKINGS[trump].strength(card, card.suit or trump) for card in pack(joker=True)}
    for trump in Suit
}
"""For each trump, a number that orders the cards: special cards, then trumps, then the rest."""

_referee = functools.lru_cache(maxsize=128)(HouseTricks)


def play(view: NapoleonView, trick: Trick, trump: Suit) -> Play:
    """The card to play. A joker that names a suit calls for trumps."""
    legal = [action for action in view.legal_actions() if isinstance(action, Play)]
    plays = {action.card: action for action in legal if action.suit in (None, trump)}
    cards = sorted(plays, key=POWER[trump].__getitem__)
    if trick.suit is None:
        return plays[lead(view, cards, trump)]
    return plays[follow(view, cards, trick, trump)]


def friends(view: NapoleonView) -> tuple[int | None, ...]:
    """The seats to count on. An opponent trusts all but Napoleon until the partner shows."""
    facts = view.facts
    if view.sides is not None:
        return next(side for side in view.sides if view.seat in side)
    if view.seat == facts.napoleon or (facts.called is not None and facts.called in view.hand):
        return (view.seat, facts.napoleon)
    return tuple(seat for seat in range(view.rules.players) if seat != facts.napoleon)


def still_out(view: NapoleonView) -> CardSet:
    """The cards that another seat may hold."""
    tricks = (*view.tricks, view.trick) if view.trick else view.tricks
    played = [card for trick in tricks for card in trick.cards]
    return view.rules.pack - view.hand - view.facts.discarded - played


def is_boss(card: Card, out: CardSet, trump: Suit) -> bool:
    """Whether no higher card of its suit is out, the special cards aside."""
    power, special = POWER[trump], RANKINGS[trump].highest
    rivals = out & special if card in special else out.of_suit(card.suit or trump) - special
    return all(power[rival] < power[card] for rival in rivals)


def cheapest(cards: list[Card], trump: Suit) -> Card:
    """The card that gives least away. ``cards`` rise in power."""
    plain = [card for card in cards if card not in SCORING_CARDS and card != JOKER]
    return (plain or cards)[0]


def lead(view: NapoleonView, cards: list[Card], trump: Suit) -> Card:
    """Napoleon's side draws trumps. Otherwise cash a side winner, or lead low."""
    out, special = still_out(view), RANKINGS[trump].highest
    trumps = [card for card in cards if card.suit is trump or card in special]
    side = [card for card in cards if card not in trumps]
    is_plain = not view.tricks and view.rules.first_trick == "plain"
    if trumps and not is_plain and view.facts.napoleon in friends(view) and out.of_suit(trump):
        return trumps[-1] if is_boss(trumps[-1], out, trump) else cheapest(trumps, trump)
    winners = [card for card in side if is_boss(card, out, trump)]
    return winners[-1] if winners else cheapest(side or cards, trump)


def follow(view: NapoleonView, cards: list[Card], trick: Trick, trump: Suit) -> Card:
    """Feed a friend's trick if it is safe, take an enemy's if it is worth it, or play low."""
    assert trick.suit is not None and trick.winner is not None
    rules, ours, out = view.rules, friends(view), still_out(view)
    referee = _referee(RANKINGS[trump], rules.first_trick, rules.yoromeki, rules.joker, False)
    number, place = len(view.tricks) + 1, len(trick.cards)
    winners = [c for c in cards if referee.winner(number, (*trick.cards, c), trick.suit) == place]
    losers = [card for card in cards if card not in winners]
    behind = [(trick.leader + later) % rules.players for later in range(place + 1, rules.players)]
    is_last = all(seat in ours for seat in behind)
    best = trick.cards[trick.seats.index(trick.winner)]
    if trick.winner in ours and (is_last or is_boss(best, out, trump)):
        gifts = [card for card in losers if card in SCORING_CARDS]
        return gifts[0] if gifts else cheapest(losers or cards, trump)
    safe = [card for card in winners if is_last or is_boss(card, out, trump)]
    if safe:
        return safe[0]
    return cheapest(winners or cards, trump)
