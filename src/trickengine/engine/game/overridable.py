"""A property that a subclass may replace with an attribute, an option or another property."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

__all__ = ["overridable"]

T = TypeVar("T")
# Mypy takes this name to be true.
MYPY = False

if MYPY or not TYPE_CHECKING:
    from builtins import property as overridable
else:
    # Pyright lets only a property replace a property, and only an attribute an attribute,
    # unless the type admits Any.
    def overridable(fget: Callable[[Any], T]) -> T | Any: ...
