"""The wording of Napoleon: its prompts, its buttons, and what a table says of a hand."""

from typing import Any

from trickengine import Card, Rank, Rules, Suit
from trickengine.cards import JOKER
from trickengine.engine import Pile, Prompt, Sentence, SuitSign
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
            words = "Bid, or pass: {} promises {} of the 20 tens to aces, with {} as trump"
            cheapest = SuitSign(bids[0].suit, str(bids[0].number))
            return Prompt(usual.code, Sentence(words, cheapest, bids[0].number, bids[0].suit))
        if view.phase == "calling":
            words = (
                "Name the card whose holder is your secret partner. The best that you lack is {}"
            )
            ranking = view.rules.ranking(view.trump)
            lacking = view.rules.pack - view.hand - (() if view.rules.joker == "strong" else JOKER)
            best = max(lacking, key=lambda card: ranking.strength(card, card.suit or Suit.SPADES))
            return Prompt("call_partner", Sentence(words, best))
        return usual

    def trump_line_for(self, view: NapoleonView) -> str:
        is_first = view.trump is not None and view.turn is not None and not view.tricks
        if not is_first or view.rules.first_trick != "plain":
            return ""
        words = "{:capital} are trump from the second trick; the suit led wins the first"
        return Sentence(words, view.trump)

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
