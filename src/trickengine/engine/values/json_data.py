"""Values as plain JSON data and back, through the library's one cattrs converter.

Reading is strict. Nothing is coerced: a value has the type of its field, or is refused by name.
"""

import typing
from collections.abc import Callable, Mapping
from types import NoneType
from typing import Any, Literal

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn_from_attrs, override

from trickengine.cards import Card, CardSet, Rank, Suit
from trickengine.cards.card import STANDARD, Pack
from trickengine.engine.errors import TrickEngineError, listed, quote
from trickengine.engine.values.action_fields import PACK_IN_USE, members, read_printed
from trickengine.engine.values.actions import Action
from trickengine.engine.values.events import Event
from trickengine.engine.values.rulings import RULINGS, Ruling

converter = cattrs.Converter()

_Reader = Callable[[Any, Any], Any]
_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "a string"}


def to_dict(value: object) -> dict[str, Any]:
    """An attrs value, with the tag that says which action or event it is."""
    data: dict[str, Any] = converter.unstructure(value)
    return data


def from_data(
    data: object,
    kind: Any,
    what: str,
    *,
    pack: Pack = STANDARD,
    closed: bool = False,
    error: type[TrickEngineError] = TrickEngineError,
) -> Any:
    """The value of an annotation ``kind``. Else ``error`` tells where the data is not ``what``.

    The keys of an attrs class are its aliases. Other keys are ignored, except that a ``closed``
    class refuses them at its top level. A validator's own ``TrickEngineError`` passes unchanged.
    Cards, suits and ranks are read by ``pack``.
    """
    before = PACK_IN_USE.set(pack)
    try:
        if closed and (unknown := _object(data).keys() - _keys(kind).values()):
            raise _BadValueError(f"has an unknown key, {quote(min(unknown, key=str))}")
        return _read(data, kind)
    except _BadValueError as misfit:
        subject = f"'{misfit.path.removeprefix('.')}'" if misfit.path else "it"
        raise error(f"This is not {what}: {subject} {misfit}.") from None
    finally:
        PACK_IN_USE.reset(before)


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


class _BadValueError(ValueError):
    """What is wrong with the value at ``path``, as the rest of a sentence about it."""

    path = ""

    def within(self, place: str) -> "_BadValueError":
        """This error, as seen from the list or the object that holds the value."""
        self.path = place + self.path
        return self


class _WrongValueError(_BadValueError):
    def __init__(self, wanted: str, found: object) -> None:
        self.wanted, self.found = wanted, found

    def __str__(self) -> str:
        return f"must be {self.wanted}, not {quote(self.found)}"


def _read(data: object, kind: Any) -> Any:
    try:
        return converter.structure(data, kind)
    except Exception as error:
        raise _first_fault(error, kind) from None


def _first_fault(error: Exception, kind: Any) -> Exception:
    """The first of the errors that cattrs gathered, with the path to it."""
    if isinstance(error, (cattrs.ClassValidationError, cattrs.IterableValidationError)):
        placed, others = error.group_exceptions()
        if not placed:
            return _first_fault(others[0], Any)
        inner, note = placed[0]
        # The path takes the place of cattrs's note, which would else be found again further out.
        del vars(inner)["__notes__"]
        if isinstance(note, cattrs.IterableValidationNote):
            place = f"[{quote(note.index)}]"
        else:
            key = _keys(error.cl).get(note.name, note.name)
            if isinstance(inner, KeyError):
                return _BadValueError(f"lacks its {quote(key)}")
            place = f".{key}"
        fault = _first_fault(inner, note.type)
        return fault.within(place) if isinstance(fault, _BadValueError) else fault
    if isinstance(error, _WrongValueError) and not error.path and NoneType in members(kind):
        error.wanted += " or null"
    if isinstance(error, (_BadValueError, TrickEngineError)):
        return error
    # An enum, or a plugin's own validator, need not raise our errors.
    if isinstance(error, (TypeError, ValueError, LookupError, AttributeError)):
        return _BadValueError(f"is refused with {quote(str(error))}")
    return error


def _keys(kind: Any) -> dict[str, str]:
    """The key in JSON of each field of a class."""
    cls = typing.get_origin(kind) or kind
    return {field.name: field.alias for field in attrs.fields(cls)} if attrs.has(cls) else {}


def _object(data: object) -> Mapping[str, Any]:
    if not isinstance(data, (dict, Mapping)):
        raise _WrongValueError("an object", data)
    return data


def _scalar(value: object, kind: type) -> object:
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise _WrongValueError(_WORDS[kind], value)
    return value


def _is_literal(kind: object) -> bool:
    origin: object = typing.get_origin(kind)
    return origin is Literal


def _one_of(value: object, literal: Any) -> object:
    if value not in (choices := typing.get_args(literal)):
        raise _WrongValueError(listed(map(repr, choices), "or"), value)
    return value


def _is_sequence(kind: Any) -> bool:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    return (origin, len(arguments)) == (list, 1) or (origin, arguments[1:]) == (tuple, (...,))


def _sequence(data: object, kind: Any) -> Any:
    """cattrs would take a string for a list, and gather an error for each of a million items."""
    if not isinstance(data, (list, tuple)):
        raise _WrongValueError("a list", data)
    item_kind, items = kind.__args__[0], []
    try:
        for item in data:
            items.append(_read(item, item_kind))
    except _BadValueError as misfit:
        raise misfit.within(f"[{len(items)}]") from None
    return kind.__origin__(items)


def _class_reader(kind: Any) -> _Reader:
    read = make_dict_structure_fn(kind, converter, _cattrs_use_alias=True)
    return lambda data, _: read(_object(data), kind)


def _is_tagged_union(kind: Any) -> bool:
    return len(kinds_of(kind)) > 1 and any(tag_of(member) for member in kinds_of(kind))


def _union_reader(union: Any) -> _Reader:
    by_tag = {tag_of(kind): kind for kind in kinds_of(union) if kind is not NoneType}

    def read(data: Any, _: Any) -> Any:
        if data is None and NoneType in kinds_of(union):
            return None
        if "type" not in _object(data):
            raise _BadValueError("lacks its 'type'")
        if not isinstance(tag := data["type"], str) or tag not in by_tag:
            raise _BadValueError(f"has an unknown type, {quote(tag)}")
        return converter.structure(data, by_tag[tag])

    return read


converter.register_unstructure_hook_factory(attrs.has, _writer)
converter.register_unstructure_hook_func(
    lambda kind: kind in (tuple, CardSet), lambda values: list(map(converter.unstructure, values))
)
converter.register_structure_hook_factory(attrs.has, _class_reader)
converter.register_structure_hook_factory(_is_tagged_union, _union_reader)
converter.register_structure_hook_func(_is_sequence, _sequence)
converter.register_structure_hook_func(
    lambda kind: kind == dict[str, Any], lambda data, _: dict(_object(data))
)
converter.register_structure_hook_func(_is_literal, _one_of)
converter.register_structure_hook(
    CardSet, lambda cards, _: CardSet(None, 0, PACK_IN_USE.get()) + cards
)
for _kind in (Card, Suit, Rank):
    converter.register_unstructure_hook(_kind, lambda value: str(value))
    converter.register_structure_hook(_kind, lambda value, kind: read_printed(kind, value))
for _scalar_kind in _WORDS:
    converter.register_structure_hook(_scalar_kind, _scalar)
