"""What a law is given, and how it says that it is broken."""

from __future__ import annotations

from random import Random

import attrs

from trickengine.engine import State
from trickengine.testing.generators.twins import Revealed


class Breach(Exception):
    """Raised by a law, with a sentence on what it found."""


@attrs.frozen
class Trial:
    """One state to check. A ``thorough`` trial leaves out no seat and no action."""

    state: State
    rng: Random
    thorough: bool
    revealed: Revealed | None

    def viewers(self) -> list[int | None]:
        """The seats whose views to check; ``None`` is a spectator."""
        everybody: list[int | None] = [*range(self.state.rules.players), None]
        if self.thorough:
            return everybody
        return list(dict.fromkeys([self.state.turn, self.rng.choice(everybody)]))


def difference(first: object, second: object) -> str | None:
    """Where two values first differ, as the end of a sentence, or ``None``."""
    kind = type(first)
    if attrs.has(kind) and kind is type(second):
        # Field by field, so that one left out of ``==`` hides nothing.
        for field in attrs.fields(kind):
            found = difference(getattr(first, field.name), getattr(second, field.name))
            if found is not None:
                return f".{field.alias}{found}"
        return None
    if isinstance(first, tuple) and isinstance(second, tuple):
        for index, (one, other) in enumerate(zip(first, second, strict=False)):
            found = None if one is other else difference(one, other)
            if found is not None:
                return f"[{index}]{found}"
        shared = min(len(first), len(second))
        if len(first) != len(second):
            return f"[{shared}:] is {first[shared:]!r} and then {second[shared:]!r}"
    elif first != second:
        return f" is {first!r} and then {second!r}"
    return None
