"""The kinds of line in a log, and their JSON.

The names of these fields are the wire format. ``log.schema.json`` describes the same lines.
"""

import json
from typing import Any

import attrs
from cattrs.gen import make_dict_unstructure_fn

from trickengine.engine.errors import RecordError, quote
from trickengine.engine.values.json_data import converter, from_data
from trickengine.records.files.text import MAX_LINE, check_characters, parse_json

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
    """An action, by a seat or by the table. It may be a guess, or list cards that are."""

    seat: int | None
    action: str
    assumed: tuple[str, ...] | None = None
    is_assumed: bool = False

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


# Each kind of line after the header: the key that tells it, and what it is called.
_KINDS = (
    ("action", ActionLine, "an action"),
    ("undo", UndoLine, "an undo"),
    ("note", NoteLine, "a note"),
)


def read_line(line: str) -> ActionLine | UndoLine | NoteLine:
    """Any line after the header."""
    data = parse_json(line)
    for key, kind, what in _KINDS:
        if isinstance(data, dict) and key in data:
            if data.get("assumed", ()) is None:
                raise RecordError("'assumed' must be a list of cards.")
            entry: ActionLine | UndoLine | NoteLine = from_data(
                data, kind, what, closed=True, error=RecordError
            )
            return entry
    raise RecordError(f"A line must be an action, an undo or a note, not {quote(data)}.")


def write_line(line: Header | ActionLine | UndoLine | NoteLine) -> str:
    """A line with its newline. It is ASCII, so it can be cut or shown anywhere."""
    data = converter.unstructure(line)
    text = json.dumps(data)
    if len(text) > MAX_LINE:
        raise RecordError(f"A line of the log would be over the limit of {MAX_LINE >> 20} MiB.")
    if "\\ud" in text:
        check_characters(json.dumps(data, ensure_ascii=False))
    return text + "\n"


for _kind in (Header, ActionLine, UndoLine, NoteLine):
    converter.register_unstructure_hook(
        _kind, make_dict_unstructure_fn(_kind, converter, _cattrs_omit_if_default=True)
    )
