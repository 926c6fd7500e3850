"""Values as plain JSON data and back, through cattrs."""

import functools
import operator
import typing
from collections.abc import Callable
from types import NoneType
from typing import Any, Literal

import attrs
import cattrs
from cattrs.gen import make_dict_unstructure_fn_from_attrs, override
from cattrs.strategies import configure_tagged_union

from trickengine.cards import Card, CardSet, Rank, Suit
from trickengine.engine.values.action_fields import members
from trickengine.engine.values.actions import Action
from trickengine.engine.values.events import Event
from trickengine.engine.values.rulings import RULINGS, Ruling

converter = cattrs.Converter(detailed_validation=False)


def to_dict(value: object) -> dict[str, Any]:
    """An attrs value, with the tag that says which action or event it is."""
    data: dict[str, Any] = converter.unstructure(value)
    return data


def tag_of(kind: Any) -> str:
    """The ``type`` in the JSON of a kind of action or event. Other kinds have an empty one."""
    cls = typing.get_origin(kind) or kind
    if isinstance(cls, type) and issubclass(cls, Action):
        return getattr(cls, "verb", "")
    return getattr(cls, "kind", "") if isinstance(cls, type) and issubclass(cls, Event) else ""


def kinds_of(kind: Any) -> tuple[Any, ...]:
    """The types that an annotation allows."""
    return RULINGS if kind is Ruling else members(kind)


def _writer(cls: Any) -> Callable[[Any], dict[str, Any]]:
    # A field is written by the class of its value, so that no annotation has to be resolved.
    overrides: dict[str, Any] = {
        field.name: override(
            rename=field.alias,
            omit=False,
            omit_if_default=field.metadata.get("omit_none", False),
            unstruct_hook=converter.unstructure,
        )
        for field in attrs.fields(cls)
    }
    fields = make_dict_unstructure_fn_from_attrs(attrs.fields(cls), cls, converter, **overrides)
    tag = tag_of(cls)
    if issubclass(cls, Action):
        return lambda action: {"type": tag, "text": str(action), **fields(action)}
    return (lambda event: {"type": tag, **fields(event)}) if tag else fields


def _is_tagged_union(kind: Any) -> bool:
    return len(kinds_of(kind)) > 1 and any(tag_of(member) for member in kinds_of(kind))


def _union_reader(union: Any) -> Callable[[Any, Any], Any]:
    kinds = [kind for kind in kinds_of(union) if kind is not NoneType]
    # The tags are set up on a converter of their own, as threads share the other.
    tagged = cattrs.BaseConverter()
    tagged.register_structure_hook_factory(
        kinds.__contains__, lambda kind: converter.get_structure_hook(kind)
    )
    tagged.register_structure_hook(_Unknown, _unknown)
    known = functools.reduce(operator.or_, kinds, _Unknown)
    configure_tagged_union(known, tagged, tag_of, tag_name="type", default=_Unknown)
    read = tagged.get_structure_hook(known)
    is_optional = NoneType in kinds_of(union)
    return lambda data, _: None if data is None and is_optional else read(data, known)


class _Unknown:
    """Where a union sends a tag that none of its members has."""


def _unknown(data: Any, _: Any) -> Any:
    raise ValueError(f"unknown type {data['type']}")


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}, found {type(value).__name__}")
    return value


def _is_literal(kind: object) -> bool:
    origin: object = typing.get_origin(kind)
    return origin is Literal


def _one_of(value: object, literal: Any) -> object:
    if value not in typing.get_args(literal):
        raise ValueError(f"expected one of {typing.get_args(literal)}")
    return value


converter.register_unstructure_hook_factory(attrs.has, _writer)
converter.register_unstructure_hook_func(
    lambda kind: kind in (tuple, CardSet), lambda values: list(map(converter.unstructure, values))
)
converter.register_structure_hook_func(_is_literal, _one_of)
converter.register_structure_hook_factory(_is_tagged_union, _union_reader)
converter.register_structure_hook(CardSet, lambda cards, _: CardSet() + cards)
for _kind in (Card, Suit, Rank):
    converter.register_unstructure_hook(_kind, lambda value: str(value))
    converter.register_structure_hook(_kind, lambda value, kind: kind(value))
for _kind in (int, bool, str):  # type: ignore[assignment]
    converter.register_structure_hook(_kind, _exactly)
