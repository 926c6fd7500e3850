"""What a journal and a store check before they write: whether a request still stands."""

from typing import Any, SupportsIndex

from trickengine.engine.errors import IllegalActionError, TrickEngineError, quote
from trickengine.engine.match.state import State
from trickengine.engine.values.numbers import whole_number

ANY: Any = ...
"""The default of a check that is not asked for."""


def check_step(state: State, step: SupportsIndex, *, seat: SupportsIndex | None = ANY) -> None:
    """Refuse a request that was made at ``step``, with the code ``stale_step``, if it is stale.

    It is stale once anything has happened, except choices that other seats made at the same time
    as ``seat`` was choosing. So a repeated request is always stale.
    """
    check_fresh(state, seat, "step", given=step, now=state.step, oldest=0)


def check_fresh(
    state: State, seat: object, unit: str, *, given: object, now: int, oldest: int
) -> None:
    """``check_step`` for any count that has risen by one with each action since ``oldest``."""
    then = whole_number(given)
    if then is None or not oldest <= then <= now or not _chose_alongside(state, seat, now - then):
        sentence = f"The game is at {unit} {now}, not {quote(given)}."
        raise IllegalActionError("stale_step", sentence, {unit: now, "given": then})


def _chose_alongside(state: State, seat: object, count: int) -> bool:
    """Whether the last actions were all by others, and left this seat with the same choice."""
    number = whole_number(seat)
    for _ in range(count):
        if number is None or number not in state.waiting_for:
            return False
        before, last = state.previous, state.last_action
        assert before is not None and last is not None
        actor, action = last
        # What was said out of turn is news, which a seat may want to act on.
        if actor is None or actor == number or action in before.out_of_turn(actor):
            return False
        if _choice(before, number) != _choice(state, number):
            return False
        state = before
    return True


def _choice(state: State, seat: int) -> object:
    return state.phase, state.view(seat).legal_actions()


def checked_count(state: State, count: object) -> int:
    """A number of actions that can be undone."""
    number = whole_number(count)
    if not state.step:
        raise TrickEngineError("There is nothing to undo.")
    if number is None or not 1 <= number <= state.step:
        raise TrickEngineError(f"count must be 1 to {state.step}, not {quote(count)}.")
    return number
