"""The wording of Bridge: its prompts, its buttons, and what a table says of a hand."""

from trickengine import Rules
from trickengine.engine import Play, Prompt
from trickengine.games.bridge.actions import BridgeAction
from trickengine.games.bridge.contract import BridgeView
from trickengine.games.bridge.events import BridgeEvent
from trickengine.games.bridge.facts import BridgeFacts


class BridgeWording(Rules[BridgeAction, BridgeEvent, BridgeFacts]):
    __slots__ = ()

    def prompt_for(self, view: BridgeView) -> Prompt:
        prompt, first = super().prompt_for(view), view.legal_actions()[0]
        if isinstance(first, Play) and first.card not in view.hand:
            return Prompt(f"{prompt.code}_from_dummy", f"{prompt.text} from the dummy")
        return prompt

    def roles_for(self, view: BridgeView) -> dict[int, str]:
        roles = {view.facts.declarer: "declarer", view.facts.dummy: "dummy"}
        return {seat: role for seat, role in roles.items() if seat is not None}
