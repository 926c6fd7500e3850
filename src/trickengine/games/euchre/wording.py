"""The prompts and buttons of Euchre's bidding."""

from trickengine.engine import Action, Pass, Prompt
from trickengine.games.euchre.actions import Call, Order, Under
from trickengine.games.euchre.bowers import suit_offered
from trickengine.games.euchre.facts import EuchreFacts


def bidding_prompt(facts: EuchreFacts, legal: tuple[Action, ...], *, is_dealer: bool) -> Prompt:
    """What a seat is asked in either round."""
    or_pass = ", or pass" * (Pass() in legal)
    if facts.turned_down:
        return Prompt("call_trump", f"Call a suit{or_pass}")
    or_under = ", go under" * any(isinstance(action, Under) for action in legal)
    return Prompt("order_up", f"{_order(facts, is_dealer)}{or_under}{or_pass}")


def bid_label(facts: EuchreFacts, action: Order | Call, *, is_dealer: bool) -> str:
    """The button that makes trump."""
    if isinstance(action, Order):
        return _order(facts, is_dealer) + " alone" * action.alone
    return f"Call {action.suit.plural if action.suit else 'no trump'}" + " alone" * action.alone


def _order(facts: EuchreFacts, is_dealer: bool) -> str:
    return f"{'Pick' if is_dealer else 'Order'} up {suit_offered(facts.up_card).symbol}"
