"""The usual mistakes of Euchre, by name."""

import attrs

from trickengine import Card, Rank, Suit
from trickengine.engine import Advice, Pass, Play
from trickengine.games.euchre.actions import Call, EuchreAction, Order
from trickengine.games.euchre.bowers import RANKINGS, suit_offered
from trickengine.games.euchre.contract import EuchreView
from trickengine.games.euchre.judgement import ENOUGH, is_our_deal, is_partner, strength, trumps_in


def name_mistake(view: EuchreView, action: EuchreAction, better: EuchreAction) -> Advice | None:
    """The usual mistake, if any, in an action that did worse than ``better``."""
    if isinstance(action, Play):
        return trumped_partner(view, action, better)
    if isinstance(action, Pass):
        return forgot_left_bower(view, better)
    if isinstance(action, (Order, Call)):
        return weak_order(view, action, better) or needless_loner(view, action, better)
    return None


def forgot_left_bower(view: EuchreView, better: EuchreAction) -> Advice | None:
    """Passing a hand that makes trump with the left bower, and does not without it."""
    hand = view.hand
    trump: Suit
    if isinstance(better, Order):
        trump = suit_offered(view.facts.up_card)
        if view.seat == view.dealer:
            hand |= view.facts.up_card
    elif isinstance(better, Call) and better.suit is not None:
        trump = better.suit
    else:
        return None
    left = Card(Rank.JACK, trump.same_colour)
    if not strength(hand - left, trump) < ENOUGH <= strength(hand, trump):
        return None
    return Advice(
        "forgot_left_bower",
        f"With {trump.plural} as trump, {left} is the left bower, "
        f"and {trumps_in(hand, trump)} are trumps enough.",
    )


def weak_order(view: EuchreView, action: Order | Call, better: EuchreAction) -> Advice | None:
    """Ordering up on the other side's deal with at most two trumps, and no bower."""
    if not isinstance(action, Order) or isinstance(better, Order):
        return None
    trump = suit_offered(view.facts.up_card)
    trumps = trumps_in(view.hand, trump)
    if is_our_deal(view) or len(trumps) > 2 or trumps & RANKINGS[trump].highest:
        return None
    if not trumps and view.scores[view.dealer] < view.scores[view.seat or 0]:
        # This is a donation, which is made on purpose.
        return None
    holding = f"only {trumps} in trumps" if trumps else "no trumps"
    return Advice(
        "weak_order", f"Ordering with {holding} also hands {view.facts.up_card} to the other side."
    )


def needless_loner(view: EuchreView, action: Order | Call, better: EuchreAction) -> Advice | None:
    """Going alone, when the same trump with a partner was better."""
    if not action.alone or better != attrs.evolve(action, alone=False):
        return None
    return Advice(
        "needless_loner", "This hand needed its partner: going alone pays only for all five tricks."
    )


def trumped_partner(view: EuchreView, action: Play, better: EuchreAction) -> Advice | None:
    """Trumping a trick that partner holds, when it was better to leave it to partner."""
    trick, trump = view.trick, view.trump
    if trick is None or trick.winner is None or trick.suit is None or not isinstance(better, Play):
        return None
    if not is_partner(view, trick.winner) or trick.suit is trump:
        return None
    if view.suit_of(action.card) is not trump or view.suit_of(better.card) is trump:
        return None
    held_with = trick.cards[trick.seats.index(trick.winner)]
    return Advice(
        "trumped_partner",
        f"Partner already held the trick with {held_with}, so a trump was wasted.",
    )
