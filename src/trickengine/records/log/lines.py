"""The kinds of line in a log, and their JSON.

The names of these fields are the wire format. ``log.schema.json`` describes the same lines.
"""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import attrs
import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from trickengine.engine.errors import RecordError, quote
from trickengine.records.files.text import MAX_LINE, check_characters, parse_json

T = TypeVar("T")

MAX_ACTION = 1000
"""Characters in the text of an action. The deal of a whole pack takes under 200."""


@attrs.define
class Header:
    """The first line: the game and its start."""

    format: str
    version: int
    game: str
    rules_version: int
    options: dict[str, Any]
    seed: str
    dealer: int
    scores: tuple[int, ...]
    hands_scored: int
    players: tuple[str, ...] = ()
    title: str = ""
    metadata: dict[str, Any] = attrs.Factory(dict)
    carried: dict[str, Any] | None = None


@attrs.define
class ActionLine:
    """An action, by a seat or by the table. A deal may list cards that are not facts."""

    seat: int | None
    action: str
    assumed: tuple[str, ...] = ()

    def __attrs_post_init__(self) -> None:
        if len(self.action) > MAX_ACTION:
            raise RecordError(f"The action is longer than the limit of {MAX_ACTION} characters.")


@attrs.define
class UndoLine:
    """Actions taken back. If kept they become an alternative line, introduced by ``notes``."""

    undo: int
    keep: bool = False
    notes: tuple[str, ...] = ()


@attrs.define
class NoteLine:
    """A remark on the latest action."""

    note: str


def read_line(line: str) -> ActionLine | UndoLine | NoteLine:
    """Any line after the header."""
    data = parse_json(line)
    if isinstance(data, dict):
        if "action" in data:
            return structure(data, ActionLine)
        if "undo" in data:
            return structure(data, UndoLine)
        if "note" in data:
            return structure(data, NoteLine)
    raise RecordError(f"A line must be an action, an undo or a note, not {quote(data)}.")


def write_line(line: Header | ActionLine | UndoLine | NoteLine) -> str:
    """A line with its newline. It is ASCII, so it can be cut or shown anywhere."""
    data = _converter.unstructure(line)
    text = json.dumps(data)
    if len(text) > MAX_LINE:
        raise RecordError(f"A line of the log would be over the limit of {MAX_LINE >> 20} MiB.")
    if "\\ud" in text:
        check_characters(json.dumps(data, ensure_ascii=False))
    return text + "\n"


def structure(data: dict[str, Any], kind: type[T]) -> T:
    """A line of this kind. Nothing is converted: a field has its type, or is refused."""
    try:
        line: T = _READERS[kind](data, kind)
    except cattrs.errors.ForbiddenExtraKeysError as error:
        raise RecordError(
            f"The line has an unknown key, {quote(min(error.extra_fields))}."
        ) from None
    except KeyError as error:
        raise RecordError(f"The line lacks its {quote(error.args[0])}.") from None
    return line


# For each type of field: its description, the JSON types that it takes, and that of its items.
_SHAPES: dict[object, tuple[str, tuple[type, ...], type | None]] = {
    str: ("a string", (str,), None),
    int: ("a whole number", (int,), None),
    bool: ("true or false", (bool,), None),
    int | None: ("a whole number or null", (int, type(None)), None),
    dict[str, Any]: ("an object", (dict,), None),
    dict[str, Any] | None: ("an object", (dict,), None),
    tuple[int, ...]: ("a list of whole numbers", (list,), int),
    tuple[str, ...]: ("a list of strings", (list,), str),
}


def _field_reader(field: "attrs.Attribute[Any]") -> Callable[[Any, Any], Any]:
    description, kinds, item_kind = _SHAPES[field.type]

    def read(value: Any, _: Any) -> Any:
        if type(value) in kinds:
            if item_kind is None:
                return value
            if {item_kind}.issuperset(map(type, value)):
                return tuple(value)
        raise RecordError(f"'{field.name}' must be {description}, not {quote(value)}.")

    return read


def _reader(kind: type[Any]) -> Callable[[Any, Any], Any]:
    hooks: dict[str, Any] = {
        field.name: override(struct_hook=_field_reader(field)) for field in attrs.fields(kind)
    }
    return make_dict_structure_fn(kind, _converter, _cattrs_forbid_extra_keys=True, **hooks)


_converter = cattrs.Converter(detailed_validation=False)
_KINDS: tuple[type[Any], ...] = (Header, ActionLine, UndoLine, NoteLine)
_READERS = {kind: _reader(kind) for kind in _KINDS}
for _kind in _KINDS:
    _converter.register_unstructure_hook(
        _kind, make_dict_unstructure_fn(_kind, _converter, _cattrs_omit_if_default=True)
    )
