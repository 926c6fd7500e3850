"""Loading pickles that were made before a class gained a field."""

from typing import Any, TypeVar

import attrs

T = TypeVar("T", bound=type)


def set_defaults(value: Any) -> None:
    """Give each field of a new instance its plain default, for a pickle to overwrite."""
    for field in attrs.fields(type(value)):
        if field.default is not attrs.NOTHING and not hasattr(field.default, "factory"):
            object.__setattr__(value, field.name, field.default)


def with_defaults(cls: T) -> T:
    """Let an attrs class load a pickle that lacks some of the fields that have defaults."""
    attrs_class: Any = cls
    set_state = attrs_class.__setstate__

    def set_state_with_defaults(self: object, state: object) -> None:
        set_defaults(self)
        set_state(self, state)

    attrs_class.__setstate__ = set_state_with_defaults
    return cls
