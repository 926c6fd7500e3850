"""The slips in a game's class that would otherwise fail far from their cause."""

from typing import Any

import attrs

from trickengine.cards import CardSet
from trickengine.engine.caching import per_class
from trickengine.engine.errors import quote
from trickengine.engine.notation import vocabulary

_UNCLAIMED_FIELD = type(attrs.field())


def unwritten(owner: object, member: str) -> NotImplementedError:
    """The error of a member that a subclass has to write."""
    return NotImplementedError(f"{type(owner).__name__} must define {member}.")


@per_class
def option_names(game: Any) -> tuple[str, ...]:
    """The keywords that make a game's rules. Raises ``TypeError`` if attrs has missed one."""
    for cls in game.__mro__:
        for name, value in vars(cls).items():
            if isinstance(value, _UNCLAIMED_FIELD):
                raise TypeError(
                    f"{cls.__name__} has the option {name}, "
                    "so it needs the decorator @attrs.frozen(kw_only=True)."
                )
    return tuple(field.alias for field in attrs.fields(game))


def checked_pack(rules: Any) -> CardSet:
    """The pack of a game that is fit to start. Raises ``TypeError`` for any other."""
    game = type(rules)
    if not isinstance(rules.pack, CardSet):
        raise TypeError(f"{game.__name__}.pack must be a CardSet, not {quote(rules.pack)}.")
    _check_facts(game)
    return rules.pack


@per_class
def _check_facts(game: Any) -> None:
    facts = vocabulary(game).facts
    for field in attrs.fields(facts) if attrs.has(facts) else ():
        if field.default is attrs.NOTHING:
            raise TypeError(
                f"{facts.__name__}.{field.name} needs a default, which holds before the first deal."
            )
