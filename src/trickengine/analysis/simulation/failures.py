"""An error in a simulated game, on its way from a worker to the caller."""

import pickle
from typing import Any

from trickengine.bots.playing import notes_on, set_notes
from trickengine.engine.errors import TrickEngineError


class GameFailedError(Exception):
    """Carries an error and its notes past generators, executors and pickling.

    On its own, a ``StopIteration`` would pass for the end of the games, and an error that cannot
    be unpickled would break a process pool.
    """

    def __init__(self, error: Exception, notes: list[str]) -> None:
        super().__init__(error, notes)
        self.error, self.notes = error, notes

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            pickle.loads(pickle.dumps(self.error))
        except Exception:
            return GameFailedError, (TrickEngineError(in_one_line(self.error)), [])
        return GameFailedError, (self.error, self.notes)

    def for_caller(self) -> Exception:
        """The error to raise. It keeps its class, so that the caller can catch it."""
        error = self.error
        # Some errors leave their notes behind when they are pickled.
        set_notes(error, self.notes)
        # A process pool gives the worker's traceback as the cause.
        if self.__cause__ is not error:
            BaseException.__setattr__(error, "__cause__", self.__cause__)
        if isinstance(error, StopIteration):
            stand_in = TrickEngineError(in_one_line(error))
            stand_in.__cause__ = error
            return stand_in
        if isinstance(error, TrickEngineError) and error.args[-1:] == (str(error),):
            error.args = (*error.args[:-1], " ".join([str(error), *self.notes]))
            set_notes(error, [])
        return error


def in_one_line(error: Exception) -> str:
    """An error's class, message and notes."""
    what = f"{type(error).__name__}: {error}".removesuffix(": ").removesuffix(".")
    return " ".join([f"{what}.", *notes_on(error)])
