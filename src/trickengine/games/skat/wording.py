"""The wording of Skat: its prompts, its buttons, and what a table says of a hand."""

from typing import Any

from trickengine import Rules
from trickengine.engine import HandResult, Pile, Prompt
from trickengine.games.skat.actions import Declare, Hold, Pickup, SkatAction
from trickengine.games.skat.brief import in_brief
from trickengine.games.skat.contract import SkatView
from trickengine.games.skat.events import SkatEvent
from trickengine.games.skat.facts import SkatFacts, game_in_words


class SkatWording(Rules[SkatAction, SkatEvent, SkatFacts]):
    __slots__ = ()

    def rules_in_brief(self: Any) -> list[str]:
        return in_brief(self)

    def prompt_for(self, view: SkatView) -> Prompt:
        if Hold() in view.legal_actions():
            return Prompt("hold", f"Hold {view.facts.bid}, or pass")
        if Pickup() in view.legal_actions():
            return Prompt("take_skat", "Take the skat, or declare a hand game")
        if view.phase == "declaring":
            return Prompt("declare", "Declare your game")
        return super().prompt_for(view)

    def label_for(self, view: SkatView, action: SkatAction) -> str:
        if isinstance(action, Declare):
            return game_in_words(action, picked_up=view.facts.picked_up).capitalize()
        return "Take the skat" if isinstance(action, Pickup) else super().label_for(view, action)

    def piles_for(self, view: SkatView) -> dict[Pile, str]:
        return {Pile("undealt"): "skat", Pile("aside", view.facts.declarer): "skat"}

    def outcome_for(self, result: HandResult[SkatFacts]) -> str:
        facts = result.facts
        if facts.contract is None or facts.value is None:
            return super().outcome_for(result)
        return f"{game_in_words(facts.contract, picked_up=facts.picked_up)}, {result.outcome}"

    def roles_for(self, view: SkatView) -> dict[int, str]:
        return {} if view.facts.declarer is None else {view.facts.declarer: "declarer"}
