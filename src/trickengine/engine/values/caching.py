"""Remembering what is worked out once for a class."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def per_class(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """A bounded cache. Unlike a bare ``lru_cache``, mypy lets it take attrs classes."""
    return functools.lru_cache(maxsize=256)(function)
