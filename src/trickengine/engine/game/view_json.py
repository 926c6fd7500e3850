"""Views as plain JSON data, and back with the help of their game's types."""

import typing
from collections.abc import Mapping
from typing import Any

import attrs

from trickengine.cards import Card, CardSet, Suit
from trickengine.engine.errors import TrickEngineError, UnknownGameError, quote
from trickengine.engine.game.options_json import rules_with
from trickengine.engine.game.registry import check_game_class, get_game, registered_name
from trickengine.engine.game.rules import Rules
from trickengine.engine.knowledge.view import View
from trickengine.engine.knowledge.view_checks import check_view
from trickengine.engine.values.caching import per_class
from trickengine.engine.values.json_data import from_data, to_dict
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.prompts import Prompt
from trickengine.engine.values.sides import Sides
from trickengine.engine.values.trick import Trick

OMITTED = [field.name for field in attrs.fields(View) if field.metadata.get("omit_none")]
"""The fields that the JSON leaves out while they are empty."""


@attrs.frozen
class Derived:
    """What a view's JSON spells out for clients that cannot call its methods."""

    sorted_hand: tuple[Card, ...]
    tricks_won: tuple[int, ...]
    shown: tuple[CardSet, ...]
    waiting_for: tuple[int, ...]
    prompt: Prompt | None
    labels: tuple[str, ...]


@attrs.frozen
class _Envelope:
    """The keys of a view's JSON that can be read before its game is known."""

    game: str | None
    rules: dict[str, Any]
    waiting_for: tuple[int, ...] = ()


def view_to_dict(view: View) -> dict[str, Any]:
    """A view. ``game`` is ``None`` for rules that no name would load."""
    labels = tuple(map(view.label, view.legal_actions()))
    derived = Derived(
        view.sorted_hand(), view.tricks_won, view.shown, view.waiting_for, view.prompt, labels
    )
    data = {"game": registered_name(type(view.rules)), **to_dict(view), **to_dict(derived)}
    del data["others_to_act"]
    return {**data, "rules": Rules.to_dict(view.rules)}


def view_from_dict(data: Mapping[str, Any], game: type[Rules] | None) -> View:
    """The view that ``view_to_dict`` described, in this release or an earlier one."""
    check_game_class(game)
    sent: _Envelope = from_data(data, _Envelope, "a view")
    if game is None:
        if sent.game is None:
            raise UnknownGameError("This view's game was not registered: give its class.")
        game = get_game(sent.game)
    elif sent.game != registered_name(game):
        raise TrickEngineError(f"This is a view of {quote(sent.game)}, not of {game.__name__}.")
    derived = [field.alias for field in attrs.fields(game) if not field.init]
    options = {name: value for name, value in sent.rules.items() if name not in derived}
    view = view_with(rules_with(game, options), {**data, "others_to_act": sent.waiting_for[1:]})
    check_view(view)
    waiting = tuple(sent.waiting_for)
    if len(waiting) > 1 and (waiting[0] != view.turn or len(set(waiting)) < len(waiting)):
        raise TrickEngineError("A view's waiting_for must start with its turn, and repeat no seat.")
    return view


def fields_as_data(view: View) -> dict[str, Any]:
    """A view's own fields, but for its rules."""
    data = to_dict(view)
    del data["rules"]
    return data


def view_with(rules: Rules, data: Mapping[str, Any]) -> View:
    """The view that has these rules and fields."""
    empty: dict[str, object] = {name: [] for name in OMITTED}
    kind = _typed_fields(type(rules))
    fields = from_data({"carried": None, **empty, **data}, kind, "a view", pack=rules.pack.origin)
    return View(rules=rules, **attrs.asdict(fields, recurse=False))


@per_class
def _typed_fields(game: type[Rules]) -> type:
    """A class with the fields of a game's views, as the converter needs their exact types."""
    fields = {name: attrs.field(type=kind) for name, kind in view_fields(game).items()}
    return attrs.make_class("ViewFields", fields)


@per_class
def view_fields(game: type[Rules]) -> dict[str, Any]:
    """The type of each field of a game's views, but for the rules."""
    words = vocabulary(game)
    names = {"CardSet": CardSet, "Suit": Suit, "Trick": Trick, "Sides": Sides, "R_co": game}
    names.update(A=words.action, E_co=words.event, F_co=words.facts)
    hints = typing.get_type_hints(View, localns=names)
    return {f.name.lstrip("_"): hints[f.name] for f in attrs.fields(View) if f.name != "rules"}
