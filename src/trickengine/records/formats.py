"""Reading a record in any format, told by its content, and writing one by a file's extension."""

import os
import re
from collections.abc import Iterable
from itertools import islice

import attrs

from trickengine.engine.errors import RecordError, quote
from trickengine.engine.match.state import State
from trickengine.records.files import FilePath, read_bytes, write_atomically
from trickengine.records.log import dumps, read_log
from trickengine.records.log_header import is_log
from trickengine.records.record import Record, as_record
from trickengine.records.text import decode, parse_json

_LOG_EXTENSIONS = (".jsonl", ".ndjson", ".log")
_FENCE = re.compile(r"\n(```|~~~).*")
_BANNER = re.compile(r"\n% P[BT]N")
_TAG_OR_BANNER = re.compile(r"%|\[[A-Za-z]+\s*\"")
# The binary form of EGN is a byte of 0 or 1, or 2 for a match, and then a protocol buffer.
_BINARY_EGN = re.compile(rb"[\x00\x01]?\x0a[^\x00].{0,40}? Game Notation[\x01-\x1f]", re.DOTALL)
_BINARY_MATCH = re.compile(rb"\x02[^\x00]|.{0,44}? Match Notation[\x01-\x08\x0e-\x1f]", re.DOTALL)
_KNOWN_FORMATS = "a trickengine log, EGN or a Trickster hand record"


def read(path: FilePath) -> tuple[Record, ...]:
    """The games in a file of any known format, whatever its name. Only a match has several.

    Every action is checked. Raises ``RecordError``, or ``OSError`` if the file cannot be opened.
    """
    return reads(read_bytes(path))


def reads(text: str | bytes) -> tuple[Record, ...]:
    """The games in text or bytes, as ``read`` finds them in a file."""
    clean = _decode(text)
    records = _read_known(clean)
    if records is None and (pasted := _pasted(clean)):
        records = _read_known(pasted)
        if records is not None:
            warnings = ("The text around the record is ignored.", *records[0].warnings)
            records = (attrs.evolve(records[0], warnings=warnings), *records[1:])
    if records is None:
        line = _first_line(clean)
        cause = f"This is not {_KNOWN_FORMATS}: it begins {quote(line)}."
        raise RecordError(cause if line else "The record is empty.")
    return records


def _read_known(text: str) -> tuple[Record, ...] | None:
    line = _first_line(text)
    if line.startswith("{") and is_log(text):
        return (read_log(text),)
    if line.startswith("{"):
        return _read_json(text)
    if _TAG_OR_BANNER.match(line):
        from trickengine.records.trickster import read_trickster

        return (read_trickster(text),)
    return None


def looks_like_record(data: bytes) -> bool:
    """Whether this is a record or might be one, be it damaged or in a form that is not read."""
    try:
        text = _decode(data)
    except RecordError:
        return True
    lines = map(_first_line, (text, _pasted(text)))
    return any(line.startswith("{") or _TAG_OR_BANNER.match(line) for line in lines)


def _first_line(text: str) -> str:
    return text.lstrip()[:100].partition("\n")[0]


def _pasted(text: str) -> str:
    """A record within a message, in its one code fence or from its banner on, lines unmoved."""
    fences = list(islice(_FENCE.finditer(text), 3))
    if len(fences) == 2:
        start, end = fences[0].end(), fences[1].start()
    elif banner := _BANNER.search(text):
        start, end = banner.start(), len(text)
    else:
        return ""
    return "\n" * text.count("\n", 0, start) + text[start:end]


def _decode(text: str | bytes) -> str:
    if isinstance(text, bytes | bytearray) and _BINARY_MATCH.match(text):
        raise RecordError(
            "This looks like a match in binary EGN (.emnb), which is not read: export it as .emn."
        )
    if isinstance(text, bytes | bytearray) and _is_binary_egn(text):
        raise RecordError(
            "This looks like binary EGN (.egnb), which is not read: export the game as .egn."
        )
    return decode(text)


def _is_binary_egn(data: bytes | bytearray) -> bool:
    # UTF-16 with no byte-order mark may also begin with a zero, but goes on with more of them.
    is_marked = data[:1] == b"\x01" or (data[:1] == b"\x00" and data[2:3] != b"\x00")
    return (is_marked and len(data) > 2) or _BINARY_EGN.match(data) is not None


def _read_json(text: str) -> tuple[Record, ...]:
    if '"action"' in text and '"fileType"' not in text:
        raise RecordError("This looks like a log, but its first line is not a whole header.")
    data = parse_json(text)
    if "fileType" not in data:
        raise RecordError(
            f"This JSON is not {_KNOWN_FORMATS}: it has neither the 'format' that begins a log, "
            "on one line, nor the 'fileType' of EGN."
        )
    from trickengine.records.egn import read_egn

    return read_egn(data)


def write(records: State | Record | Iterable[State | Record], path: FilePath) -> tuple[str, ...]:
    """Write games in the format that the path's extension names: ``.jsonl``, ``.egn`` or ``.emn``.

    Returns a sentence for each thing that the format could not hold. Raises ``RecordError`` if it
    cannot hold the games themselves. If writing fails, an existing file is left whole.
    """
    text, losses = render(records, path)
    write_atomically(path, text)
    return tuple(losses)


def render(
    records: State | Record | Iterable[State | Record], path: FilePath
) -> tuple[str, list[str]]:
    """The text that ``write`` would put in this file, and what the format cannot hold."""
    games = [as_record(game) for game in (records if isinstance(records, Iterable) else [records])]
    extension = os.path.splitext(path)[1].lower()
    if extension not in (*_LOG_EXTENSIONS, ".egn", ".emn"):
        raise RecordError(
            f"No format is written for the extension {quote(extension)}: "
            "use .jsonl for a log, .egn for a game in EGN, or .emn for a match."
        )
    if not games:
        raise RecordError("There is no game to write.")
    if len(games) > 1 and extension != ".emn":
        raise RecordError(
            f"A {extension} file holds one game, not {len(games)}: choose one, or write a .emn."
        )
    if extension in _LOG_EXTENSIONS:
        return dumps(games[0]), []
    from trickengine.records.egn import write_game, write_match

    return write_game(games[0]) if extension == ".egn" else write_match(games)
