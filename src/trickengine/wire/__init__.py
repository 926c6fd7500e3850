"""What goes over a wire: its JSON Schema, and the way back from each ``to_dict``."""

from trickengine.wire.reading import (
    action_from_dict,
    error_from_dict,
    event_from_dict,
    result_from_dict,
    rules_from_dict,
)
from trickengine.wire.schemas import schema

__all__ = [
    "action_from_dict",
    "error_from_dict",
    "event_from_dict",
    "result_from_dict",
    "rules_from_dict",
    "schema",
]
