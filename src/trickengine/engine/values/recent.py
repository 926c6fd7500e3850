"""Immutable values that were built lately, to be used again.

Samples of one view have the same events, and so do many hands. An attrs value is slow to build
and to compare, but tuples of the very same objects compare at once.
"""

from __future__ import annotations

from typing import Any, Final, TypeVar, final

T = TypeVar("T")

MANY: Final = 1021
"""Slots for values that recur from hand to hand."""
FEW: Final = 61
"""For those that recur only among samples. In more slots they would be kept until out of cache."""


@final
class _Entry:
    __slots__ = ("first", "number", "second", "value")

    def __init__(self, number: int, first: object, second: object, value: object) -> None:
        self.number: Final = number
        self.first: Final = first
        self.second: Final = second
        self.value: Final = value


@final
class Recent:
    """Values under a key of a number and two objects, which count by identity.

    Each is kept until another needs its slot. Threads may share it, as a slot is replaced whole.
    """

    def __init__(self, slots: int = MANY) -> None:
        self._entries: Final = [_Entry(0, None, None, None)] * slots

    def get(self, number: int, first: object, second: object) -> Any:
        """The value that is kept, or ``None``."""
        entry = self._entries[self._slot(number, first, second)]
        is_kept = entry.number == number and entry.first is first and entry.second is second
        return entry.value if is_kept else None

    def keep(self, number: int, first: object, second: object, value: T) -> T:
        """Keep a value, and return it."""
        self._entries[self._slot(number, first, second)] = _Entry(number, first, second, value)
        return value

    def _slot(self, number: int, first: object, second: object) -> int:
        return (number + id(first) + 2 * id(second)) % len(self._entries)
