"""The wording of Euchre: its prompts, its buttons, and what a table says of a hand."""

from typing import Any

from trickengine import Card, Rank, Rules
from trickengine.engine import Action, Pass, Prompt
from trickengine.games.euchre.actions import Call, EuchreAction, Order, Redeal, Under
from trickengine.games.euchre.bowers import suit_offered
from trickengine.games.euchre.brief import in_brief
from trickengine.games.euchre.contract import EuchreView
from trickengine.games.euchre.events import EuchreEvent
from trickengine.games.euchre.facts import EuchreFacts


class EuchreWording(Rules[EuchreAction, EuchreEvent, EuchreFacts]):
    __slots__ = ()

    def rules_in_brief(self: Any) -> list[str]:
        return in_brief(self)

    def prompt_for(self, view: EuchreView) -> Prompt:
        if view.phase != "bidding":
            return super().prompt_for(view)
        return _bidding_prompt(view.facts, view.legal_actions(), is_dealer=view.seat == view.dealer)

    def label_for(self, view: EuchreView, action: EuchreAction) -> str:
        if isinstance(action, Order | Call):
            return _bid_label(view.facts, action, is_dealer=view.seat == view.dealer)
        return super().label_for(view, action)

    def call_for(self, action: EuchreAction) -> None:
        """The first to name trump has it, so there is no auction to follow."""

    def is_turned_down(self, view: EuchreView) -> bool:
        return view.facts.turned_down

    def roles_for(self, view: EuchreView) -> dict[int, str]:
        facts = view.facts
        roles = {facts.maker: "alone" if facts.alone else "maker", facts.lone_defender: "alone"}
        return {seat: role for seat, role in roles.items() if seat is not None}

    def titles_for(self, view: EuchreView) -> dict[Card, str]:
        # The ranking names the left one.
        return {} if view.trump is None else {Card(Rank.JACK, view.trump): "the right bower"}


def _bidding_prompt(facts: EuchreFacts, legal: tuple[Action, ...], *, is_dealer: bool) -> Prompt:
    """What a seat is asked in either round."""
    or_pass = ", or pass" * (Pass() in legal)
    kinds = {type(action) for action in legal}
    if Call in kinds:
        return Prompt("call_trump", f"Call a suit{or_pass}")
    words = {Order: _order(facts, is_dealer), Under: "go under", Redeal: "ask for a redeal"}
    offers = ", ".join(text for kind, text in words.items() if kind in kinds)
    text = offers + or_pass if offers else "Pass, as you hold no natural trump"
    return Prompt("call_trump" if facts.turned_down else "order_up", text[0].upper() + text[1:])


def _bid_label(facts: EuchreFacts, action: Order | Call, *, is_dealer: bool) -> str:
    """The button that makes trump."""
    if isinstance(action, Order):
        return _order(facts, is_dealer) + " alone" * action.alone
    return f"Call {action.suit.plural if action.suit else 'no trump'}" + " alone" * action.alone


def _order(facts: EuchreFacts, is_dealer: bool) -> str:
    return f"{'Pick' if is_dealer else 'Order'} up {suit_offered(facts.up_card).symbol}"
