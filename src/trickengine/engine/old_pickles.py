"""Loading the pickles of releases 1.0 and 1.1, which name our modules and fields as they were.

Later pickles are made by ``game.pickles``, and name neither.
"""

import sys
from typing import Any, TypeVar

import attrs

from trickengine.engine import values
from trickengine.engine.game.rules import Rules
from trickengine.engine.knowledge import view
from trickengine.engine.match import state
from trickengine.engine.match.start import Start
from trickengine.engine.values import actions, events, facts, hand_result, pile, trick

T = TypeVar("T", bound=type)


def with_defaults(cls: T) -> T:
    """Let an attrs class load a pickle that lacks some of the fields that have defaults."""
    attrs_class: Any = cls
    set_state = attrs_class.__setstate__

    def set_state_with_defaults(self: object, state: object) -> None:
        set_state(_defaulted(self), state)

    attrs_class.__setstate__ = set_state_with_defaults
    return cls


def _defaulted(value: Any) -> Any:
    for field in attrs.fields(type(value)):
        if field.default is not attrs.NOTHING and not hasattr(field.default, "factory"):
            object.__setattr__(value, field.name, field.default)
    return value


def _restore(rules: Rules, seed: str, dealer: int, scores: Any, hands: int, *rest: Any) -> Any:
    """A step is its text in 1.0, and has its seat too in 1.1, which also adds what was carried."""
    steps, carried = rest[0], rest[1] if rest[1:] else None
    game = state.first_state(Start(rules, seed, dealer, scores, hands, carried))
    for step in steps:
        game = game.apply(step) if isinstance(step, str) else state.redo(game, *step)
    return game


def _new_rules(cls: type[Rules], /, *arguments: Any, **options: Any) -> Any:
    """attrs gives each game a ``__setstate__`` of its own, so the defaults come before that."""
    rules = _checked_new(cls, *arguments, **options)
    return rules if options else _defaulted(rules)


def _init_facts_class(cls: Any, /, **options: Any) -> None:
    """A game's facts gain fields with its options, and old results lack them."""
    super(facts.Facts, cls).__init_subclass__(**options)
    if "__setstate__" in vars(cls):
        with_defaults(cls)


facts.Facts.__init_subclass__ = classmethod(_init_facts_class)  # type: ignore[method-assign,assignment]
_checked_new: Any = Rules.__new__
Rules.__new__ = staticmethod(_new_rules)  # type: ignore[method-assign,assignment]
for _grown in (events.Acted, events.Dealt, hand_result.HandResult, trick.Trick, view.View):
    with_defaults(_grown)

vars(state)["restore"] = _restore
for _class in (facts.Facts, hand_result.HandResult, pile.Pile, trick.Trick):
    vars(values)[_class.__name__] = _class
for _module in (actions, events, state, view):
    sys.modules[f"trickengine.engine.{_module.__name__.rpartition('.')[2]}"] = _module
