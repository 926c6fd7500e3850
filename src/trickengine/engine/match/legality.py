"""Whether an action may be applied, and whose it is."""

from __future__ import annotations

from typing import Any

from trickengine.engine.errors import IllegalActionError, quote
from trickengine.engine.hand.deals import is_well_formed
from trickengine.engine.hand.phase import THE_TABLE, Phase, each_seats_phase, is_jump_bid, refuse
from trickengine.engine.match.match import Match
from trickengine.engine.values.actions import Action, Deal, End
from trickengine.engine.values.numbers import whole_number
from trickengine.engine.values.refusals import Refusal


def check_not_over(match: Match) -> None:
    """Refuse anything once the game is over."""
    if match.is_over:
        raise Refusal("game_over", "The game is over.").error()


def phase_of_seat(match: Match, phase: Phase, seat: object) -> Phase:
    """The phase in which a seat acts. Refuses a seat that the game is not waiting for."""
    check_not_over(match)
    number = whole_number(seat)
    phases = each_seats_phase(phase)
    for own in phases:
        if own.turn == number:
            return own
    raise not_your_turn(seat, tuple([own.turn for own in phases]))


def not_your_turn(seat: object, due: tuple[int, ...]) -> IllegalActionError:
    """The refusal of a seat that is not among those ``due`` to act."""
    number = whole_number(seat)
    given = quote(seat) if number is None and seat is not None else None
    if seat is None:
        sentence = "A spectator cannot act."
    elif not due:
        sentence = "It is the table's turn, between hands."
    elif given is not None:
        sentence = "A seat is an integer, not {seat}."
    elif len(due) == 1:
        sentence = "It is seat {waiting_for}'s turn, not yours."
    else:
        sentence = "The game is waiting for seat {waiting_for}, not for you."
    return Refusal("not_your_turn", sentence, seat=given or number, waiting_for=due).error()


def checked_action(match: Match, phase: Phase, given: object) -> Action:
    """The action as the phase lists it, or a valid deal or ``end``; else raise its refusal."""
    offered = match.offered
    if offered is not None and given is offered and phase.turn == THE_TABLE:
        return offered
    legal: tuple[Action, ...] = phase.legal
    if not isinstance(given, str):
        for listed in legal:
            if listed is given:
                return listed
        for listed in legal:
            if type(listed) is type(given) and _has_same_fields(listed, given):
                return listed
    if isinstance(given, Deal) and is_well_formed(given, match.start.setting.cards.origin):
        action: Action = given
    else:
        # An object that was built elsewhere is taken at its word, whatever its fields hold.
        setting = match.start.setting
        text = setting.words.spell(given)
        action = setting.words.read(text, setting.players, setting.pack)
        for listed in legal:
            if listed is action:
                return listed
        for listed in legal:
            if listed == action:
                setting.words.remember(text, listed)
                return listed
    check_not_over(match)
    if phase.turn != THE_TABLE:
        own = each_seats_phase(phase)[0]
        if is_jump_bid(own, action):
            return action
        raise refuse(own, action)
    if isinstance(action, Deal):
        match.check(action)
    elif not isinstance(action, End):
        sentence = "The cards must be dealt first."
        raise Refusal("wrong_phase", sentence, verb=action.verb, verbs=(Deal.verb,)).error()
    elif not match.start.rules.is_open_ended:
        sentence = "This game is played to its own end."
        raise Refusal("cannot_end", sentence, reason="has_its_own_end").error()
    elif not may_end(match):
        sentence = "A game cannot end before its first deal."
        raise Refusal("cannot_end", sentence, reason="not_begun").error()
    return action


def _has_same_fields(listed: Any, given: object) -> bool:
    """By identity, as ``1 == True``. It spares a bot's own ``Pass()`` the way through its text."""
    fields: tuple[Any, ...] = listed.__attrs_attrs__
    return all(getattr(listed, field.name) is getattr(given, field.name) for field in fields)


def may_end(match: Match) -> bool:
    """Whether the table may ``end`` the game between hands."""
    return (match.deals > 0 or match.hands_scored > 0) and bool(match.start.rules.is_open_ended)
