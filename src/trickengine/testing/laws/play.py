"""The laws of actions and states."""

from __future__ import annotations

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import get_origin

import attrs

from trickengine.engine import Action, OpenBid, Phase, Play, Refusal, State
from trickengine.engine.errors import IllegalActionError, TrickEngineError, quote
from trickengine.engine.hand.phase import each_seats_phase, table_of
from trickengine.engine.match.house_rules import narrowed
from trickengine.engine.match.out_of_turn import Interruption
from trickengine.engine.values.action_fields import members
from trickengine.engine.values.actions import END
from trickengine.engine.values.notation import vocabulary
from trickengine.primitives import Choice
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import (
    actions_for,
    after,
    first_state,
    hand_so_far,
    interruptions,
    take,
)
from trickengine.testing.generators.unlisted_actions import some_unlisted
from trickengine.testing.laws.trials import Breach, Trial

# A round number of steps, so that a rule such as 'by fives above 60' is kept.
_JUMP = 600


def states_never_change(trial: Trial) -> None:
    """A state is the same after any action has been applied to it."""
    state = trial.state
    before = _snapshot(state)
    for action in state.legal_actions():
        # An action that fails is the business of another law.
        with contextlib.suppress(Exception):
            state.apply(action)
    _compare(before, _snapshot(state), "Applying actions changed the old state")


def parts_fit(trial: Trial) -> None:
    """What a game hands over has its declared type, which plain Python lets pass for a while."""
    state, phase = trial.state, trial.state.current_phase
    names = [f"Seat {seat}" for seat in range(state.rules.players)]
    parts: list[tuple[str, object, type]] = [
        ("is_over()", state.rules.is_over(state.scores, state.hands_scored), bool),
        (f"{type(state.facts).__name__}.describe()", state.facts.describe(names), str),
        *[(f"{type(a).__name__}.describe()", a.describe(), str) for a in state.legal_actions()],
        *[(f"{type(e).__name__}.describe()", e.describe(names), str) for e in state.events],
    ]
    if isinstance(phase, TrickPlay):
        parts.append((f"The duties of {type(phase.kernel.rules).__name__}", phase.duties(), tuple))
    for name, value, kind in parts:
        if not isinstance(value, kind):
            raise Breach(f"{name} must be a {kind.__name__}, not {quote(value)}.")


def events_are_declared(trial: Trial) -> None:
    """Each event is of a kind that the game names in its type."""
    state = trial.state
    kinds = [get_origin(kind) or kind for kind in members(vocabulary(type(state.rules)).event)]
    for event in state.events:
        if not isinstance(event, tuple(kinds)):
            raise Breach(
                f"{type(event).__name__} is not among the events that Rules[...] or adds names."
            )


def facts_are_declared(trial: Trial) -> None:
    """The facts are of the class that the game names, or else JSON and later phases lose some."""
    state = trial.state
    found, declared = type(state.facts), vocabulary(type(state.rules)).facts
    if isinstance(declared, type) and attrs.has(declared) and found is not declared:
        raise Breach(
            f"The facts are {found.__name__}, but the game declares {declared.__name__}. "
            "A subclass names its own in adds, and changes them with attrs.evolve."
        )


def listed_actions_apply(trial: Trial) -> None:
    """``apply`` and ``why_not`` accept what is listed, and something is until the game is over."""
    state = trial.state
    legal: object = state.legal_actions()
    if not isinstance(legal, tuple):
        raise Breach(f"legal_actions() is a {type(legal).__name__}, not a tuple.")
    if bool(legal) == state.is_over:
        raise Breach(f"The phase is {state.phase!r}, and there are {len(legal)} legal actions.")
    for seat in state.waiting_for:
        if seat not in range(state.rules.players):
            raise Breach(f"It is the turn of seat {seat}, and there is no such seat.")
    _accepted(state, legal)
    for seat in state.waiting_for if len(state.waiting_for) > 1 else ():
        _accepted(state, actions_for(state, seat), seat=seat)


def _accepted(state: State, legal: Sequence[Action], **seat: int | None) -> None:
    for action, count in Counter(legal).items():
        if count > 1:
            raise Breach(f"'{action}' is listed {count} times.")
        try:
            state.apply(action, **seat)
        except Exception as error:
            raise Breach(f"'{action}' is listed, but applying it raises {error!r}.") from error
        if (objection := state.why_not(action, **seat)) is not None:
            raise Breach(f"'{action}' is listed, but why_not says: {objection}")


def listed_actions_are_not_forbidden(trial: Trial) -> None:
    """``forbids`` has nothing against an action that is listed, whenever it is asked."""
    for phase in each_seats_phase(trial.state.current_phase):
        for action in phase.legal:
            if isinstance(phase, Choice):
                rule = phase.forbids(action)
            elif isinstance(phase, TrickPlay) and not isinstance(action, Play):
                rule = phase.refusal(action)
            else:
                continue
            if rule is not None:
                error = rule.error() if isinstance(rule, Refusal) else rule
                raise Breach(f"'{action}' is listed, but forbids says: {error}")


def open_bids_have_no_limit(trial: Trial) -> None:
    """A bid far above those listed is taken like any other, and its hand can be played out."""
    state = trial.state
    listed = [action for action in state.legal_actions() if isinstance(action, OpenBid)]
    for jump in listed[-1].ladder(listed[-1].number + _JUMP * listed[-1].step, 1) if listed else ():
        try:
            list(Player(trial.rng.random()).rest_of_hand(state.apply(jump)))
        except Exception as error:
            raise Breach(f"'{listed[-1]}' is an OpenBid, but '{jump}' raises {error!r}.") from error


def nobody_waits_out_of_turn(trial: Trial) -> None:
    """An action out of turn is taken only from a seat that is offered it, and the turn stays."""
    state, phase = trial.state, trial.state.current_phase
    if state.turn is None or not state.rules.has_actions_out_of_turn:
        return
    if _choices(narrowed(phase.on_table(table_of(phase)))) != _choices(phase):
        raise Breach(f"{type(phase).__name__}.on_table does not give the same decision again.")
    for seat in range(state.rules.players):
        offered = state.out_of_turn(seat)
        _accepted(state, offered, seat=seat)
        for action in listed_out_of_turn(state, seat):
            if action not in offered:
                _refused(state, action, seat=seat)
                continue
            later = state.apply(action, seat=seat)
            if later.waiting_for not in (state.waiting_for, ()):
                raise Breach(
                    f"The game waited for {state.waiting_for}, but after seat {seat}'s '{action}' "
                    f"out of turn it waits for {later.waiting_for}."
                )
            _check_ends(later, seat, action)


def listed_out_of_turn(state: State, seat: int | None) -> list[Action]:
    """What the game lists for a seat out of turn, whether or not it forbids that."""
    if seat is None or not state.rules.has_actions_out_of_turn:
        return []
    return Interruption(state.current_phase, seat).listed


def _choices(phase: Phase) -> list[object]:
    return [(own.name, own.turn, own.legal) for own in each_seats_phase(phase)]


def _check_ends(state: State, seat: int, action: Action) -> None:
    """Bots are asked again after each action, so one that always speaks must run out."""
    for _ in range(MOST_ACTIONS):
        if action not in state.out_of_turn(seat):
            return
        state = state.apply(action, seat=seat)
    raise Breach(f"Seat {seat} can say '{action}' out of turn for ever.")


def unlisted_actions_are_refused(trial: Trial) -> None:
    """Anything else is refused, as is any seat out of turn, with the error of ``why_not``."""
    state = trial.state
    legal = state.legal_actions()
    for action in some_unlisted(state, trial.rng, None if trial.thorough else 4):
        _refused(state, action)
    if END not in legal:
        _refused(state, END)
    for seat in (*range(state.rules.players), None) if legal else ():
        own = actions_for(state, seat) + (() if seat is None else state.out_of_turn(seat))
        for action in [action for action in legal if action not in own][:1]:
            _refused(state, action, seat=seat)


def _refused(state: State, action: Action, **seat: int | None) -> None:
    what = f"'{action}'" + "".join(f" from seat {number}" for number in seat.values())
    try:
        foretold = state.why_not(action, **seat)
        state.apply(action, **seat)
    except TrickEngineError as error:
        if refusal(error) != refusal(foretold):
            raise Breach(f"For {what}, apply raises {error!r}; why_not, {foretold!r}.") from None
        if not str(error) or (isinstance(error, IllegalActionError) and not error.code):
            raise Breach(f"The refusal of {what} lacks a code or a sentence.") from None
    except Exception as error:
        raise Breach(f"Refusing {what} raises {error!r}.") from error
    else:
        raise Breach(f"{what} should be refused, but apply takes it.")


def refusal(error: TrickEngineError | None) -> str:
    """All that an error tells."""
    if error is None:
        return "no error"
    data = error.to_dict()
    return f"{data['code']}: {error} {data['details'] or ''}".rstrip()


def same_seed_same_game(trial: Trial) -> None:
    """The same start and actions give the same game, without the global ``random``."""
    state, generator = trial.state, random.getstate()
    try:
        again = after(first_state(state), state.history)
    except IllegalActionError as error:
        raise Breach(f"Played again, the game refuses one of its own actions: {error}") from None
    if random.getstate() != generator:
        raise Breach("Playing the game uses the global random generator.")
    _compare(_snapshot(state), _snapshot(again), "Played again, the game comes out otherwise")
    if again != state or hash(again) != hash(state):
        raise Breach("Played again, the game is not equal to itself.")
    previous = state.previous
    if previous is not None:
        redone = take(previous, *state.history[-1])
        _compare(_snapshot(state), _snapshot(redone), "The last action, undone and redone, differs")


def hands_end(trial: Trial) -> None:
    """However the seats choose, a hand comes to an end."""
    if len(hand_so_far(trial.state)) > MOST_ACTIONS:
        raise Breach(f"The hand is still going after {MOST_ACTIONS} actions.")
    habits: dict[str, Callable[[Sequence[Action]], Action]] = {
        "its first": lambda legal: legal[0],
        "its last": lambda legal: legal[-1],
        "any": trial.rng.choice,
    }
    for which, choose in habits.items():
        state, taken = trial.state, list[Action]()
        # A dead end or a crash on the way is the business of another law.
        with contextlib.suppress(Exception):
            while state.turn is not None and len(taken) < MOST_ACTIONS:
                # Seats that always bid higher need never stop, but they must be able to.
                legal = state.legal_actions()
                taken.append(choose([a for a in legal if not isinstance(a, OpenBid)] or legal))
                state = state.apply(taken[-1])
        if len(taken) == MOST_ACTIONS:
            raise Breach(
                f"If from here each seat takes {which} legal action, the hand is still going "
                f"after {MOST_ACTIONS} more: ..., {', '.join(map(str, taken[-6:]))}."
            )


def _snapshot(state: State) -> dict[str, object]:
    """The state in values that nothing can change later."""
    table = table_of(state.current_phase)
    return {
        "turn": state.turn,
        "waiting_for": state.waiting_for,
        "phase": state.phase,
        "legal_actions()": tuple(state.legal_actions()),
        "out_of_turn": interruptions(state),
        "hands": [state.hand(seat) for seat in range(table.players)],
        "trump": state.trump,
        "trick": state.trick,
        "scores": state.scores,
        "sides": repr((table.sides, table.partial_sides)),
        "facts": repr(state.facts),
        "carried": repr(state.carried),
        "events": repr(state.events),
    }


def _compare(first: dict[str, object], second: dict[str, object], complaint: str) -> None:
    for name, value in first.items():
        if value != second[name]:
            raise Breach(f"{complaint}: {name} was {value}, and is now {second[name]}.")
