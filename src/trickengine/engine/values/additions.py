"""What a subclass ``adds`` to a game: kinds of action and event, and more facts."""

import functools
import operator
from typing import Any, get_args, get_origin

import attrs

from trickengine.engine.errors import quote
from trickengine.engine.values.action_fields import members
from trickengine.engine.values.actions import Action
from trickengine.engine.values.events import Event


def with_additions(game: type, action: Any, event: Any, facts: Any) -> tuple[Any, Any, Any]:
    """A game's three types, with all that it and its bases add."""
    actions, events, all_facts = action, event, facts
    for cls in reversed(game.__mro__):
        added = vars(cls).get("adds", ())
        for kind in added if isinstance(added, (tuple, list)) else [added]:
            bases = (
                kind.__mro__ if isinstance(kind, type) and "__attrs_attrs__" in vars(kind) else ()
            )
            if Action in bases:
                actions |= kind
            elif Event in bases:
                events |= kind
            elif all_facts in bases:
                all_facts = kind
            else:
                raise TypeError(
                    f"{cls.__name__}.adds takes frozen attrs classes that derive from Action, "
                    f"Event or {all_facts.__name__}, not {quote(kind)}."
                )
    # Two of the events hold an action and the facts.
    new = {action: actions, facts: all_facts}
    kinds = [_retyped(kind, new) for kind in members(events)]
    return actions, functools.reduce(operator.or_, kinds), all_facts


def _retyped(kind: Any, new: dict[Any, Any]) -> Any:
    arguments = tuple(new.get(each, each) for each in get_args(kind))
    return get_origin(kind)[arguments] if arguments else kind


def replaced(old: Any, facts: Any) -> Any:
    """New facts, with what the old ones add if they are of a subclass."""
    if not isinstance(old, type(facts)) or not attrs.has(type(facts)):
        return facts
    return attrs.evolve(old, **_values(facts, attrs.fields(type(facts))))


def carried_on(base: type, carry: Any, facts: Any) -> Any:
    """What a game carries, if anything, with those added ``facts`` that are marked ``carried``."""
    kind = type(facts)
    kept = _values(facts, [f for f in attrs.fields(kind) if f.metadata.get("carried")])
    if carry is None and not kept:
        return None
    return kind(**({} if carry is None else _values(carry, attrs.fields(base))) | kept)


def _values(facts: Any, fields: Any) -> dict[str, Any]:
    return {field.alias: getattr(facts, field.name) for field in fields if field.init}
