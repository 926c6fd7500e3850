"""Reasons for Euchre's bids, in the players' words. The general ones serve for its cards."""

import attrs

from trickengine import Card, CardSet, Rank, Suit
from trickengine.cards import JOKER
from trickengine.engine import Pass, Reason, Sentence
from trickengine.games.euchre.actions import Call, EuchreAction, Order, Redeal, Under
from trickengine.games.euchre.bowers import RANKINGS, suit_offered
from trickengine.games.euchre.contract import EuchreView
from trickengine.games.euchre.judgement import ACES, is_our_deal, to_win, trumps_in


def reason_for(view: EuchreView, action: EuchreAction) -> Reason | None:
    """The reason for a bid. A variant that ranks the cards otherwise gets the general ones."""
    is_usual = all(view.rules.ranking(trump) is usual for trump, usual in RANKINGS.items())
    if view.phase != "bidding" or not view.hand or not is_usual:
        return None
    if isinstance(action, (Order, Call)):
        return stopping_a_loner(view, action) or making_trump(view, action)
    if isinstance(action, Under):
        words = "{} are all below the jack, and three unseen cards take their place."
        return Reason("swaps_low_cards", Sentence(words, action.cards))
    if isinstance(action, Redeal):
        return Reason("poor_hand", Sentence("You hold no jack, queen or king."))
    return passing(view) if isinstance(action, Pass) else None


def making_trump(view: EuchreView, action: Order | Call) -> Reason:
    """What the hand would be worth, and what else turns on the bid."""
    trump = suit_offered(view.facts.up_card) if isinstance(action, Order) else action.suit
    if trump is None:
        words = "With no trump aces are the top cards, and you hold {}."
        return Reason("aces_held", Sentence(words, len(view.hand & ACES)))
    held = holding(view, trump) if isinstance(action, Order) else in_suit(view, trump)
    if action.alone:
        points = lone_march(view, view.seat)
        return Reason("goes_alone", Sentence("{} All five tricks alone score {}.", held, points))
    return Reason("makes_trump", held)


def stopping_a_loner(view: EuchreView, action: Order | Call) -> Reason | None:
    """Ordering with next to nothing, from ahead, when a loner would win the others the game."""
    trumps = trumps_in(view.hand, suit_offered(view.facts.up_card))
    if action != Order() or view.sides is None or is_our_deal(view) or len(trumps) > 1:
        return None
    lacking = to_win(view, view.dealer)
    facts = attrs.evolve(view.facts, maker=view.seat)
    euchre = max(view.rules.points_for_defenders(tricks, facts) for tricks in (3, 4, 5))
    loner = lone_march(view, view.dealer)
    if not max(euchre, to_win(view, view.seat)) < lacking <= loner:
        return None
    words = "A euchre costs only {}, and this stops a loner, whose {} would lose you the game."
    return Reason("stops_loner", Sentence(words, euchre, loner))


def lone_march(view: EuchreView, maker: int | None) -> int:
    """What a seat would score for all five tricks alone."""
    return view.rules.points_for_makers(5, attrs.evolve(view.facts, maker=maker, alone=True))


def passing(view: EuchreView) -> Reason | None:
    """The hand that a pass gives up."""
    if not view.facts.turned_down:
        return Reason("passes_up_card", holding(view, suit_offered(view.facts.up_card)))
    suits = [call.suit for call in view.legal_actions() if isinstance(call, Call) and call.suit]
    if not suits:
        return None
    most = max(len(trumps_in(view.hand, suit)) for suit in suits)
    words = "The longest suit that you may call would give you {}."
    return Reason("passes_suits", Sentence(words, counted(most, "trump")))


def holding(view: EuchreView, trump: Suit) -> Sentence:
    """The hand in round one, and where the up-card would go."""
    up_card = view.facts.up_card
    if view.seat == view.dealer:
        cards = view.hand | CardSet(up_card)
        return Sentence("With {}, you would hold {}.", up_card, strength_in_words(cards, trump))
    taker = "your partner" if is_our_deal(view) else "the dealer"
    return Sentence("{} An order gives {} to {}.", in_suit(view, trump), up_card, taker)


def in_suit(view: EuchreView, trump: Suit) -> Sentence:
    """The hand with this suit as trump."""
    return Sentence("In {} you hold {}.", trump, strength_in_words(view.hand, trump))


def strength_in_words(hand: CardSet, trump: Suit) -> Sentence:
    """Such as ``3 trumps with the left bower, and 1 side ace``."""
    trumps = trumps_in(hand, trump)
    right, left = (Card(Rank.JACK, suit) in hand for suit in (trump, trump.same_colour))
    bowers = "both bowers" if right and left else f"the {'right' if right else 'left'} bower"
    tops = ["the joker"] * (JOKER in hand) + [bowers] * (right or left)
    words = counted(len(trumps), "trump")
    if trumps:
        words = Sentence("{} with {}", words, " and ".join(tops) or "no bower")
    aces = len((hand - trumps) & ACES)
    return Sentence("{}, and {}", words, counted(aces, "side ace")) if aces else words


def counted(count: int, noun: str) -> Sentence:
    """A number of things."""
    return Sentence("{} " + noun + "s" * (count != 1), count) if count else Sentence(f"no {noun}s")
