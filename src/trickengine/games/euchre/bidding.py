"""Making trump: two rounds of bidding, and the dealer's pick-up."""

from __future__ import annotations

import functools
from typing import Any, Final

import attrs

from trickengine import IllegalActionError, Suit
from trickengine.engine import Action, HandOver, Pass, Phase, Table
from trickengine.games.euchre.actions import Call, Order, Under
from trickengine.games.euchre.bowers import partner_of, suit_offered
from trickengine.games.euchre.events import EuchreFacts, TrumpMade
from trickengine.games.euchre.house_rules import (
    go_under,
    partners_best,
    round_one_choices,
    round_one_refusal,
    round_two_choices,
    round_two_refusal,
)
from trickengine.games.euchre.play import start_play
from trickengine.primitives import Discarding, Round, around

PASS: Final = Pass()
ORDERS: Final[list[Action]] = [PASS, Order(), Order(alone=True)]
CALLS: Final[dict[Suit, list[Action]]] = {
    turned_down: [
        PASS,
        *[Call(suit, alone) for suit in Suit if suit is not turned_down for alone in (False, True)],
    ]
    for turned_down in Suit
}

# Few different ones occur, and finding one again is quicker than building it.
_facts: Final = functools.lru_cache(maxsize=1024)(EuchreFacts)
_trump_made: Final = functools.lru_cache(maxsize=64)(TrumpMade)


def open_hand(table: Table) -> Phase:
    """The top undealt card is turned up, and the dealer's left speaks first."""
    table = table.with_facts(_facts(table.undealt[0])).turn_up()
    return RoundOne(table, around(table, table.dealer))


class RoundOne(Round):
    """Each seat may pass, or order the dealer to take the up-card."""

    __slots__ = ()

    def choices(self, table: Table, seat: int) -> tuple[Action, ...]:
        return round_one_choices(table, seat, ORDERS)

    def after(self, action: Any) -> Phase:
        if isinstance(action, Order):
            trump = suit_offered(self.table.facts.up_card)
            table = make_trump(self.table, self.turn, trump, action.alone)
            return Discarding(table.pick_up(table.dealer), table.dealer, prepare_play)
        if isinstance(action, Under):
            return RoundOne(go_under(self.table, self.turn, action.cards), self.seats)
        return self.next_seat(self.table)

    def close(self, table: Table) -> Phase:
        table = table.with_facts(attrs.evolve(table.facts, turned_down=True))
        return RoundTwo(table, around(table, table.dealer))

    def refusal(self, action: Action) -> IllegalActionError | None:
        if isinstance(action, Call):
            return IllegalActionError(
                "wrong_phase", "In round one you may order the up-card, but not call a suit."
            )
        return round_one_refusal(self.table, self.turn, action)


class RoundTwo(Round):
    """Each seat may pass, or call any suit but the one turned down."""

    __slots__ = ()

    def choices(self, table: Table, seat: int) -> tuple[Action, ...]:
        return round_two_choices(table, seat, CALLS[suit_offered(table.facts.up_card)])

    def after(self, action: Any) -> Phase:
        if isinstance(action, Call):
            return prepare_play(make_trump(self.table, self.turn, action.suit, action.alone))
        return self.next_seat(self.table)

    def close(self, table: Table) -> Phase:
        return HandOver(table, None)

    def refusal(self, action: Action) -> IllegalActionError | None:
        if isinstance(action, Order):
            return IllegalActionError(
                "wrong_phase", "The up-card was turned down, so you may only call another suit."
            )
        if isinstance(action, Call) and action.suit is not None:
            return IllegalActionError(
                "suit_turned_down",
                f"{action.suit.plural.capitalize()} were turned down, so they cannot be trump.",
            )
        return round_two_refusal(action)


def make_trump(table: Table, maker: int, trump: Suit | None, alone: bool) -> Table:
    """Whoever made trump is the maker. A lone maker's partner sits out."""
    old: EuchreFacts = table.facts
    facts = _facts(old.up_card, old.turned_down, maker, alone, None, old.went_under)
    table = table.with_trump(trump, facts, _trump_made(maker, trump, alone))
    return table.sit_out(partner_of(maker)) if alone else table


def prepare_play(table: Table) -> Phase:
    """Only a lone maker gives the house rules anything to do before the first lead."""
    return partners_best(table) if table.facts.alone else start_play(table)
