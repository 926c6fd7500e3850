"""Checks that a ``Rules`` subclass is defined correctly."""

from typing import Any

import attrs

from trickengine.engine.values.caching import per_class

_UNCLAIMED_FIELD = type(attrs.field())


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
    return tuple(field.alias for field in attrs.fields(game) if field.init)
