"""The wording of Bid Euchre: its prompts, its buttons, and what a table says of a hand."""

from typing import Any

from trickengine import Card, Rank, Rules
from trickengine.engine import Pass, Prompt
from trickengine.games.bid_euchre.actions import Bid, BidEuchreAction, Moon, strain_in_words
from trickengine.games.bid_euchre.brief import in_brief
from trickengine.games.bid_euchre.contract import BidEuchreView
from trickengine.games.bid_euchre.events import BidEuchreEvent
from trickengine.games.bid_euchre.facts import BidEuchreFacts


class BidEuchreWording(Rules[BidEuchreAction, BidEuchreEvent, BidEuchreFacts]):
    __slots__ = ()

    def rules_in_brief(self: Any) -> list[str]:
        return in_brief(self)

    def prompt_for(self, view: BidEuchreView) -> Prompt:
        if view.phase != "bidding":
            return super().prompt_for(view)
        return Prompt("bidding", "Make a bid" + ", or pass" * (Pass() in view.legal_actions()))

    def label_for(self, view: BidEuchreView, action: BidEuchreAction) -> str:
        if isinstance(action, Moon):
            return f"Shoot the moon in {strain_in_words(action)}"
        if isinstance(action, Bid) and action.suit is None:
            return f"Bid {action.number} in {strain_in_words(action)}"
        return super().label_for(view, action)

    def roles_for(self, view: BidEuchreView) -> dict[int, str]:
        return {} if view.facts.maker is None else {view.facts.maker: "maker"}

    def titles_for(self, view: BidEuchreView) -> dict[Card, str]:
        # The ranking names the left one.
        return {} if view.trump is None else {Card(Rank.JACK, view.trump): "the right bower"}
