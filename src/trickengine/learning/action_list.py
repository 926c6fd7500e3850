"""Every action that a seat can take in a game, in the order of their ids."""

import enum
import itertools
import math
import typing
from collections.abc import Iterable, Iterator, Sequence
from types import NoneType
from typing import Any, Literal

import attrs

from trickengine.cards import Card
from trickengine.engine import Action, Deal, End, OpenBid, Play, Rules
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.values.action_fields import members
from trickengine.engine.values.notation import vocabulary

_MOST_OF_A_KIND = 100_000
_OPEN_BIDS = 100


def seats_kinds(rules: Rules) -> list[Any]:
    """The kinds of action that are not the table's: ``Play``, and then the others by verb."""
    kinds = [kind for kind in vocabulary(type(rules)).verbs.values() if kind not in (Deal, End)]
    return sorted(kinds, key=lambda kind: (kind is not Play, kind.verb))


def all_actions(rules: Rules) -> tuple[Action, ...]:
    """Those that the game lists, and for each other kind all that its fields' types allow."""
    listed = rules.possible_actions()
    actions: list[Action] = []
    for kind in seats_kinds(rules):
        actions += listed[kind] if kind in listed else _every(kind, rules)
    return tuple(dict.fromkeys(actions))


def _every(kind: Any, rules: Rules) -> Iterable[Action]:
    if kind is Play:
        leads = [
            Play(c, suit) for c in rules.pack if c.suit is None for suit in rules.pack.origin.suits
        ]
        return [*map(Play, rules.pack), *leads]
    if issubclass(kind, OpenBid):
        bids: tuple[Action, ...] = kind.ladder(_count=_OPEN_BIDS)
        return bids
    choices = {}
    for field, hint in typed_fields(kind):
        each = [_values(member, field, rules) for member in members(hint)]
        if None in each:
            raise _not_listed(rules, kind, f"the type of its field {field.name} does not tell them")
        choices[field.alias] = [value for values in each for value in values or ()]
    if math.prod(map(len, choices.values())) > _MOST_OF_A_KIND:
        raise _not_listed(rules, kind, "the types of its fields allow too many")
    return _well_formed(kind, choices)


def _values(hint: Any, field: "attrs.Attribute[Any]", rules: Rules) -> Sequence[object] | None:
    origin: object = typing.get_origin(hint)
    if origin is Literal:
        return typing.get_args(hint)
    if isinstance(hint, enum.EnumMeta):
        return rules.pack.origin.members_of(hint)
    if hint is int:
        return range(rules.players if holds(field) == "seat" else len(rules.pack) + 1)
    if hint is Card:
        return list(dict.fromkeys(rules.pack))
    return (None,) if hint is NoneType else (False, True) if hint is bool else None


def _well_formed(kind: Any, choices: dict[Any, list[object]]) -> Iterator[Action]:
    for values in itertools.product(*choices.values()):
        try:
            yield kind(**dict(zip(choices, values, strict=True)))
        except (TrickEngineError, ValueError):
            continue


def _not_listed(rules: Rules, kind: Any, reason: str) -> TrickEngineError:
    return TrickEngineError(
        f"{type(rules).__name__}.possible_actions() must list every {kind.__name__}, "
        f"because {reason}."
    )


def typed_fields(cls: Any) -> list[tuple["attrs.Attribute[Any]", Any]]:
    """Each field of an attrs class with its type, which stays text if it cannot be looked up."""
    try:
        hints = typing.get_type_hints(cls)
    except NameError:
        hints = {}
    return [(field, hints.get(field.name, field.type)) for field in attrs.fields(cls)]


def is_in_use(field: "attrs.Attribute[Any]", rules: Any) -> bool:
    """Whether a fact matters under these rules. That of an option does not at its default."""
    name = field.metadata.get("option")
    return name is None or getattr(rules, name) != attrs.fields_dict(type(rules))[name].default


def holds(field: "attrs.Attribute[Any]") -> object:
    """What a field's metadata says that it holds. Compiled code cannot read metadata itself."""
    return field.metadata.get("holds")
