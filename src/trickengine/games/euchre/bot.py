"""Euchre by the advice that players are given."""

from trickengine import CardSet, Rules, Suit
from trickengine.engine import Advice, Bot, Discard, Give, Pass, Play, Reason
from trickengine.games.euchre.actions import Call, DefendAlone, EuchreAction, Order, Redeal, Under
from trickengine.games.euchre.advice import name_mistake
from trickengine.games.euchre.bowers import RANKINGS, suit_offered
from trickengine.games.euchre.contract import EuchreView
from trickengine.games.euchre.events import EuchreEvent
from trickengine.games.euchre.facts import EuchreFacts
from trickengine.games.euchre.judgement import (
    ACES,
    ENOUGH,
    ENOUGH_ALONE,
    ENOUGH_AT_NO_COST,
    POWER,
    is_our_deal,
    is_partner,
    lone_strength,
    spare_card,
    strength,
    sure_tricks,
    to_win,
    trumps_in,
)
from trickengine.games.euchre.reasons import reason_for
from trickengine.games.euchre.tactics import choose_card

PASS = Pass()


class EuchreStrategy(Rules[EuchreAction, EuchreEvent, EuchreFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[EuchreAction]:
        return choose

    def reason_for(self, view: EuchreView, action: EuchreAction) -> Reason | None:
        return reason_for(view, action)

    def advice(self, view: EuchreView, action: EuchreAction, better: EuchreAction) -> Advice | None:
        return name_mistake(view, action, better)


def choose(view: EuchreView) -> EuchreAction:
    """The action for the seat whose turn it is."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    if view.trick is not None:
        plays = {action.card: action for action in legal if isinstance(action, Play)}
        return plays[choose_card(view, view.trick, plays)]
    if view.phase == "bidding":
        if not view.hand:
            # The dealer calls blind, so one suit is as good as another.
            return legal[0]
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
    enough = ENOUGH_AT_NO_COST if is_our_deal(view) else ENOUGH
    legal = view.legal_actions()
    is_worth_it = count >= enough or must_stop_a_loner(view, trump)
    if not is_worth_it or not any(isinstance(action, Order) for action in legal):
        return redeal(view) or go_under(view, trump) or PASS
    if Order() not in legal:
        return Order(alone=True) if needs_no_partner(view, hand, trump) else PASS
    return Order(alone=loner_pays(view) and needs_no_partner(view, hand, trump))


def must_stop_a_loner(view: EuchreView, trump: Suit) -> bool:
    """Whether to give two points away, as at 9 to 6, before the dealer takes a bower alone."""
    is_first = view.seat == (view.dealer + 1) % view.rules.players
    if not is_first or view.sides is None or to_win(view, view.seat) > 1:
        return False
    is_bower = CardSet(view.facts.up_card) <= RANKINGS[trump].highest
    return is_bower and 2 < to_win(view, view.dealer) <= view.rules.lone_march_points


def redeal(view: EuchreView) -> Redeal | None:
    """Throw in a poor hand, unless it has two aces to help with."""
    is_allowed = view.rules.poor_hand != "none" and Redeal() in view.legal_actions()
    return Redeal() if is_allowed and len(view.hand & ACES) < 2 else None


def go_under(view: EuchreView, trump: Suit) -> Under | None:
    """Swap three low cards, if none of them would be a trump."""
    swaps = (action for action in view.legal_actions() if isinstance(action, Under))
    return next((swap for swap in swaps if not trumps_in(swap.cards, trump)), None)


def round_two(view: EuchreView) -> EuchreAction:
    """Call the best suit if it is good enough, or if you are stuck."""
    legal = view.legal_actions()
    suits = [action.suit for action in legal if isinstance(action, Call) and not action.alone]
    trump = max(suits, key=lambda suit: strength(view.hand, suit))
    if strength(view.hand, trump) < ENOUGH_AT_NO_COST and PASS in legal:
        return PASS
    return Call(trump, alone=loner_pays(view) and needs_no_partner(view, view.hand, trump))


def loner_pays(view: EuchreView) -> bool:
    """Whether a march is worth more alone. It is not when two points win the game anyway."""
    return view.sides is not None and min(view.rules.lone_march_points, to_win(view, view.seat)) > 2


def needs_no_partner(view: EuchreView, hand: CardSet, trump: Suit | None) -> bool:
    """Go alone when the hand may well take all five, counting on partner's best card for one."""
    rules = view.rules
    is_risky = rules.alone_must_take_five or rules.lone_euchre_points > 2
    if trump is None or is_risky:
        return sure_tricks(hand, view.cards_out - hand, trump) + rules.partners_best >= 5
    is_a_gift = not (is_our_deal(view) or view.facts.turned_down)
    return lone_strength(hand, trump) + 2 * rules.partners_best - is_a_gift >= ENOUGH_ALONE


def defend(view: EuchreView) -> EuchreAction:
    """Defend alone only with the euchre in hand."""
    needed = 1 if view.rules.alone_must_take_five else 3
    return DefendAlone() if sure_tricks(view.hand, view.cards_out, view.trump) >= needed else PASS
