"""Playing a game out."""

import sys
from collections.abc import Sequence
from typing import Any, TypeVar

from trickengine.engine import Bot, End, State, View
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.values.numbers import whole_number

AnyState = TypeVar("AnyState", bound=State)
_MOST_LOSING_HANDS = 1_000
_MOST_THROWN_IN = 1000


def play_out(
    state: AnyState, bots: Bot[Any] | Sequence[Bot[Any]], *, hands: int | None = None
) -> AnyState:
    """Let bots finish a game: one bot for all the seats, or a sequence with one for each.

    A game with no end of its own is ended after one round of deals, that is, once as many more
    hands have been scored as there are seats. With ``hands``, play stops as soon as that many
    more have been scored, and the game is not ended.

    Before each move, a bot that may act out of turn is asked, and returns ``None`` to keep quiet.

    A bot's error, or the refusal of its move, is raised with a note that names the bot, the seat
    and the seed. Raises ``TrickEngineError`` if the bots throw in 1000 deals in a row, or if every
    seat has lost points over 1000 hands of a game that only a score can end.
    """
    given: object = state
    if not isinstance(given, State):
        raise TrickEngineError(f"play_out takes a state, from new_game(), not {quote(given)}.")
    seated = _one_a_seat(bots, state.rules.players)
    last: AnyState
    if hands is not None:
        last = _play(state, seated, at_least_one("hands", hands))
    elif state.rules.is_open_ended and not state.is_over:
        last = _play(state, seated, len(seated)).apply(End())
    else:
        last = _play(state, seated, None)
    return last


def at_least_one(name: str, value: object) -> int:
    """An argument that counts something."""
    number = whole_number(value)
    if number is None or number < 1:
        raise TrickEngineError(f"{name} must be a whole number from 1, not {quote(value)}.")
    return number


def bot_name(bot: object) -> str:
    """What a bot calls itself, or else the name of its function or class."""
    return str(getattr(bot, "name", getattr(bot, "__name__", type(bot).__name__)))


def notes_on(error: BaseException) -> list[str]:
    """The lines that a traceback shows under an error's message."""
    return list(getattr(error, "__notes__", ()))


def set_notes(error: BaseException, notes: list[str]) -> None:
    """Unlike ``add_note``, this works on Python 3.10, and on an error that is frozen."""
    vars(error)["__notes__"] = notes


def _next_move(state: Any, bots: list[Bot[Any]]) -> Any:
    """The move of the first bot that speaks out of turn, or else of the one whose turn it is."""
    for view in state.views_out_of_turn():
        if (following := _move(state, bots[view.seat], view)) is not state:
            return following
    return _move(state, bots[state.turn], state.view(state.turn))


def _move(state: Any, bot: Bot[Any], view: View) -> Any:
    try:
        action = bot(view)
    except Exception as error:
        _name_the_bot(error, state, view.seat, bot, "failed")
        raise
    if action is None and view.seat not in view.waiting_for:
        return state
    try:
        return state.apply(action, seat=view.seat)
    except Exception as error:
        _name_the_bot(error, state, view.seat, bot, f"chose {quote(action)}")
        raise


def _name_the_bot(error: Exception, state: State, seat: object, bot: Bot[Any], deed: str) -> None:
    # Not in the message, which may be shown to a player: the seed gives away every card.
    note = (
        f"The bot {quote(bot_name(bot))} in seat {seat} {deed} "
        f"at step {state.step} of the game with seed {state.seed!r}."
    )
    set_notes(error, [*notes_on(error), note])


def _one_a_seat(bots: Any, players: int) -> list[Bot[Any]]:
    seated = list(bots) if isinstance(bots, (list, tuple)) else [bots] * players
    if len(seated) != players:
        raise TrickEngineError(f"There are {players} seats, but {len(seated)} bots.")
    for bot in seated:
        if not callable(bot):
            raise TrickEngineError(f"{quote(bot)} is not a bot, such as bots.basic().")
    return seated


def _play(state: Any, bots: list[Bot[Any]], hands: int | None) -> Any:
    last_hand = None if hands is None else state.hands_scored + hands
    start, thrown_in = state, 0
    while not state.is_over and state.hands_scored != last_hand:
        scored = state.hands_scored
        if state.turn is None:
            state = state.deal()
        while state.turn is not None:
            state = _next_move(state, bots)
        thrown_in = thrown_in + 1 if state.hands_scored == scored else 0
        if thrown_in == _MOST_THROWN_IN:
            raise TrickEngineError(
                f"The bots threw in {thrown_in} deals in a row, so this game may never end."
            )
        if hands is None and _is_sinking(start, state):
            raise TrickEngineError(
                f"Every seat has lost points over {_MOST_LOSING_HANDS:,} hands, so this game may "
                "never end. Use better bots, or limit the hands."
            )
    return state


def _is_sinking(start: State, state: State) -> bool:
    """Whether a long game, with no limit on its hands, has only moved away from its target."""
    return (
        state.hands_scored - start.hands_scored == _MOST_LOSING_HANDS
        and max(state.scores) < min(start.scores)
        and not state.rules.is_over(state.scores, sys.maxsize)
    )
