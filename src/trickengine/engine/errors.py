"""The errors of the engine."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Generic

from typing_extensions import TypeVar

from trickengine.cards.errors import NotationError, TrickEngineError, listed, printable, quote

if TYPE_CHECKING:
    from trickengine.engine.match.state import State

__all__ = [
    "IllegalActionError",
    "NotationError",
    "OptionError",
    "RecordError",
    "TrickEngineError",
    "UnknownGameError",
    "listed",
    "printable",
    "quote",
    "unwritten",
]

Code_co = TypeVar("Code_co", bound=str, covariant=True, default=str)


def unwritten(owner: object, member: str) -> NotImplementedError:
    """The error of a member that a subclass has to write."""
    return NotImplementedError(f"{type(owner).__name__} must define {member}.")


class IllegalActionError(TrickEngineError):
    """An action that the rules forbid at this point.

    ``code`` is a stable name for the rule. ``str(error)`` is a sentence that is safe to show to
    the seat that tried, and ``details`` holds what that sentence says, as data.
    """

    def __init__(
        self, code: str, message: str, details: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.details: dict[str, object] = dict(details or {})

    def __str__(self) -> str:
        return str(self.args[1])


if TYPE_CHECKING:

    class TypedRefusal(IllegalActionError, Generic[Code_co]):
        """What ``why_not`` returns, for type checkers. A generic base would be caught as Any."""

        code: Code_co


class OptionError(TrickEngineError):
    """An option, a combination of options or a start that the game does not allow.

    ``options`` names the options at fault, or the arguments of ``new_game``.
    """

    code = "bad_option"

    def __init__(self, *args: object, options: Iterable[str] = ()) -> None:
        super().__init__(*args)
        self.options = tuple(options)
        self.details = {"options": self.options}


class UnknownGameError(TrickEngineError):
    """A game that is not installed or registered, or whose plugin fails to load."""


class RecordError(TrickEngineError):
    """A file that cannot be replayed.

    ``reason`` is the cause. ``game`` (of a match), ``line``, ``deal`` and ``trick`` count from 1,
    and with ``seat`` give the place as far as it is known. ``state`` is the last good one, if any.
    ``code`` names the rule if the record was readable but breaks one, and is otherwise ``None``.
    """

    def __init__(
        self,
        reason: str,
        *,
        code: str | None = None,
        game: int | None = None,
        line: int | None = None,
        deal: int | None = None,
        trick: int | None = None,
        seat: int | None = None,
        state: State | None = None,
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.code = code
        self.game = game
        self.line = line
        self.deal = deal
        self.trick = trick
        self.seat = seat
        self.state = state

    def __str__(self) -> str:
        parts = ("game", "line", "deal", "trick", "seat")
        place = ", ".join(f"{p} {getattr(self, p)}" for p in parts if getattr(self, p) is not None)
        return f"{place}: {self.reason}" if place else self.reason
