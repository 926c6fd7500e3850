"""Actions, events and views as plain JSON data, through cattrs."""

import typing
from collections.abc import Callable, Mapping
from typing import Any, Literal

import attrs
import cattrs

from trickengine.cards import Card, CardSet, Rank, Suit
from trickengine.engine.actions import Action
from trickengine.engine.caching import per_class
from trickengine.engine.errors import TrickEngineError, UnknownGameError, quote
from trickengine.engine.events import Event
from trickengine.engine.notation import members, vocabulary
from trickengine.engine.registry import check_game_class, get_game, registered_name
from trickengine.engine.rules import Rules
from trickengine.engine.values import Sides, Trick
from trickengine.engine.view import View
from trickengine.engine.view_checks import check_view

_converter = cattrs.Converter(detailed_validation=False)


def to_dict(value: object) -> dict[str, Any]:
    """An attrs value, with the tag that says which action or event it is."""
    data: dict[str, Any] = {}
    if isinstance(value, Action):
        data.update(type=value.verb, text=str(value))
    elif isinstance(value, Event):
        data.update(type=value.kind)
    for field in attrs.fields(type(value)):  # type: ignore[arg-type,unused-ignore]
        data[field.alias] = _converter.unstructure(getattr(value, field.name))
    return data


def view_to_dict(view: View) -> dict[str, Any]:
    """A view. ``game`` is ``None`` for rules that no name would load."""
    return {
        "game": registered_name(type(view.rules)),
        **to_dict(view),
        "sorted_hand": _as_list(view.sorted_hand()),
        "tricks_won": _as_list(view.tricks_won),
    }


def view_from_dict(data: Mapping[str, Any], game: type[Rules] | None) -> View:
    """The view that ``view_to_dict`` described."""
    check_game_class(game)
    try:
        name = data["game"]
        if game is None:
            if name is None:
                raise UnknownGameError("This view's game was not registered: give its class.")
            game = get_game(name)
        elif name != registered_name(game):
            raise TrickEngineError(f"This is a view of {quote(name)}, not of {game.__name__}.")
        fields = {
            field: _converter.structure(data[field], kind)
            for field, kind in _view_fields(game).items()
        }
        view: View = View(rules=game(**data["rules"]), **fields)
    except TrickEngineError:
        raise
    except KeyError as error:
        raise TrickEngineError(f"This is not a view: it lacks {quote(error.args[0])}.") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise TrickEngineError(f"This is not a view: {quote(str(error))}.") from None
    check_view(view)
    return view


@per_class
def _view_fields(game: type[Rules]) -> dict[str, Any]:
    words = vocabulary(game)
    names = {"CardSet": CardSet, "Suit": Suit, "Trick": Trick, "Sides": Sides, "R_co": game}
    names.update(A=words.action, E_co=words.event, F_co=words.facts)
    hints = typing.get_type_hints(View, localns=names)
    return {f.name.lstrip("_"): hints[f.name] for f in attrs.fields(View) if f.name != "rules"}


def _tag(kind: Any) -> str | None:
    cls = typing.get_origin(kind) or kind
    if isinstance(cls, type) and issubclass(cls, Action):
        return cls.verb
    return cls.kind if isinstance(cls, type) and issubclass(cls, Event) else None


def _is_tagged_union(kind: Any) -> bool:
    return len(members(kind)) > 1 and any(_tag(member) for member in members(kind))


def _union_reader(union: Any) -> Callable[[Any, Any], Any]:
    by_tag = {_tag(member): member for member in members(union)}

    def read(data: Any, _: Any) -> Any:
        if data is None and None in by_tag:
            return None
        if data["type"] is None or data["type"] not in by_tag:
            raise ValueError(f"unknown type {data['type']}")
        return _converter.structure(data, by_tag[data["type"]])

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


def _as_list(values: Any) -> list[Any]:
    return [_converter.unstructure(value) for value in values]


_converter.register_unstructure_hook_func(attrs.has, to_dict)
_converter.register_unstructure_hook_func(lambda kind: kind in (tuple, CardSet), _as_list)
_converter.register_structure_hook_func(_is_literal, _one_of)
_converter.register_structure_hook_factory(_is_tagged_union, _union_reader)
for _kind in (Card, Suit, Rank):
    _converter.register_unstructure_hook(_kind, lambda value: str(value))
for _kind in (Card, CardSet, Suit, Rank):  # type: ignore[assignment]
    _converter.register_structure_hook(_kind, lambda value, kind: kind(value))
for _kind in (int, bool, str):  # type: ignore[assignment]
    _converter.register_structure_hook(_kind, _exactly)
