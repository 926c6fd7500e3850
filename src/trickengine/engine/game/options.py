"""The options of a game: declared once, checked on construction, and listed for apps."""

from collections.abc import Sequence
from typing import Any, TypeVar

import attrs

from trickengine.engine.errors import OptionError, listed, quote

T = TypeVar("T")
_KEY = "trickengine.option"
# Numbers stay exact in a log reader whose numbers are floats.
_LARGEST = 10**9 - 1


@attrs.frozen
class Option:
    """One option of a game, with all that a settings page needs.

    It takes one of ``choices`` if there are any, and otherwise a whole number from ``minimum``
    to ``maximum``. If it is ``optional`` it also takes ``None``.
    """

    name: str
    default: Any
    description: str
    choices: tuple[Any, ...] = ()
    minimum: int | None = None
    maximum: int | None = None
    optional: bool = False

    @property
    def allowed(self) -> str:
        """The allowed values, in words."""
        words = [repr(choice) for choice in self.choices]
        if not words:
            low = "" if self.minimum is None else f" from {self.minimum}"
            high = "" if self.maximum is None else f" to {self.maximum}"
            words = [f"a whole number{low}{high}"]
        return listed(words + ["None"] * self.optional, "or")


def _check(spec: Option, value: object) -> None:
    if value is None:
        allowed = spec.optional
    elif spec.choices:
        allowed = any(type(value) is type(c) and value == c for c in spec.choices)
    elif type(value) is int and abs(value) > _LARGEST:
        raise OptionError(f"{spec.name} must be {spec.allowed}, of at most nine digits.")
    else:
        allowed = (
            type(value) is int
            and (spec.minimum is None or value >= spec.minimum)
            and (spec.maximum is None or value <= spec.maximum)
        )
    if not allowed:
        raise OptionError(f"{spec.name} must be {spec.allowed}, not {quote(value)}.")


def option(
    default: T,
    description: str,
    *,
    choices: Sequence[object] = (),
    minimum: int | None = None,
    maximum: int | None = None,
    optional: bool = False,
) -> T:
    """Declare an option of a ``Rules`` class: a switch, one of ``choices``, or a whole number."""
    if isinstance(default, bool):
        choices = (False, True)
    spec = Option(
        "", default, description, tuple(choices), minimum, maximum, optional or default is None
    )

    def check(_rules: object, field: "attrs.Attribute[Any]", value: object) -> None:
        _check(attrs.evolve(spec, name=field.name), value)

    return attrs.field(default=default, validator=check, metadata={_KEY: spec})


def options_of(game: type[attrs.AttrsInstance]) -> tuple[Option, ...]:
    """The options of a game. A plain attrs field counts as one whose only choice is its default."""
    return tuple(
        attrs.evolve(field.metadata[_KEY], name=field.name)
        if _KEY in field.metadata
        else Option(field.name, field.default, "", (field.default,))
        for field in attrs.fields(game)
    )
