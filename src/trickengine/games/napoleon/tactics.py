"""How the bot plays its cards: scoring cards go to its own side, as far as it knows the sides."""

from typing import Final

from trickengine import Card, CardSet, Rank, Suit
from trickengine.cards import JOKER, pack
from trickengine.engine import Play, Trick
from trickengine.games.napoleon.contract import NapoleonView
from trickengine.games.napoleon.play import RANKINGS
from trickengine.primitives import Outlook

TWOS: Final = pack().of_rank(Rank.TWO)
POWER: Final = {
    trump: {card: RANKINGS[trump].strength(card, card.suit or trump) for card in pack(joker=True)}
    for trump in Suit
}
"""For each trump, a number that orders the cards: special cards, then trumps, then the rest."""


def card_worths(view: NapoleonView, trump: Suit) -> dict[Card, int]:
    """What each card counts at this table."""
    return view.rules.trick_rules(view.rules, trump).card_worths(view)


def worth_of(cards: CardSet | tuple[Card, ...], worth: dict[Card, int]) -> int:
    """What some cards count together."""
    return sum(worth[card] for card in cards) if cards else 0


def play(view: NapoleonView, trick: Trick, trump: Suit) -> Play:
    """The card to play. A joker that names a suit calls for trumps."""
    legal = [action for action in view.legal_actions() if isinstance(action, Play)]
    plays = {action.card: action for action in legal if action.suit in (None, trump)}
    cards = sorted(plays, key=POWER[trump].__getitem__)
    worth = card_worths(view, trump)
    if trick.suit is None:
        usual = lead(view, cards, trump, worth)
    else:
        usual = follow(view, cards, trick, trump, worth)
    return plays[clincher(view, [usual, *cards], trick, trump, worth) or usual]


def needs(view: NapoleonView, worth: dict[Card, int]) -> tuple[int, int]:
    """The scoring cards that this seat's side and the other still lack, as far as it knows."""
    facts, ours = view.facts, friends(view)
    assert facts.bid is not None
    taken = [worth_of(captured, worth) for captured in facts.captured]
    won = sum(count for seat, count in enumerate(taken) if seat in ours)
    to_make, to_defeat = facts.bid.number, sum(worth.values()) - facts.bid.number + 1
    if view.rules.discards_to == "opponents":
        to_defeat -= worth_of(facts.discarded, worth)
    mine, theirs = (to_make, to_defeat) if facts.napoleon in ours else (to_defeat, to_make)
    return mine - won, theirs - (sum(taken) - won)


def clincher(
    view: NapoleonView, cards: list[Card], trick: Trick, trump: Suit, worth: dict[Card, int]
) -> Card | None:
    """The first of the cards that makes sure of the trick, if that trick decides the hand."""
    at_stake = worth_of(trick.cards, worth)
    if (most := at_stake + max([worth[card] for card in cards])) <= 0:
        return None
    need, they_need = needs(view, worth)
    if not 0 < min(need, they_need) <= most:
        return None
    # A friend is only a guess until the sides are known.
    ours = (view.seat,) if view.sides is None else friends(view)
    outlook, referee = Outlook(view), view.rules.trick_rules(view.rules, trump)
    behind = [s for s in range(view.rules.players) if s not in trick.seats and s not in ours]
    rivals = CardSet({card for seat in behind for card in outlook.may_hold(seat)})
    number, seats = len(view.tricks) + 1, (*trick.seats, view.seat)

    def is_sure(card: Card) -> bool:
        suit, so_far = trick.suit or card.suit or trump, (*trick.cards, card)
        best = referee.winner(number, so_far, suit)
        return seats[best] in ours and all(
            referee.winner(number, (*so_far, rival), suit) == best for rival in rivals
        )

    winning = [card for card in cards if at_stake + worth[card] >= need]
    # Overtaking a friend for safety would cost a card that the later tricks need.
    saving = cards if at_stake >= they_need and trick.winner not in friends(view) else []
    return next(filter(is_sure, winning + saving), None)


def friends(view: NapoleonView) -> tuple[int | None, ...]:
    """The seats to count on. An opponent trusts all but Napoleon until the partner shows."""
    facts = view.facts
    if view.sides is not None:
        return next(side for side in view.sides if view.seat in side)
    if view.seat == facts.napoleon or (facts.called is not None and facts.called in view.hand):
        return (view.seat, facts.napoleon)
    return tuple(seat for seat in range(view.rules.players) if seat != facts.napoleon)


def is_heading_for_twenty(view: NapoleonView, worth: dict[Card, int]) -> bool:
    """Whether Napoleon's side has made its bid, and will lose unless it gives a card away."""
    facts, rules = view.facts, view.rules
    if facts.bid is None or facts.bid.number == 20 or rules.all_twenty == "wins":
        return False
    if facts.discarded and rules.discards_to == "opponents":
        return False
    side = (facts.napoleon, facts.partner, view.seat if facts.napoleon in friends(view) else None)
    if any(cards and seat not in side for seat, cards in enumerate(facts.captured)):
        return False
    return sum(worth_of(cards, worth) for cards in facts.captured) >= facts.bid.number


def is_plain(view: NapoleonView) -> bool:
    """Whether this trick knows no trumps or special cards."""
    return not view.tricks and view.rules.first_trick == "plain"


def is_boss(view: NapoleonView, card: Card, out: CardSet, trump: Suit) -> bool:
    """Whether a card should hold a trick, unless it is trumped."""
    power, special = POWER[trump], RANKINGS[trump].highest
    rivals = out.of_suit(card.suit or trump)
    if is_plain(view):
        return card != JOKER and all(rival < card for rival in rivals)
    if card in special:
        return True
    if card in TWOS and (card.suit is not trump or view.rules.twos_in_trumps):
        # It needs every seat to follow suit, which is likely only while the suit is fresh.
        return bool(view.tricks) and len(rivals) >= 6
    return all(power[rival] < power[card] for rival in rivals - special)


def cheapest(cards: list[Card], trump: Suit, worth: dict[Card, int]) -> Card:
    """The card that gives least away. ``cards`` rise in power."""
    special = RANKINGS[trump].highest
    return min(cards, key=lambda card: (card in special, worth[card], card in TWOS))


def lead(view: NapoleonView, cards: list[Card], trump: Suit, worth: dict[Card, int]) -> Card:
    """Napoleon's side draws trumps. Otherwise cash a side winner, or lead low."""
    if is_heading_for_twenty(view, worth):
        return cards[0]
    out, special = view.cards_out, RANKINGS[trump].highest
    trumps = [card for card in cards if card.suit is trump]
    side = [card for card in cards if card.suit is not trump and card not in special]
    if (
        trumps
        and out.of_suit(trump)
        and view.facts.napoleon in friends(view)
        and not is_plain(view)
    ):
        return (
            trumps[-1] if is_boss(view, trumps[-1], out, trump) else cheapest(trumps, trump, worth)
        )
    winners = [card for card in side if is_boss(view, card, out, trump)]
    return winners[-1] if winners else cheapest(side or cards, trump, worth)


def follow(
    view: NapoleonView, cards: list[Card], trick: Trick, trump: Suit, worth: dict[Card, int]
) -> Card:
    """Feed a friend's trick if it is safe, take an enemy's if it is worth it, or play low."""
    assert trick.suit is not None and trick.winner is not None
    rules, ours = view.rules, friends(view)
    special = RANKINGS[trump].highest
    referee = rules.trick_rules(rules, trump)
    number, place = len(view.tricks) + 1, len(trick.cards)
    winners = [c for c in cards if referee.winner(number, (*trick.cards, c), trick.suit) == place]
    losers = [card for card in cards if card not in winners]
    gifts = [card for card in losers if worth[card] > 0 and card not in special]
    if is_heading_for_twenty(view, worth):
        # Each side now wants the other to take the rest.
        return (gifts if gifts and trick.winner not in ours else losers or cards)[-1]
    behind = [(trick.leader + later) % rules.players for later in range(place + 1, rules.players)]
    is_last = all(seat in ours for seat in behind)
    best = trick.cards[trick.seats.index(trick.winner)]
    if trick.winner in ours and (is_last or is_boss(view, best, view.cards_out, trump)):
        return (
            max(gifts, key=worth.__getitem__) if gifts else cheapest(losers or cards, trump, worth)
        )
    if worth_of(trick.cards, worth) < 2 and len(view.hand) > 3:
        # A special card can wait for a richer trick.
        winners = [card for card in winners if card not in special]
    if is_last and winners:
        return max(winners, key=lambda card: 0 if card in special else worth[card])
    for card in winners:
        if card.suit is not trick.suit or is_boss(view, card, view.cards_out, trump):
            return card
    return cheapest(cards, trump, worth)
