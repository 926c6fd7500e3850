"""Saying where in a game a record goes wrong."""

from collections.abc import Sequence

from trickengine.engine.errors import IllegalActionError, RecordError, TrickEngineError
from trickengine.engine.match.state import State
from trickengine.engine.values.trick import Trick


def placed(
    error: TrickEngineError,
    state: State,
    seat: int | None = None,
    line: int | None = None,
    tricks: Sequence[Trick] | None = None,
) -> RecordError:
    """An error with its place, after the last good ``state``. What a parser knew of that stays.

    ``tricks`` are those up to the fault, if the play went on past that state.
    """
    if not isinstance(error, RecordError):
        code = error.code if isinstance(error, IllegalActionError) else None
        is_a_seat = seat is not None and 0 <= seat < state.rules.players
        error = RecordError(str(error), code=code, line=line, seat=seat if is_a_seat else None)
    if tricks is None:
        tricks = () if state.trick is None else (*state.tricks, state.trick)
    error.trick = error.trick or len(tricks) or None
    error.state = state
    return error
