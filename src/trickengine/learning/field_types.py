"""The types of a game's values."""

import typing
from typing import Any

import attrs


def typed_fields(cls: Any) -> list[tuple["attrs.Attribute[Any]", Any]]:
    """Each field of an attrs class with its type, which stays text if it cannot be looked up."""
    try:
        hints = typing.get_type_hints(cls)
    except NameError:
        hints = {}
    return [(field, hints.get(field.name, field.type)) for field in attrs.fields(cls)]


def holds(field: "attrs.Attribute[Any]") -> object:
    """What a field's metadata says that it holds. Compiled code cannot read metadata itself."""
    return field.metadata.get("holds")
