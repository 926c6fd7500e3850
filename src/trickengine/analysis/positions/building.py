"""``view_after``: from what a player knows to that player's view."""

import contextlib
from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, TypeVar

import attrs

from trickengine.analysis.positions.moves import Move, checked_seat, read_move
from trickengine.analysis.positions.position import Position, from_each, too_open
from trickengine.analysis.positions.step import Step
from trickengine.cards import Card, CardSet
from trickengine.cards.card import as_card
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.engine import Action, Dealt, Event, Facts, Rules, State, View
from trickengine.engine.errors import IllegalActionError, NotationError, TrickEngineError, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.values.notation import deal_card
from trickengine.engine.values.refusals import Refusal, invalid_deal

R = TypeVar("R", bound=Rules)
A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Facts)

Cards = str | Iterable[Card | str]


def view_after(
    rules: Game[State[R, A, E, F]],
    *actions: A | str | tuple[int, A | str],
    hand: Cards,
    seen: Cards = (),
    seat: int = 0,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    hands_scored: int = 0,
    carried: F | None = None,
) -> View[R, A, E, F]:
    """The view of a seat that is to act, from no more than its player knows.

    ``hand`` is the seat's cards as they were dealt, and ``actions`` is what all the seats have
    done since. ``seen`` is the other cards that it was shown or given, in the order in which that
    happened: an up-card, a pass, a dummy. The last seat deals unless ``dealer`` is given.

    Another seat's hidden action may be only its verb, such as ``discard``, and may be left out
    where that seat could do nothing else. ``(seat, action)`` says who acted.

    A position that cannot be, or that lacks something which the player must have seen, raises
    ``IllegalActionError`` with the cause.
    """
    game: Any = rules
    if not isinstance(game, Rules):
        raise TrickEngineError(f"Give a game's rules, as its class makes them, not {quote(game)}.")
    seat = checked_seat(game, seat)
    moves = [read_move(game, action) for action in actions]
    dealer = game.players - 1 if dealer is None else dealer
    more = {} if carried is None else {"carried": carried}
    start = game.new_game(0, dealer, scores, hands_scored, **more)
    rng = Random(0)
    positions = Step(_before_deal(start, seat, _cards(hand), _cards(seen)), rng).positions()
    for number, move in enumerate(moves, 1):
        try:
            take = partial(_after, move, rng, is_last=number == len(moves))
            positions = from_each(positions, take)
        except IllegalActionError as error:
            by = f" by seat {error.details['actor']}" if "actor" in error.details else ""
            sentence = f"Action {number}, {quote(str(move))}{by}: {error}"
            details = {**error.details, "action_number": number}
            raise IllegalActionError(error.code, sentence, details) from None
    positions = from_each(positions, partial(_past_secrets, None, rng))
    positions = from_each(positions, _checked_at_the_end)
    if any(position.view != positions[0].view for position in positions):
        raise too_open()
    return positions[0].view


def _cards(given: object) -> tuple[Card, ...]:
    if isinstance(given, str | Card):
        given = str(given).replace(",", " ").split()
    if not isinstance(given, Iterable):
        raise NotationError(f"{quote(given)} is not a list of cards.")
    return tuple(map(as_card, given))


def _before_deal(start: State, seat: int, hand: Sequence[Card], seen: Sequence[Card]) -> Position:
    """The position from which the deal is the next step, with the seat's hand already known."""
    rules: Rules = start.rules
    for card in (*hand, *seen):
        if card not in rules.pack:
            raise invalid_deal("not_in_pack", "The pack of this game has no {cards}.", cards=card)
    held = 0
    for card in hand:
        held = deal_card(held, card, mask_of(rules.pack))
    size = rules.hand_size(start.hands_scored)
    if len(hand) != size and (hand or start.deal().view(seat).hand):
        sentence = "You are dealt {hand_size} cards, not {count}. Give your hand as it was dealt."
        raise invalid_deal("hand_size", sentence, hand_size=size, count=len(hand))
    hands = tuple(from_mask(held) if held and s == seat else None for s in range(rules.players))
    view = attrs.evolve(start.view(seat), hand=from_mask(held))
    return Position(seat, view, (start,), (Dealt(start.dealer, size, hands, None),), tuple(seen))


def _after(move: Move, rng: Random, position: Position, *, is_last: bool) -> list[Position]:
    """The positions after a move, and after any hidden actions that were left out before it."""

    def take(start: Position) -> list[Position]:
        actor = _actor(start, move)
        try:
            return Step(start, rng, move, actor).positions(is_last=is_last)
        except IllegalActionError as error:
            error.details["actor"] = actor
            raise

    starts = _past_secrets(move, rng, position)
    return from_each(from_each(starts, partial(_own_turn_for, move, rng)), take)


def _past_secrets(until: Move | None, rng: Random, position: Position) -> list[Position]:
    """Let other seats take their hidden actions, until the player may act or this move is due."""
    waiting = position.view.waiting_for
    if position.seat not in waiting and not (until and _offers(position, until)):
        for seat in waiting:
            if verb := position.secret_verb(seat):
                later = Step(position, rng, Move(verb), seat).positions()
                return from_each(later, partial(_past_secrets, until, rng))
    return [position]


def _own_turn_for(move: Move, rng: Random, position: Position) -> list[Position]:
    """Where the others pass cards first and unseen, a pass that is spelled out is the player's."""
    if move.action is not None and move.seat is None:
        with contextlib.suppress(IllegalActionError):
            later = _past_secrets(None, rng, position)
            if all(each.view.legal_actions() and _offers(each, move) for each in later):
                return later
    return [position]


def _actors(position: Position, move: Move) -> list[int]:
    """The seats that may be meant. Where all act at once, a bare verb is not the player's."""
    waiting = list(position.view.waiting_for)
    if move.seat is not None:
        return [move.seat] if move.seat in waiting else []
    if move.action is None:
        return [seat for seat in waiting if seat != position.seat]
    return [position.seat] if position.seat in waiting else waiting


def _offers(position: Position, move: Move) -> bool:
    seats = _actors(position, move)
    return any(action.verb == move.verb for seat in seats for action in position.legal_for(seat))


def _actor(position: Position, move: Move) -> int:
    """The seat that makes a move."""
    actors = _actors(position, move)
    if position.view.turn is None:
        raise Refusal("wrong_phase", "The hand is already over.").error()
    if move.action is None and (actors or [position.seat])[0] == position.seat:
        raise Refusal("not_allowed", "It is your own turn, so give the action in full.").error()
    if not actors:
        sentence = "It is seat {waiting_for}'s turn, not seat {seat}'s."
        waiting = position.view.waiting_for
        raise Refusal("not_your_turn", sentence, waiting_for=waiting, seat=move.seat).error()
    return actors[0]


def _checked_at_the_end(position: Position) -> list[Position]:
    view = position.view
    if view.turn is None:
        raise Refusal("not_your_turn", "The hand is over, so there is nothing to choose.").error()
    if not view.legal_actions():
        sentence = "It is seat {waiting_for}'s turn, but you are seat {seat}; seat {dealer} dealt."
        raise Refusal(
            "not_your_turn",
            sentence,
            waiting_for=view.waiting_for,
            seat=view.seat,
            dealer=view.dealer,
        ).error()
    if position.to_come:
        left = " ".join(map(str, position.to_come))
        sentence = f"Nothing so far has turned up, shown or given you {left}."
        raise invalid_deal("stray_sight", sentence, cards=CardSet(set(position.to_come)))
    return [position]
