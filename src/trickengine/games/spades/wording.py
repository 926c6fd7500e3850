"""The wording of Spades: its prompts, its buttons, and what a table says of a hand."""

from collections.abc import Sequence
from typing import Any

import attrs

from trickengine import Rules
from trickengine.engine import Prompt, Sentence
from trickengine.games.spades.actions import NIL, Bid, Look, SpadesAction
from trickengine.games.spades.brief import in_brief
from trickengine.games.spades.contract import SpadesView
from trickengine.games.spades.events import SpadesEvent
from trickengine.games.spades.facts import SpadesFacts


class SpadesWording(Rules[SpadesAction, SpadesEvent, SpadesFacts]):
    __slots__ = ()

    def rules_in_brief(self: Any) -> list[str]:
        return in_brief(self)

    def prompt_for(self, view: SpadesView) -> Prompt:
        if view.phase == "blind_bidding":
            return Prompt("blind_bidding", "Look at your cards, or bid blind nil")
        return super().prompt_for(view)

    def label_for(self, view: SpadesView, action: SpadesAction) -> str:
        if action == Bid(NIL):
            return "Bid nil"
        return "Look at my cards" if action == Look() else super().label_for(view, action)

    def contract_for(self, view: SpadesView, names: Sequence[str]) -> str:
        nils = attrs.evolve(view.facts, bags=(0, 0)).describe(names)
        is_barred = view.rules.must_break_spades and view.trick and not view.facts.spades_broken
        barred = "Spades are not broken yet" if is_barred else ""
        return Sentence.listing(filter(None, [nils, barred]), "; ")
