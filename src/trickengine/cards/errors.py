"""The errors that the lowest layer needs. The engine adds the rest."""

import reprlib

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60
_SHORT.maxlevel = 2
# Spaces and joiners that names in many scripts need, though Python calls them unprintable.
_HARMLESS = "\u00a0\u200c\u200d\u202f\u3000"


class TrickEngineError(ValueError):
    """The base of every error that trickengine raises for bad input."""


class NotationError(TrickEngineError):
    """Something was given as a card or an action, and is none."""

    code = "bad_notation"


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
