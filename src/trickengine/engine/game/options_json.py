"""A game's rules from the JSON of their options, as a log, a view or a client gives them."""

import contextlib
import functools
import json
from collections.abc import Mapping
from typing import Any, TypeVar

import attrs
import cattrs

from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.rules import Rules
from trickengine.engine.values.json_data import converter, from_data

R = TypeVar("R", bound=Rules)


def rules_with(game: type[R], options: Mapping[str, Any]) -> R:
    """A game under these options. Those left out have their defaults."""
    values = tuple(options.values())
    build: Any = _remembered
    try:
        hash(values)
    except TypeError:
        build = _build
    rules: R = build(game, tuple(options), *values)
    return rules


def _build(game: type[Rules], names: tuple[str, ...], *values: object) -> Rules:
    options = dict(zip(names, values, strict=True))
    for option in game.options():
        field = getattr(attrs.fields(game), option.name)
        if field.alias in options:
            options[field.alias] = _value(options[field.alias], field, option.choices)
    try:
        return game(**options)
    except TrickEngineError:
        raise
    except (TypeError, ValueError) as error:
        # A plugin's own validators need not raise our errors.
        raise TrickEngineError(f"Bad options: {quote(str(error))}.") from None


def _value(data: object, field: "attrs.Attribute[Any]", choices: tuple[Any, ...]) -> object:
    """The value of an option that JSON has no type for, such as a suit or a tuple."""
    for choice in choices:
        with contextlib.suppress(TypeError, ValueError):
            written = json.loads(json.dumps(converter.unstructure(choice)))
            if type(written) is type(data) and written == data:
                return choice
    # A declared option checks itself. A plain attrs field has only its type.
    if field.validator is not None and field.metadata:
        return data
    try:
        return from_data(data, field.type or Any, f"a value for {field.alias}")
    except cattrs.StructureHandlerNotFoundError:
        return data


# Checking options costs more than replaying a hand. Typed, or true would pass for 1.
_remembered = functools.lru_cache(maxsize=64, typed=True)(_build)
