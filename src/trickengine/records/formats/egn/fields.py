"""Taking checked values out of JSON objects."""

from typing import Any, TypeVar

from trickengine.engine.errors import RecordError, quote
from trickengine.records.formats.transcript.model import SEATS

T = TypeVar("T")

# No list within a deal has a use for more than 50 items.
_LONGEST_LIST = 100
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
    "cardExchanges": "card_exchanges",
    "gameId": "matchId",
}


def checked(value: object, kind: type[T], what: str) -> T:
    """The value, if it is of exactly this JSON type. To JSON Schema, 4.0 is a whole number."""
    if kind is int and isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, kind) or type(value) is not kind:
        raise RecordError(f"{what} must be {_WORDS[kind]}, not {quote(value)}.")
    return value


def items(values: object, kind: type[T], what: str) -> list[T]:
    """A short list of values of one JSON type."""
    given = checked(values, list, what)
    if len(given) > _LONGEST_LIST:
        raise RecordError(f"{what} has more items than the limit of {_LONGEST_LIST}.")
    return [checked(value, kind, f"Each of {what[0].lower()}{what[1:]}") for value in given]


class Fields:
    """A JSON object that knows which of its keys are still unread. ``null`` counts as absent."""

    def __init__(self, data: object, what: str) -> None:
        given: dict[str, Any] = checked(data, dict, what)
        self.what = what
        self.unread = {key: value for key, value in given.items() if value is not None}

    def has(self, key: str) -> bool:
        """Whether a key is still unread, in the present spelling or that of version 1.0."""
        return key in self.unread or _OLD_SPELLINGS.get(key) in self.unread

    def optional(self, key: str, kind: type[T]) -> T | None:
        """The value of a key, in either spelling."""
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
        return items(self.optional(key, list) or [], kind, f"'{key}'")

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
