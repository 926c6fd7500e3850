"""Making trump: two rounds of bidding, and the dealer's pick-up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Final

import attrs

from trickengine import CardSet, IllegalActionError, Suit
from trickengine.cards import pack
from trickengine.engine import Action, HandOver, Pass, Refusal
from trickengine.games.euchre.actions import Call, Order, Under
from trickengine.games.euchre.bowers import partner_of, suit_offered
from trickengine.games.euchre.events import TrumpMade
from trickengine.games.euchre.facts import EuchreFacts, EuchrePhase, EuchreTable
from trickengine.games.euchre.going_alone import go_alone, prepare_to_play_alone
from trickengine.games.euchre.play import start_play
from trickengine.primitives import Discarding, Round, around, card_not_held

if TYPE_CHECKING:
    from trickengine.games.euchre.rules import Euchre

ORDERS: Final[tuple[Pass | Order | Under, ...]] = (Pass(), Order(), Order(alone=True))
CALLS: Final[list[Pass | Call]] = [
    Pass(),
    *[Call(suit, alone=alone) for suit in (*Suit, None) for alone in (False, True)],
]
LOW_CARDS: Final = pack().of_rank(7, 8, 9, 10)
NO_PARTNER: Final = Refusal("no_partner", "You have no partner, so you cannot choose to go alone.")


def open_hand(table: EuchreTable) -> EuchrePhase:
    """The top undealt card is turned up, and the dealer's left speaks first."""
    table = table.with_facts(EuchreFacts(table.undealt[0])).turn_up()
    return RoundOne(table, around(table, table.dealer))


class RoundOne(Round["Euchre", EuchreFacts, Pass | Order | Under]):
    """Each seat may pass, or order the dealer to take the up-card."""

    __slots__ = ()

    def choices(self, table: EuchreTable, seat: int) -> Sequence[Pass | Order | Under]:
        if table.rules.go_under:
            return [*ORDERS, *[Under(cards) for cards in combinations(table.hand(seat), 3)]]
        return ORDERS

    def forbids(self, action: Action) -> Refusal | IllegalActionError | None:
        if isinstance(action, Pass):
            return None
        table = self.table
        if isinstance(action, Order):
            if action.alone and table.sides is None:
                return NO_PARTNER
            if table.rules.canadian_loner and self.turn == partner_of(table.dealer):
                sentence = "The dealer's partner may only pass or order alone (Canadian loner)."
                return None if action.alone else Refusal("must_go_alone", sentence)
        elif isinstance(action, Under):
            return self.forbids_going_under(action.cards)
        elif isinstance(action, Call):
            sentence = "In round one you may order the up-card, but not call a suit."
            return Refusal("wrong_phase", sentence)
        return None

    def forbids_going_under(self, cards: CardSet) -> Refusal | IllegalActionError | None:
        if not self.table.rules.go_under:
            sentence = "Going under is not played at this table."
            return Refusal("option_is_off", sentence, option="go_under")
        if self.table.facts.went_under is not None:
            sentence = "Only one seat may go under in a hand, once."
            return Refusal("cannot_go_under", sentence, went_under=self.table.facts.went_under)
        not_held = card_not_held(self.table.hand(self.turn), cards)
        if not_held is None and (len(cards) != 3 or not cards <= LOW_CARDS):
            sentence = "Going under takes exactly three cards of rank ten or lower."
            return Refusal("cannot_go_under", sentence, cards=cards)
        return not_held

    def after(self, action: Pass | Order | Under) -> EuchrePhase:
        table = self.table
        if isinstance(action, Order):
            table = make_trump(table, self.turn, suit_offered(table.facts.up_card), action.alone)
            return Discarding(table.pick_up(table.dealer), table.dealer, prepare_play)
        if isinstance(action, Under):
            return RoundOne(go_under(table, self.turn, action.cards), self.seats)
        return self.next_seat(table)

    def close(self, table: EuchreTable) -> EuchrePhase:
        table = table.with_facts(attrs.evolve(table.facts, turned_down=True))
        return RoundTwo(table, around(table, table.dealer))


class RoundTwo(Round["Euchre", EuchreFacts, Pass | Call]):
    """Each seat may pass, or call any suit but the one turned down."""

    __slots__ = ()

    def choices(self, table: EuchreTable, seat: int) -> Sequence[Pass | Call]:
        return CALLS

    def forbids(self, action: Action) -> Refusal | None:
        table = self.table
        if isinstance(action, Pass):
            if table.rules.stick_the_dealer and self.turn == table.dealer:
                sentence = "The dealer may not pass in round two (stick the dealer)."
                return Refusal("dealer_is_stuck", sentence)
        elif isinstance(action, Call):
            if action.alone and table.sides is None:
                return NO_PARTNER
            if action.suit is suit_offered(table.facts.up_card):
                sentence = "{suit} were turned down, so they cannot be trump."
                return Refusal("suit_turned_down", sentence, suit=action.suit)
            if action.suit is None and not table.rules.no_trump:
                sentence = "No trump is not played at this table."
                return Refusal("option_is_off", sentence, option="no_trump")
        elif isinstance(action, Order):
            sentence = "The up-card was turned down, so you may only call another suit."
            return Refusal("wrong_phase", sentence)
        return None

    def after(self, action: Pass | Call) -> EuchrePhase:
        if isinstance(action, Call):
            return prepare_play(make_trump(self.table, self.turn, action.suit, action.alone))
        return self.next_seat(self.table)

    def close(self, table: EuchreTable) -> EuchrePhase:
        return HandOver(table, None)


def go_under(table: EuchreTable, seat: int, cards: CardSet) -> EuchreTable:
    """Three low cards go face down, for the three undealt cards after the up-card."""
    table = table.set_aside(seat, cards, among=LOW_CARDS & table.rules.pack).draw(seat, 3)
    return table.with_facts(attrs.evolve(table.facts, went_under=seat))


def make_trump(table: EuchreTable, maker: int, trump: Suit | None, alone: bool) -> EuchreTable:
    """Whoever made trump is the maker, and may go alone. With no partner, all are against it."""
    old = table.facts
    facts = EuchreFacts(old.up_card, old.turned_down, maker, alone, went_under=old.went_under)
    table = table.with_trump(trump, facts, TrumpMade(maker, trump, alone))
    if table.sides is None:
        defenders = tuple([seat for seat in range(table.players) if seat != maker])
        return table.with_sides(((maker,), defenders), public=True)
    return go_alone(table, maker) if alone else table


def prepare_play(table: EuchreTable) -> EuchrePhase:
    """Only a lone maker gives the house rules anything to do before the first lead."""
    return prepare_to_play_alone(table) if table.facts.alone else start_play(table)
