"""Values as plain JSON data and back, through cattrs."""

import typing
from collections.abc import Callable
from typing import Any, Literal

import attrs
import cattrs

from trickengine.cards import Card, CardSet, Rank, Suit
from trickengine.engine.values.actions import Action
from trickengine.engine.values.events import Event
from trickengine.engine.values.notation import members
from trickengine.engine.values.rulings import RULINGS, Ruling

converter = cattrs.Converter(detailed_validation=False)


def to_dict(value: object) -> dict[str, Any]:
    """An attrs value, with the tag that says which action or event it is."""
    data: dict[str, Any] = {}
    if isinstance(value, Action):
        data.update(type=value.verb, text=str(value))
    elif isinstance(value, Event):
        data.update(type=value.kind)
    for field in attrs.fields(type(value)):  # type: ignore[arg-type,unused-ignore]
        item = getattr(value, field.name)
        if item is not None or not field.metadata.get("omit_none"):
            data[field.alias] = converter.unstructure(item)
    return data


def as_list(values: Any) -> list[Any]:
    """A tuple or a set of cards."""
    return [converter.unstructure(value) for value in values]


def _tag(kind: Any) -> str | None:
    cls = typing.get_origin(kind) or kind
    if isinstance(cls, type) and issubclass(cls, Action):
        return cls.verb
    return cls.kind if isinstance(cls, type) and issubclass(cls, Event) else None


def _kinds(union: Any) -> tuple[Any, ...]:
    return RULINGS if union is Ruling else members(union)


def _is_tagged_union(kind: Any) -> bool:
    return len(_kinds(kind)) > 1 and any(_tag(member) for member in _kinds(kind))


def _union_reader(union: Any) -> Callable[[Any, Any], Any]:
    by_tag = {_tag(member): member for member in _kinds(union)}

    def read(data: Any, _: Any) -> Any:
        if data is None and None in by_tag:
            return None
        if data["type"] is None or data["type"] not in by_tag:
            raise ValueError(f"unknown type {data['type']}")
        return converter.structure(data, by_tag[data["type"]])

    return read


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


converter.register_unstructure_hook_func(attrs.has, to_dict)
converter.register_unstructure_hook_func(lambda kind: kind in (tuple, CardSet), as_list)
converter.register_structure_hook_func(_is_literal, _one_of)
converter.register_structure_hook_factory(_is_tagged_union, _union_reader)
converter.register_structure_hook(CardSet, lambda cards, _: CardSet() + cards)
for _kind in (Card, Suit, Rank):
    converter.register_unstructure_hook(_kind, lambda value: str(value))
    converter.register_structure_hook(_kind, lambda value, kind: kind(value))
for _kind in (int, bool, str):  # type: ignore[assignment]
    converter.register_structure_hook(_kind, _exactly)
