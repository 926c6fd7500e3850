"""Sparing work that recurs: what is worked out for a class, and building frozen values."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import attrs

T = TypeVar("T")
P = ParamSpec("P")
Function = TypeVar("Function", bound=Callable[..., Any])

_THAWED = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}


def per_class(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """A bounded cache. Unlike a bare ``lru_cache``, mypy lets it take attrs classes."""
    return functools.lru_cache(maxsize=256)(function)


def _keeping_the_latest(function: Function) -> Function:
    return cast(Function, functools.lru_cache(maxsize=2048, typed=True)(function))


@_keeping_the_latest
def interned(cls: Callable[P, T], /, *fields: P.args, **named: P.kwargs) -> T:
    """``cls(*fields, **named)``, or the value that was lately built from equal fields.

    A frozen attrs class is slow to build, so this pays for facts and events that recur from hand
    to hand. The fields must be hashable.
    """
    return cls(*fields, **named)


def builder_of(cls: Callable[P, T]) -> Callable[P, T]:
    """What builds the same values as a frozen attrs class, in a quarter of the time.

    The class makes a call to set each field. This sets them on a draft, and then freezes that.
    Making one takes a moment, so keep it as a constant.
    """
    kind: Any = cls
    fields = attrs.fields(kind)
    if hasattr(cls, "__attrs_post_init__") or any(f.converter or f.validator for f in fields):
        return cls
    # As attrs itself does, since only statements that name each field are quick.
    lines = [
        f"def build({', '.join(field.alias for field in fields)}):",
        "    _value = Draft()",
        *[f"    _value.{field.name} = {field.alias}" for field in fields],
        "    _value.__class__ = Frozen",
        "    return _value",
    ]
    names: dict[str, Any] = {"Draft": type("Draft", (kind,), {"__slots__": (), **_THAWED})}
    names["Frozen"] = cls
    exec("\n".join(lines), names)
    defaults = [field.default for field in fields if field.default is not attrs.NOTHING]
    names["build"].__defaults__ = tuple(
        d.factory() if hasattr(d, "factory") else d for d in defaults
    )
    return cast(Callable[P, T], names["build"])
