"""Taking checked values out of JSON objects."""

from typing import Any, TypeVar

from trickengine.engine.errors import RecordError, quote
from trickengine.records.transcript.model import SEATS

T = TypeVar("T")

_WORDS = {
    bool: "true or false",
    dict: "an object",
    int: "a whole number",
    list: "a list",
    str: "a string",
}
_OLD_SPELLINGS = {
    "playerCards": "player_cards",
    "callAnnotations": "calls_annotations",
    "playAnnotations": "tricks_annotations",
}


def checked(value: object, kind: type[T], what: str) -> T:
    """The value, if it is of exactly this JSON type."""
    if not isinstance(value, kind) or type(value) is not kind:
        raise RecordError(f"{what} must be {_WORDS[kind]}, not {quote(value)}.")
    return value


class Fields:
    """A JSON object that knows which of its keys are still unread. ``null`` counts as absent."""

    def __init__(self, data: object, what: str) -> None:
        given: dict[str, Any] = checked(data, dict, what)
        self.what = what
        self.unread = {key: value for key, value in given.items() if value is not None}

    def optional(self, key: str, kind: type[T]) -> T | None:
        """The value of a key, in the present spelling or that of version 1.0."""
        key = key if key in self.unread else _OLD_SPELLINGS.get(key, key)
        return checked(self.unread.pop(key), kind, f"'{key}'") if key in self.unread else None

    def required(self, key: str, kind: type[T]) -> T:
        """The value of a key that must be there."""
        value = self.optional(key, kind)
        if value is None:
            raise RecordError(f"{self.what} lacks its '{key}'.")
        return value

    def each(self, key: str, kind: type[T]) -> list[T]:
        """The items of a list that may be absent."""
        return [checked(item, kind, f"Each of '{key}'") for item in self.optional(key, list) or ()]

    def seat(self, key: str, *others: int) -> int | None:
        """A seat, or one of these other numbers."""
        seat = self.optional(key, int)
        if seat is not None and seat not in (*range(SEATS), *others):
            raise RecordError(f"'{key}' must be a seat from 0 to {SEATS - 1}, not {quote(seat)}.")
        return seat

    def finish(self, warnings: list[str], *ignored: str) -> None:
        """Warn of a key that nobody asked for, as it may be a misspelling."""
        for key in [key for key in self.unread if key not in ignored][:1]:
            warnings.append(f"{self.what} has an unknown key, {quote(key)}, which is ignored.")
