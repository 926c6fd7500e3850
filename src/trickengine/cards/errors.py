"""The errors that the lowest layer needs. The engine adds the rest."""

import reprlib
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxlevel = 2
# Spaces and joiners that names in many scripts need, though Python calls them unprintable.
_HARMLESS = "\u00a0\u200c\u200d\u202f\u3000"


class TrickEngineError(ValueError):
    """The base of every error that trickengine raises for bad input.

    ``details`` holds what the sentence of a refusal says, as data.
    """

    details: Mapping[str, object] = MappingProxyType({})

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data: ``code``, ``message`` and ``details``.

        An error with no code of its own has ``bad_input``.
        """
        code = getattr(self, "code", None) or "bad_input"
        return {"code": code, "message": str(self), "details": _plain(self.details)}


def _plain(value: Any) -> Any:
    """A detail as JSON data. Cards, suits and the like are their notation."""
    if value is None or type(value) in (bool, int, float):
        return value
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return str(value)


class NotationError(TrickEngineError):
    """Something was given as a card or an action, and is none.

    Where it was meant for an action, ``details`` has the start of its ``text``.
    """

    code = "bad_notation"


def listed(things: Iterable[object], conjunction: str = "and") -> str:
    """Things as a sentence lists them: ``9C, TC or JC``."""
    *others, last = map(str, things)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def quote(value: object) -> str:
    """Show bad input in a message: short, on one line, with control characters escaped."""
    try:
        text = _SHORT.repr(value)
    except ValueError:  # An integer with more digits than Python will print.
        return f"a huge {type(value).__name__}"
    return printable(text[:80])


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control characters, newlines included, are spelt out."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _HARMLESS else ascii(c)[1:-1] for c in text)
