"""The options of a game: declared once, checked on construction, and listed for apps."""

import builtins
import contextlib
from collections.abc import Sequence
from typing import Any, TypeVar

import attrs

from trickengine.engine.errors import OptionError, listed, quote
from trickengine.engine.values.caching import per_class

T = TypeVar("T")
_KEY = "trickengine.option"
# Numbers stay exact in a log reader whose numbers are floats.
_LARGEST = 10**9 - 1
_SWITCHED = {"on": True, "yes": True, "1": True, "off": False, "no": False, "0": False, "": False}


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
    _is_declared: bool = attrs.field(default=True, alias="_is_declared", eq=False, repr=False)

    @property
    def type(self) -> builtins.type:
        """The class of the values other than ``None``, or ``object`` if they are of several."""
        kinds = {type(choice) for choice in self.choices if choice is not None} or {int}
        return kinds.pop() if len(kinds) == 1 else object

    def parse(self, text: str) -> Any:
        """The value that a form or a command line gives as text. Raises ``OptionError``.

        Case does not matter. A switch also reads ``on``, ``yes``, ``1`` and their opposites. An
        empty text is ``None`` where that is allowed, and turns a switch off.

        >>> Option("target", 10, "The score to reach", minimum=1).parse(" 11 ")
        11
        """
        value = self._read(text.strip()) if isinstance(text, str) else text
        if self._is_declared:
            _check(self, value)
        return value

    def _read(self, text: str) -> object:
        words = {str(value).lower(): value for value in (None, *self.choices)}
        words.update({str(choice): choice for choice in self.choices})
        if self.optional:
            words.setdefault("", None)
        if self.type is bool:
            words = {**_SWITCHED, **words}
        for word in (text, text.lower()):
            if word in words:
                return words[word]
        with contextlib.suppress(ValueError):
            return int(text)
        return text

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
        raise OptionError(
            f"{spec.name} must be {spec.allowed}, of at most nine digits.", options=[spec.name]
        )
    else:
        allowed = (
            type(value) is int
            and (spec.minimum is None or value >= spec.minimum)
            and (spec.maximum is None or value <= spec.maximum)
        )
    if not allowed:
        raise OptionError(
            f"{spec.name} must be {spec.allowed}, not {quote(value)}.", options=[spec.name]
        )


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
        else Option(field.name, field.default, "", (field.default,), _is_declared=False)
        for field in attrs.fields(game)
        if field.init
    )


_UNCLAIMED_FIELD = type(attrs.field())


@per_class
def option_names(game: Any) -> tuple[str, ...]:
    """The keywords that make a game's rules. Raises ``TypeError`` if attrs has missed one."""
    for cls in game.__mro__:
        for name, value in vars(cls).items():
            if isinstance(value, _UNCLAIMED_FIELD):
                raise TypeError(
                    f"{cls.__name__} has the option {name}, "
                    "so it needs the decorator @attrs.frozen(kw_only=True)."
                )
    return tuple(field.alias for field in attrs.fields(game) if field.init)
