"""The wording of Hearts: its prompts, its buttons, and what a table says of a hand."""

from collections.abc import Sequence
from typing import Any

from trickengine import Card, Rules
from trickengine.engine import Acted, Prompt
from trickengine.games.hearts.brief import in_brief
from trickengine.games.hearts.contract import HeartsView
from trickengine.games.hearts.events import HeartsAction, HeartsEvent
from trickengine.games.hearts.facts import HeartsFacts
from trickengine.games.hearts.play import JACK_OF_DIAMONDS, QUEEN_OF_SPADES


class HeartsWording(Rules[HeartsAction, HeartsEvent, HeartsFacts]):
    __slots__ = ()

    def rules_in_brief(self: Any) -> list[str]:
        return in_brief(self)

    def prompt_for(self, view: HeartsView) -> Prompt:
        if view.phase != "passing":
            return super().prompt_for(view)
        way = {1: "left", view.rules.players - 1: "right"}.get(view.facts.pass_distance, "across")
        chosen = sum(isinstance(event, Acted) and event.seat == view.seat for event in view.seen)
        return Prompt.for_cards(f"pass_{way}", f"pass {way}", 3 - chosen, chosen)

    def contract_for(self, view: HeartsView, names: Sequence[str]) -> str:
        if view.phase == "passing":
            return super().contract_for(view, names)
        if view.turn is None:
            return ""
        return "Hearts are broken" if view.facts.hearts_broken else "Hearts are not broken yet"

    def titles_for(self, view: HeartsView) -> dict[Card, str]:
        bonus = {JACK_OF_DIAMONDS: "minus 10 points"} if view.rules.jack_of_diamonds else {}
        return {QUEEN_OF_SPADES: "13 points", **bonus}
