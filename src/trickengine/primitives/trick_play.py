"""The phase of trick play: a position in the kernel, with one card to play."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Final, final

import attrs

from trickengine._native import mypyc_attr
from trickengine.cards.card import NO_GROUP, Card
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import card_at, copies_in, distinct, removed, unlabelled
from trickengine.cards.rows import BITS, DIGIT, cards_of, row_of
from trickengine.cards.suits import Suit
from trickengine.engine.errors import IllegalActionError, listed
from trickengine.engine.hand.card_moves import HANDS
from trickengine.engine.hand.finished_tricks import FinishedTrick
from trickengine.engine.hand.phase import NOBODY, Phase, TrickPhase
from trickengine.engine.hand.table import Table
from trickengine.engine.values.actions import Action, Discard, Play
from trickengine.engine.values.caching import builder_of
from trickengine.engine.values.events import Event, ShowedVoid
from trickengine.engine.values.recent import FEW, Recent
from trickengine.engine.values.refusals import Refusal
from trickengine.engine.values.trick import Trick
from trickengine.primitives.duties import (
    Duty,
    FaceDown,
    breach,
    card_not_held,
    meet,
    narrow,
    proven_missing,
)
from trickengine.primitives.kernel import Kernel, face_down_cards, group_of, is_played_out

if TYPE_CHECKING:
    from mypy_extensions import i64

_VOIDS: Final = Recent(FEW)
_showed_void: Final = builder_of(ShowedVoid)


@final
@mypyc_attr(free_list_len=1)
class TrickPlay(TrickPhase):
    """The next of ``seats`` is to add a card to the ``row``, at its ``place``."""

    __slots__ = ("_current", "_hand", "finished", "held", "kernel", "led", "row", "seats")
    name: ClassVar[str] = "playing"

    def __init__(
        self,
        kernel: Kernel,
        held: int,
        finished: tuple[FinishedTrick, ...],
        seats: tuple[int, ...],
        row: int,
        place: i64,
        led: i64,
    ) -> None:
        self.kernel: Final = kernel
        self.held: Final = held
        self.finished: Final = finished
        self.seats: Final = seats
        self.row: Final = row
        self.place = place
        self.led: Final = led
        self._current: Table | None = None
        seat = seats[place]
        hand = kernel.hands[seat] & held
        self._hand: Final = hand
        if kernel.has_plain_leads if led == NO_GROUP else kernel.has_plain_follows:
            legal = kernel.actions.plays.of(meet(hand, kernel.ranks.members[led], kernel.exempt))
        else:
            legal = self._legal(distinct(hand))
        if kernel.players is not None:
            seat = kernel.players[seat]
        # This is all that Phase.__init__ does, and the call would be a twentieth of a step.
        self.table = kernel.table
        self.turn = seat
        self.legal = legal
        self._memo = None

    def _legal(self, hand: int) -> tuple[Action, ...]:
        kernel = self.kernel
        if kernel.hooks.seat_duties:
            hand = narrow(hand, self.duties(hand), kernel.pack)
        else:
            hand = kernel.playable(hand, self.held, len(self.finished) + 1, self.row, self.led)
        if not (hand & kernel.pack.jokers or kernel.hooks.offer_more):
            return kernel.actions.plays.of(hand)
        jokers = 0 if self.row or self.led != NO_GROUP else hand & kernel.pack.jokers
        legal = kernel.actions.plays.of(hand ^ jokers)
        # They are the last cards of a pack.
        while jokers:
            bit = jokers & -jokers
            jokers ^= bit
            legal += self._leads_of(bit)
        if kernel.hooks.plays_face_down:
            legal = self._with_face_down(legal)
        return legal + self._other_actions() if kernel.hooks.other_actions else legal

    def _leads_of(self, bit: int) -> tuple[Action, ...]:
        """The ways to lead a card that has no suit printed on it."""
        kernel = self.kernel
        card, plain = card_at(bit, kernel.pack), kernel.actions.plays.of(bit)
        if kernel.group_led(card) != NO_GROUP:
            return plain
        leads = kernel.actions.joker_leads[bit]
        if kernel.hooks.suits_to_name:
            suits = kernel.rules.suits_to_name(self.current_table(), self.owner(), card)
            return tuple([lead for lead in leads if lead.suit in suits]) or plain
        return leads

    def face_down(self) -> FaceDown | None:
        """What the game offers the seat to play face down."""
        if not self.kernel.hooks.plays_face_down or len(self.seats) == 1:
            return None
        return self.kernel.rules.plays_face_down(self.current_table(), self.owner())

    def _with_face_down(self, plays: tuple[Action, ...]) -> tuple[Action, ...]:
        offer = self.face_down()
        cards = face_down_cards(self.current_table(), self.owner(), offer)
        discards = self.kernel.actions.discards.of(cards)
        return discards if offer is not None and offer.must and discards else plays + discards

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards of the trick under way."""
        return cards_of(self.row, self.kernel.pack)

    def owner(self) -> int:
        return self.seats[self.place]

    def finished_tricks(self) -> tuple[FinishedTrick, ...]:
        return self.finished

    def latest_plays(self) -> list[tuple[int, Action]]:
        seats, row, players = self.seats, self.row, self.kernel.players
        if not row:
            seats, row = self.finished[-1].seats, self.finished[-1].row
        plays: list[tuple[int, Action]] = []
        while row:
            seat, play = seats[len(plays)], self.kernel.actions.plays.of(1 << (row & DIGIT) - 1)[0]
            plays.append((seat if players is None else players[seat], play))
            row >>= BITS
        return plays

    def current_table(self) -> Table:
        table = self._current
        if table is None:
            table = self._current = self._table_with(self.held, self.row, self.led)
        return table

    def current_trick(self) -> Trick:
        table = self._current
        trick = None if table is None else table.trick
        if trick is None:
            trick = self.kernel.trick(len(self.finished) + 1, self.seats, self.row, self.led)
        return trick

    def held_by(self, seat: int) -> int:
        return unlabelled(self.kernel.hands[seat] & self.held)

    def _table_with(self, held: int, row: int, led: int) -> Table:
        trick = self.kernel.trick(len(self.finished) + 1, self.seats, row, led)
        return self.kernel.table_at(held, self.finished, trick)

    def on_table(self, table: Table) -> TrickPlay:
        kernel = self.kernel.on_table(table)
        return TrickPlay(
            kernel, kernel.all_cards, self.finished, self.seats, self.row, self.place, self.led
        )

    def claimed_for(self, taker: int) -> TrickPlay:
        if taker == self.kernel.taker:
            return self
        kernel = self.kernel.claimed_for(taker)
        return TrickPlay(
            kernel, self.held, self.finished, self.seats, self.row, self.place, self.led
        )

    def counts_only_tricks(self) -> bool:
        return self.kernel.hooks.counts_tricks and self.kernel.has_one_goal_a_side()

    def duties(self, among: int = -1) -> tuple[Duty, ...]:
        """What binds the card that is due. Cards that are not ``among`` a mask may be left out."""
        kernel, number = self.kernel, len(self.finished) + 1
        if kernel.hooks.seat_duties:
            duties = kernel.rules.seat_duties(self.current_table(), self.owner())
            return kernel.spelt_out(duties, number, self.row, self.led, among)
        return kernel.duties(self.held, number, self.row, self.led)

    def _other_actions(self) -> tuple[Action, ...]:
        rules, table, seat = self.kernel.rules, self.current_table(), self.owner()
        offered = rules.other_actions(table, seat)
        return tuple([each for each in offered if rules.forbids(table, seat, each) is None])

    def after(self, action: Any) -> Phase:
        kernel, seats, place = self.kernel, self.seats, self.place
        if kernel.hooks.offer_more and not isinstance(action, Play):
            return self._after_other(action)
        card: Card = action.card
        index = card.index
        bit = 1 << index
        held = self.held ^ (bit if self._hand & bit else copies_in(self._hand, bit))
        # With ``place`` in the sum, the row too would be a machine word, which holds 7 cards.
        shift: int = BITS * place
        row = self.row | index + 1 << shift
        led = self.led
        if led == NO_GROUP:
            led = kernel.group_led(card)
            if led == NO_GROUP and action.suit is not None:
                led = kernel.pack.group_of(action.suit)
        if kernel.watches_cards and self._calls_a_hook(card):
            following = self._after_card(self._table_with(held, row, led), seats[place], card)
            if not isinstance(following, Table):
                return following
            kernel = kernel.on_table(following)
            held = kernel.all_cards
        if place + 1 < len(seats):
            return TrickPlay(kernel, held, self.finished, seats, row, place + 1, led)
        return _after_trick(kernel, held, self.finished, seats, row, led)

    def _after_other(self, action: Action) -> Phase:
        table, seat = self.current_table(), self.owner()
        if isinstance(action, Discard):
            offer = self.face_down()
            if offer is not None and action.card in offer.cards:
                return self._after_face_down(action.card, offer)
        following = self.kernel.rules.after_action(table, seat, action)
        return self.on_table(following) if isinstance(following, Table) else following

    def _after_face_down(self, card: Card, offer: FaceDown) -> Phase:
        """The seat leaves the trick, which the others finish as if it sat out."""
        table, seat = self.current_table(), self.owner()
        trick = table.trick
        assert trick is not None
        suit = trick.suit or (None if trick.cards else offer.suit)
        trick = attrs.evolve(trick, suit=suit, face_down=(*trick.face_down, seat))
        lookers = (*self.kernel.lookers, seat) if offer.winner_looks else self.kernel.lookers
        table = table.with_face_down(seat, card, trick, offer.among)
        return play_from(self.kernel.on_table(table, lookers), trick.leader)

    def _calls_a_hook(self, card: Card) -> bool:
        kernel = self.kernel
        hooks, watched = kernel.hooks, kernel.watched
        if hooks.after_card or (hooks.after_opening_lead and not (self.row or self.finished)):
            return True
        return watched is not None and card == watched

    def _after_card(self, table: Table, seat: int, card: Card) -> Table | Phase:
        rules = self.kernel.rules
        if not (self.finished or self.row):
            table = rules.after_opening_lead(table)
        if card == self.kernel.watched:
            table = rules.card_appeared(table, seat)
        return rules.after_card(table, seat)

    def refusal(self, action: Action) -> IllegalActionError | None:
        table, seat = self.current_table(), self.owner()
        if not isinstance(action, Play):
            refusal = self.kernel.rules.forbids(table, seat, action)
            if refusal is None and isinstance(action, Discard) and self.face_down() is not None:
                return card_not_held(table.hand(seat) | table.aside(seat), action.card)
            return None if refusal is None else refusal.error()
        if not any(isinstance(each, Play) for each in self.legal):
            sentence = "You must play face down, with 'discard'."
            return Refusal("wrong_phase", sentence).error()
        card, hand = action.card, table.hand(seat)
        if card not in hand and seat != self.turn:
            sentence = "The card must come from seat {seat}, which does not hold {cards}."
            return Refusal("card_not_held", sentence, seat=seat, cards=CardSet(card)).error()
        error = card_not_held(hand, card) or breach(card, distinct(mask_of(hand)), self.duties())
        if error is not None:
            return error
        named = [each.suit for each in self.legal if isinstance(each, Play) and each.card == card]
        suits = [suit for suit in named if suit is not None]
        if suits and action.suit is not None:
            sentence = f"{card} may call only for {listed([s.plural for s in suits], 'or')}."
            details = {"card": card, "allowed": tuple(suits)}
            return IllegalActionError("cannot_name_suit", sentence, details)
        if suits:
            example = f"play {card} {Suit.HEARTS if Suit.HEARTS in suits else suits[0]}"
            sentence = f"Whoever leads the {card.name} names a suit, as in '{example}'."
            return IllegalActionError("must_name_suit", sentence)
        sentence = "You cannot name a suit here: write 'play {card}'."
        return Refusal("cannot_name_suit", sentence, card=card).error()

    def proof_of(self, action: Any) -> Event | None:
        card: Card = action.card
        kernel = self.kernel
        if self.led == NO_GROUP:
            if kernel.has_plain_leads:
                return None
        elif kernel.has_plain_follows and card.bit & kernel.ranks.members[self.led]:
            return None
        duties = self.duties()
        if not proven_missing(card, -1, duties):
            return None
        unplayed = removed(kernel.whole_pack(), kernel.played(self.held))
        missing = proven_missing(card, distinct(unplayed), duties)
        if not missing:
            return None
        hand, pack = HANDS[self.owner()], kernel.pack
        void: Event | None = _VOIDS.get(missing, hand, pack)
        if void is None:
            void = _showed_void(self.owner(), from_mask(missing, pack))
            _VOIDS.keep(missing, hand, pack, void)
        return void


def play_from(kernel: Kernel, leader: int) -> Phase:
    """The play on the kernel's table: of the trick under way there, or else of a new one."""
    table = kernel.table
    trick, seats = table.trick, kernel.orders[leader]
    held, finished = kernel.all_cards, table.finished_tricks
    if trick is None or not (trick.cards or trick.face_down):
        return _lead(kernel, held, finished, seats)
    if trick.leader != leader:
        raise ValueError(f"Seat {leader} cannot lead, as seat {trick.leader}'s trick is under way.")
    seats = tuple([seat for seat in seats if seat not in trick.face_down])
    row, led = row_of(trick.cards), group_of(trick, kernel.ranks)
    if len(trick.cards) < len(seats):
        return TrickPlay(kernel, held, finished, seats, row, len(trick.cards), led)
    return _after_trick(kernel, held, finished, seats, row, led)


def any_end(phase: TrickPlay) -> Table:
    """A table on which all the tricks have been played, as ``worth`` is used to seeing."""
    end: Phase = phase
    while isinstance(end, TrickPlay):
        end = end.after(end.legal[0])
    return end.table


def _after_trick(
    kernel: Kernel,
    held: int,
    finished: tuple[FinishedTrick, ...],
    seats: tuple[int, ...],
    row: int,
    led: int,
) -> Phase:
    number, taker = len(finished) + 1, kernel.taker
    winner = seats[kernel.winner(number, row, led)] if taker == NOBODY else taker
    trick = FinishedTrick(kernel, number, seats, row, kernel.pack, led, winner, taker != NOBODY)
    finished = finished + (trick,)  # noqa: RUF005
    if kernel.down is not None:
        table = kernel.table_at(held, finished, None)
        for seat in kernel.down.face_down:
            table = table.with_face_down_won(seat, winner, seat in kernel.lookers)
        kernel = kernel.on_table(table, ())
        held = kernel.all_cards
    if kernel.hooks.after_trick:
        table = kernel.table_at(held, finished, None)
        following = kernel.rules.after_trick(table, winner)
        if not isinstance(following, Table):
            return following
        if following is not table:
            kernel = kernel.on_table(following)
            held = kernel.all_cards
    return _lead(kernel, held, finished, kernel.orders[winner])


def _lead(
    kernel: Kernel, held: int, finished: tuple[FinishedTrick, ...], seats: tuple[int, ...]
) -> Phase:
    if not kernel.shortest & held:
        table = kernel.table_at(held, finished, None)
        if not kernel.hooks.plays_face_down or is_played_out(kernel.rules, table):
            return kernel.rules.finish(table)
    return TrickPlay(kernel, held, finished, seats, 0, 0, NO_GROUP)
