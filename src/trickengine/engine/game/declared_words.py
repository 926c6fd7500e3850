"""The phases, outcomes and error codes that a game declares as its own."""

from __future__ import annotations

import typing
from typing import Any, NamedTuple

from trickengine.engine.values.action_fields import members
from trickengine.engine.values.facts import Facts
from trickengine.engine.values.notation import vocabulary


class Words(NamedTuple):
    """A game's arguments to ``Facts``. Each is empty where the game leaves it as ``str``."""

    phases: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    codes: tuple[str, ...] = ()


def words_of_facts(game: type[Any]) -> Words:
    """What a game's facts declare, to which a subclass of the game may have added."""
    for base in vars(_own_facts(game)).get("__orig_bases__", ()):
        if typing.get_origin(base) is Facts:
            return Words(*map(_literals, typing.get_args(base)))
    return Words()


def declared_words(game: type[Any]) -> Words:
    """All of a game's own words. A subclass from elsewhere may add some, so it declares none."""
    facts = _own_facts(game)
    bases = vars(game).get("__orig_bases__", ())
    if any(facts in typing.get_args(base) for base in bases) or share_a_home(game, facts):
        return words_of_facts(game)
    return Words()


def _own_facts(game: type[Any]) -> Any:
    words = vocabulary(game)
    return words.base_facts or words.facts


def share_a_home(one: type, other: type) -> bool:
    """Whether two classes are of one package, or of one module that is in none."""
    return len({cls.__module__.rpartition(".")[0] or cls.__module__ for cls in (one, other)}) == 1


def _literals(declared: Any) -> tuple[str, ...]:
    own = [typing.get_args(literal) for literal in members(declared)]
    return tuple([word for words in own for word in words]) if all(own) else ()
