"""The wording of Napoleon: its prompts, its buttons, and what a table says of a hand."""

from typing import Any

from trickengine import Card, Rank, Rules, Suit
from trickengine.cards import JOKER
from trickengine.engine import Pile, Prompt, Sentence
from trickengine.games.napoleon.actions import Bid, NapoleonAction
from trickengine.games.napoleon.brief import in_brief
from trickengine.games.napoleon.contract import NapoleonView
from trickengine.games.napoleon.events import NapoleonEvent
from trickengine.games.napoleon.facts import NapoleonFacts
from trickengine.games.napoleon.play import JOKER_HUNTER, MIGHTY, YOROMEKI


class NapoleonWording(Rules[NapoleonAction, NapoleonEvent, NapoleonFacts]):
    __slots__ = ()

    def rules_in_brief(self: Any) -> list[str]:
        return in_brief(self)

    def prompt_for(self, view: NapoleonView) -> Prompt:
        usual = super().prompt_for(view)
        bids = [action for action in view.legal_actions() if isinstance(action, Bid)]
        if bids:
            number, suit = bids[0].number, bids[0].suit
            meaning = f"promises {number} of the 20 tens to aces, with {suit.plural} as trump"
            return Prompt(usual.code, f"Bid, or pass: {number}{suit.symbol} {meaning}")
        if view.phase == "calling":
            ranking = view.rules.ranking(view.trump)
            lacking = view.rules.pack - view.hand - (() if view.rules.joker == "strong" else JOKER)
            best = max(lacking, key=lambda card: ranking.strength(card, card.suit or Suit.SPADES))
            ask = "Name the card whose holder is your secret partner"
            return Prompt("call_partner", f"{ask}. The best that you lack is the {best.name}")
        if view.trick is not None and _is_before_trumps(view):
            return Prompt(usual.code, f"{usual.text}: the highest of the suit led wins this trick")
        return usual

    def trump_line_for(self, view: NapoleonView) -> str:
        words = "{:capital} are trump from the second trick"
        return Sentence(words, view.trump) if _is_before_trumps(view) else ""

    def piles_for(self, view: NapoleonView) -> dict[Pile, str]:
        return {Pile("undealt"): "blind"}

    def roles_for(self, view: NapoleonView) -> dict[int, str]:
        roles = {view.facts.napoleon: "Napoleon", view.facts.partner: "partner"}
        return {seat: role for seat, role in roles.items() if seat is not None}

    def titles_for(self, view: NapoleonView) -> dict[Card, str]:
        """The cards that have a power under these rules, and the one that was called."""
        named = {MIGHTY: "the mighty", JOKER: "the joker"}
        if (trump := view.trump) is not None:
            named[Card(Rank.JACK, trump)] = "the jack of trumps"
            named[Card(Rank.JACK, trump.same_colour)] = "the other jack"
        if view.rules.yoromeki:
            named[YOROMEKI] = "the yoromeki"
        if view.rules.joker_hunter:
            named[JOKER_HUNTER] = "the joker hunter"
        if view.facts.called is not None:
            named.setdefault(view.facts.called, "the called card")
        return named


def _is_before_trumps(view: NapoleonView) -> bool:
    """Whether trump is settled, and a plain first trick has yet to be finished."""
    is_first = view.trump is not None and view.turn is not None and not view.tricks
    return is_first and view.rules.first_trick == "plain"
