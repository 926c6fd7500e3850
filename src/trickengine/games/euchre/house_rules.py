"""What the options change between the deal and the first lead."""

from __future__ import annotations

from itertools import combinations
from typing import Any, ClassVar, Final

import attrs

from trickengine import CardSet, IllegalActionError
from trickengine.cards import pack
from trickengine.engine import Action, Pass, Phase, Table
from trickengine.games.euchre.actions import Call, DefendAlone, Order, Under
from trickengine.games.euchre.bowers import partner_of
from trickengine.games.euchre.play import start_play
from trickengine.primitives import Giving, Round, card_not_held

LOW_CARDS: Final = pack().of_rank(7, 8, 9, 10)
NO_TRUMP_CALLS: Final[list[Action]] = [Call(None), Call(None, alone=True)]
DEFENCES: Final[list[Action]] = [Pass(), DefendAlone()]


def round_one_choices(table: Table, seat: int, choices: list[Action]) -> tuple[Action, ...]:
    """Apply ``canadian_loner`` and ``go_under`` to the standard choices."""
    if table.rules.canadian_loner and seat == partner_of(table.dealer):
        choices = [choice for choice in choices if choice != Order()]
    if table.rules.go_under and table.facts.went_under is None:
        low_cards = table.hand(seat) & LOW_CARDS
        choices = choices + [Under(cards) for cards in combinations(low_cards, 3)]
    return tuple(choices)


def round_one_refusal(table: Table, seat: int, action: Action) -> IllegalActionError | None:
    """The sentences for those two options."""
    if isinstance(action, Order):
        return IllegalActionError(
            "must_go_alone", "The dealer's partner may only pass or order alone (Canadian loner)."
        )
    if not isinstance(action, Under):
        return None
    if not table.rules.go_under:
        return IllegalActionError("option_is_off", "Going under is not played at this table.")
    if table.facts.went_under is not None:
        return IllegalActionError("cannot_go_under", "Only one seat may go under in a hand, once.")
    return card_not_held(table.hand(seat), action.cards) or IllegalActionError(
        "cannot_go_under", "Going under takes exactly three cards of rank ten or lower."
    )


def go_under(table: Table, seat: int, cards: CardSet) -> Table:
    """Three low cards go face down, for the three undealt cards after the up-card."""
    table = table.set_aside(seat, cards, among=LOW_CARDS & table.rules.pack).draw(seat, 3)
    return table.with_facts(attrs.evolve(table.facts, went_under=seat))


def round_two_choices(table: Table, seat: int, choices: list[Action]) -> tuple[Action, ...]:
    """Apply ``stick_the_dealer`` and ``no_trump`` to the standard choices."""
    if table.rules.stick_the_dealer and seat == table.dealer:
        choices = [choice for choice in choices if not isinstance(choice, Pass)]
    if table.rules.no_trump:
        choices = choices + NO_TRUMP_CALLS
    return tuple(choices)


def round_two_refusal(action: Action) -> IllegalActionError | None:
    """The sentences for those two options."""
    if isinstance(action, Pass):
        return IllegalActionError(
            "dealer_is_stuck", "The dealer may not pass in round two (stick the dealer)."
        )
    if isinstance(action, Call):
        return IllegalActionError("option_is_off", "No trump is not played at this table.")
    return None


def partners_best(table: Table) -> Phase:
    """The partner gives a lone maker one card, and gets one back."""
    if not table.rules.partners_best:
        return _ask_defenders(table)
    maker: int = table.facts.maker
    return Giving(table, partner_of(maker), maker, _give_back)


def _give_back(table: Table) -> Phase:
    maker: int = table.facts.maker
    return Giving(table, maker, partner_of(maker), _ask_defenders)


def _ask_defenders(table: Table) -> Phase:
    if not table.rules.defend_alone:
        return start_play(table)
    left: int = (table.facts.maker + 1) % 4
    return Defending(table, (left, partner_of(left)))


class Defending(Round):
    """Each defender may take on the lone maker alone. The first to do so ends the asking."""

    name: ClassVar[str] = "defending"

    def choices(self, table: Table, seat: int) -> tuple[Action, ...]:
        return tuple(DEFENCES)

    def after(self, action: Any) -> Phase:
        if isinstance(action, Pass):
            return self.next_seat(self.table)
        table = self.table.with_facts(attrs.evolve(self.table.facts, lone_defender=self.turn))
        return start_play(table.sit_out(partner_of(self.turn)))

    def close(self, table: Table) -> Phase:
        return start_play(table)
