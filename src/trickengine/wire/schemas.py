"""The JSON Schema of a game, derived from its types."""

import enum
import inspect
import typing
from collections.abc import Iterable, Mapping
from types import NoneType
from typing import Any, Literal, TypeVar

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Facts, HandResult, Option, Rules
from trickengine.engine.errors import NotationError, OptionError
from trickengine.engine.game.declared_words import declared_words
from trickengine.engine.game.registry import check_game_class, registered_name
from trickengine.engine.game.view_json import OMITTED, Derived, view_fields
from trickengine.engine.values.codes import CommonCode, CommonOutcome, CommonPhase
from trickengine.engine.values.json_data import converter, kinds_of, tag_of
from trickengine.engine.values.notation import vocabulary

Schema = dict[str, Any]

_SENT = ("View", "Event", "Action", "Options", "Result", "Error")
_SCALARS = {NoneType: "null", bool: "boolean", int: "integer", float: "number", str: "string"}
_OTHER_CODES = (NotationError.code, OptionError.code, "bad_input")


def schema(game: type[Rules]) -> dict[str, Any]:
    """A JSON Schema, of draft 2020-12, for all that ``to_dict`` gives in a game.

    Its ``$defs`` include ``View``, ``Event``, ``Action``, ``Options``, ``Result`` and ``Error``.

    >>> from trickengine import game_names, get_game
    >>> schema(get_game(game_names()[0]))["$defs"]["Error"]["required"]
    ['code', 'message', 'details']
    """
    check_game_class(game, needed=True)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{game.__name__}Wire",
        "anyOf": [_ref(name) for name in _SENT],
        "$defs": _Definitions(game).by_name,
    }


class _Definitions:
    """A definition for each class that a game's JSON can hold."""

    def __init__(self, game: type[Rules]) -> None:
        self._words = vocabulary(game)
        self._events = vocabulary(game).event
        self._names: dict[Any, str] = {}
        phases, outcomes, codes = declared_words(game)
        options = {option.name: _option(option) for option in game.options()}
        # A game's classes must not take these names, so they are all there from the start.
        self.by_name: dict[str, Schema] = {
            **{name: {} for name in _SENT},
            "Options": {"type": "object", "properties": options, "additionalProperties": False},
            "Rules": _object(options),
            "Phase": _words(phases, *typing.get_args(CommonPhase)),
            "Outcome": _words(outcomes, *typing.get_args(CommonOutcome)),
            "ErrorCode": _words(codes, *typing.get_args(CommonCode), *_OTHER_CODES),
        }
        self._names[HandResult] = "Result"
        details = {"type": "object", "additionalProperties": True}
        self.by_name.update(
            View=self._view(game),
            Event=self._union(self._events),
            Action=self._union(self._words.action),
            Result=_object(
                {**self._fields(HandResult), "outcome": _ref("Outcome")}, ["between_hands"]
            ),
            Error=_object(
                {"code": _ref("ErrorCode"), "message": self._of(str), "details": details}
            ),
        )

    def _view(self, game: type[Rules]) -> Schema:
        fields = {name: self._of(kind) for name, kind in view_fields(game).items()}
        del fields["others_to_act"]
        own = {"game": {"const": registered_name(game)}, "rules": _ref("Rules")}
        return _object({**own, **fields, "phase": _ref("Phase"), **self._fields(Derived)}, OMITTED)

    def _of(self, kind: Any) -> Schema:
        """The schema of an annotation. One that JSON has no form for allows anything."""
        origin, arguments = typing.get_origin(kind) or kind, typing.get_args(kind)
        if isinstance(kind, TypeVar):
            own = {Action: self._words.action, Facts: self._words.facts}
            return self._of(own.get(kind.__bound__, Any))  # type: ignore[arg-type]
        if kind in (self._words.action, self._events):
            return _ref("Event" if kind == self._events else "Action")
        if len(kinds_of(kind)) > 1:
            return self._union(kind)
        if origin is Literal:
            return {"enum": converter.unstructure(arguments)}
        if kind in _SCALARS:
            return {"type": _SCALARS[kind]}
        if kind is CardSet:
            return {"type": "array", "items": self._of(Card)}
        if origin is list or (origin is tuple and arguments[1:] in ((), (...,))):
            return {"type": "array", "items": self._of(arguments[0] if arguments else Any)}
        if origin is tuple:
            items = {"anyOf": [self._of(each) for each in dict.fromkeys(arguments)]}
            size = len(arguments)
            return {"type": "array", "items": items, "minItems": size, "maxItems": size}
        if origin in (dict, Mapping) and arguments:
            return {"type": "object", "additionalProperties": self._of(arguments[1])}
        if kind is Card or isinstance(kind, enum.EnumMeta) or attrs.has(origin):
            return self._class(origin)
        return {}

    def _union(self, union: Any) -> Schema:
        return {"anyOf": [self._of(kind) for kind in kinds_of(union)]}

    def _class(self, cls: Any) -> Schema:
        if cls not in self._names:
            name = cls.__name__
            while name in self.by_name:
                name += "_"
            self._names[cls] = name
            self.by_name[name] = {}
            self.by_name[name] = self._definition(cls)
        return _ref(self._names[cls])

    def _definition(self, cls: Any) -> Schema:
        if not attrs.has(cls):
            pack = self._words.pack()
            values = pack.cards if cls is Card else tuple(pack.members_of(cls))
            return {"enum": converter.unstructure(values)}
        fields: dict[str, Schema] = {"type": {"const": tag_of(cls)}} if tag_of(cls) else {}
        if issubclass(cls, Action):
            fields["text"] = self._of(str)
        omitted = [field.alias for field in attrs.fields(cls) if field.metadata.get("omit_none")]
        summary = inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0]
        about = {"description": " ".join(summary.replace("``", "`").split())} if summary else {}
        return {**about, **_object({**fields, **self._fields(cls)}, omitted)}

    def _fields(self, cls: Any) -> dict[str, Schema]:
        try:
            hints = typing.get_type_hints(cls)
        except NameError:
            hints = {}
        return {f.alias: self._of(hints.get(f.name, f.type or Any)) for f in attrs.fields(cls)}


def _words(own: tuple[str, ...], *common: str) -> Schema:
    return {"enum": sorted({*common, *own})} if own else {"type": "string"}


def _option(option: Option) -> Schema:
    if not option.description:
        # A plain attrs field, which may hold anything.
        return {}
    if option.choices:
        values = (*option.choices, *[None] * (option.optional and None not in option.choices))
        allowed: Schema = {"enum": converter.unstructure(values)}
        if option.type is bool and not option.optional:
            allowed = {"type": "boolean"}
    else:
        limits = {"minimum": option.minimum, "maximum": option.maximum}
        allowed = {name: limit for name, limit in limits.items() if limit is not None}
        allowed["type"] = ["integer", "null"] if option.optional else "integer"
    default = converter.unstructure(option.default)
    return {"description": option.description, **allowed, "default": default}


def _object(properties: dict[str, Any], optional: Iterable[str | None] = ()) -> Schema:
    required = [name for name in properties if name not in optional]
    return {"type": "object", "properties": properties, "required": required}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
