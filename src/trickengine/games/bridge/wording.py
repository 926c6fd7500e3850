"""The wording of Bridge: its prompts, its buttons, and what a table says of a hand."""

from typing import Any

from trickengine import Rules
from trickengine.engine import HandResult, Play, Prompt, Sentence
from trickengine.games.bridge.actions import BridgeAction, Double, Redouble
from trickengine.games.bridge.brief import in_brief
from trickengine.games.bridge.contract import BridgeView
from trickengine.games.bridge.events import BridgeEvent
from trickengine.games.bridge.facts import BridgeFacts, written_result


class BridgeWording(Rules[BridgeAction, BridgeEvent, BridgeFacts]):
    __slots__ = ()
    bottom_seat = 2

    def rules_in_brief(self: Any) -> list[str]:
        return in_brief(self)

    def prompt_for(self, view: BridgeView) -> Prompt:
        prompt, first = super().prompt_for(view), view.legal_actions()[0]
        if isinstance(first, Play) and first.card not in view.hand:
            return Prompt(f"{prompt.code}_from_dummy", f"{prompt.text} from the dummy")
        return prompt

    def call_for(self, action: BridgeAction) -> str | None:
        if isinstance(action, Double | Redouble):
            return "X" if isinstance(action, Double) else "XX"
        return super().call_for(action)

    def badges_for(self, view: BridgeView) -> dict[int, str]:
        return {seat: "vulnerable" for seat in range(4) if view.facts.is_vulnerable(seat)}

    def outcome_for(self, result: HandResult[BridgeFacts]) -> str:
        facts = result.facts
        if facts.declarer is None or result.outcome not in ("made", "defeated"):
            return super().outcome_for(result)
        seat = self.seat_names[facts.declarer][0]
        return Sentence("{}: {}", seat, written_result(facts, result.tricks_won))

    def roles_for(self, view: BridgeView) -> dict[int, str]:
        roles = {view.facts.declarer: "declarer", view.facts.dummy: "dummy"}
        return {seat: role for seat, role in roles.items() if seat is not None}
