"""Making trump: two rounds of bidding, and the dealer's pick-up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING, ClassVar, Final

import attrs

from trickengine import CardSet, IllegalActionError, Suit
from trickengine.engine import Action, HandOver, Pass, Refusal
from trickengine.games.euchre.actions import Call, Order, Redeal, Under
from trickengine.games.euchre.bowers import partner_of, suit_offered
from trickengine.games.euchre.events import TrumpMade
from trickengine.games.euchre.facts import EuchreFacts, EuchrePhase, EuchreTable
from trickengine.games.euchre.going_alone import go_alone, prepare_to_play_alone
from trickengine.games.euchre.holdings import LOW_CARDS, POOR_HANDS, natural_trump
from trickengine.games.euchre.play import start_play
from trickengine.primitives import Choice, Discarding, Round, around, card_not_held

if TYPE_CHECKING:
    from trickengine.games.euchre.rules import Euchre

FirstWord = Pass | Order | Under | Redeal

ORDERS: Final[tuple[FirstWord, ...]] = (Pass(), Order(), Order(alone=True))
CALLS: Final[tuple[Pass | Call, ...]] = (
    Pass(),
    *[Call(suit, alone=alone) for suit in Suit for alone in (False, True)],
)
NO_TRUMP_CALLS: Final = (Call(None), Call(None, alone=True))
BIDS: Final = (Pass, Order, Call, Under, Redeal)
NO_PARTNER: Final = Refusal("no_partner", "You have no partner, so you cannot choose to go alone.")


def open_hand(table: EuchreTable) -> EuchrePhase:
    """The top undealt card is turned up, and the dealer's left speaks first."""
    up_card = table.undealt[0]
    table = table.with_facts(EuchreFacts(up_card)).turn_up()
    if up_card.suit is None and table.rules.joker_turned_up == "dealer_names":
        blind_calls = [Call(suit) for suit in Suit]
        return CallingBlind(table.hide_hand(table.dealer), table.dealer, blind_calls)
    return RoundOne(table, around(table, table.dealer))


class RoundOne(Round["Euchre", EuchreFacts, FirstWord]):
    """Each seat may pass, or order the dealer to take the up-card."""

    __slots__ = ()

    def choices(self, table: EuchreTable, seat: int) -> Sequence[FirstWord]:
        rules, choices = table.rules, ORDERS
        if rules.go_under:
            choices += tuple([Under(cards) for cards in combinations(table.hand(seat), 3)])
        return choices if rules.poor_hand == "none" else (*choices, Redeal())

    def forbids(self, action: Action) -> Refusal | IllegalActionError | None:
        if isinstance(action, Pass):
            return None
        table = self.table
        if isinstance(action, Order):
            if action.alone and table.sides is None:
                return NO_PARTNER
            rules = table.rules
            if rules.canadian_loner and self.turn == partner_of(table.dealer) and not action.alone:
                sentence = "The dealer's partner may only pass or order alone (Canadian loner)."
                return Refusal("must_go_alone", sentence)
            if rules.natural_trump:
                return lacks_natural_trump(table, self.turn, suit_offered(table.facts.up_card))
        elif isinstance(action, Under):
            return self.forbids_going_under(action.cards)
        elif isinstance(action, Redeal):
            return self.forbids_redeal()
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

    def forbids_redeal(self) -> Refusal | None:
        poor_hand = self.table.rules.poor_hand
        if poor_hand == "none":
            sentence = "A poor hand is not redealt at this table."
            return Refusal("option_is_off", sentence, option="poor_hand")
        needs, in_words = POOR_HANDS[poor_hand]
        if needs.is_true_of(self.table.hand(self.turn)):
            return None
        return Refusal("not_a_poor_hand", f"A redeal takes a hand with {in_words}.", needs=needs)

    def after(self, action: FirstWord) -> EuchrePhase:
        table = self.table
        if isinstance(action, Pass):
            return self.next_seat(table)
        if isinstance(action, Order):
            trump = suit_offered(table.facts.up_card)
            return dealer_picks_up(bid_for_trump(table, self.turn, trump, action.alone))
        if isinstance(action, Under):
            return RoundOne(go_under(table, self.turn, action.cards), self.seats)
        table = table.state(self.turn, POOR_HANDS[table.rules.poor_hand][0]).show(self.turn)
        return HandOver(table, None, same_dealer=True)

    def close(self, table: EuchreTable) -> EuchrePhase:
        facts = EuchreFacts(
            table.facts.up_card, turned_down=True, went_under=table.facts.went_under
        )
        table = table.with_facts(facts)
        return RoundTwo(table, around(table, table.dealer))


class RoundTwo(Round["Euchre", EuchreFacts, Pass | Call]):
    """Each seat may pass, or call any suit but the one turned down."""

    __slots__ = ()

    def choices(self, table: EuchreTable, seat: int) -> Sequence[Pass | Call]:
        return CALLS + NO_TRUMP_CALLS if table.rules.no_trump else CALLS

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
            if table.rules.natural_trump and action.suit is not None:
                return lacks_natural_trump(table, self.turn, action.suit)
        elif isinstance(action, Order):
            sentence = "The up-card was turned down, so you may only call another suit."
            return Refusal("wrong_phase", sentence)
        return None

    def after(self, action: Pass | Call) -> EuchrePhase:
        if isinstance(action, Call):
            return prepare_play(bid_for_trump(self.table, self.turn, action.suit, action.alone))
        return self.next_seat(self.table)

    def close(self, table: EuchreTable) -> EuchrePhase:
        return HandOver(table, None)


class CallingBlind(Choice["Euchre", EuchreFacts, Call]):
    """The joker is turned up, and the dealer names trump before seeing its hand."""

    __slots__ = ()
    name: ClassVar[str] = "bidding"

    def forbids(self, action: Action) -> Refusal | None:
        if isinstance(action, Call) and action.suit is not None and not action.alone:
            return None
        sentence = "The joker is turned up, so the dealer must call a suit, and not alone."
        return Refusal("dealer_must_call", sentence) if isinstance(action, BIDS) else None

    def on_table(self, table: EuchreTable) -> EuchrePhase:
        return CallingBlind(table, self.turn, self.legal)

    def after(self, action: Call) -> EuchrePhase:
        table = make_trump(self.table, self.turn, action.suit, False)
        return dealer_picks_up(table.look(self.turn))


def lacks_natural_trump(table: EuchreTable, seat: int, trump: Suit) -> Refusal | None:
    """The refusal of a seat that would make trump without a card of that printed suit."""
    needs = natural_trump(table, seat, trump)
    if needs.is_true_of(table.hand(seat)):
        return None
    sentence = (
        "To make {suit} trump you must hold one. "
        "The left bower, the joker and the up-card do not count (natural trump)."
    )
    return Refusal("no_natural_trump", sentence, suit=trump, needs=needs)


def bid_for_trump(table: EuchreTable, seat: int, trump: Suit | None, alone: bool) -> EuchreTable:
    """A seat makes trump. Under ``natural_trump`` that tells all something of its hand."""
    if table.rules.natural_trump and trump is not None:
        table = table.state(seat, natural_trump(table, seat, trump))
    return make_trump(table, seat, trump, alone)


def dealer_picks_up(table: EuchreTable) -> EuchrePhase:
    """The dealer takes the up-card, and discards."""
    return Discarding(table.pick_up(table.dealer), table.dealer, prepare_play)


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
