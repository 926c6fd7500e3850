"""Remembering what recurs: what is worked out for a class, and frozen values."""

import functools
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

T = TypeVar("T")
P = ParamSpec("P")
Function = TypeVar("Function", bound=Callable[..., Any])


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
