"""Reading the games of a file in any format, which is told by its content."""

import re
from collections.abc import Iterator
from itertools import islice

import attrs

from trickengine.engine.errors import RecordError, quote
from trickengine.records.files.disk import FilePath, read_bytes
from trickengine.records.files.lines import Lines
from trickengine.records.files.text import decode
from trickengine.records.formats.registry import format_of, formats
from trickengine.records.record import Record

_FENCE = re.compile(r"\n(```|~~~).*")
_BANNER = re.compile(r"\n% P[BT]N")
# The binary form of EGN is a byte of 0 or 1, or 2 for a match, and then a protocol buffer.
_BINARY_EGN = re.compile(rb"[\x00\x01]?\x0a[^\x00].{0,40}? Game Notation[\x01-\x1f]", re.DOTALL)
_BINARY_MATCH = re.compile(rb"\x02[^\x00]|.{0,44}? Match Notation[\x01-\x08\x0e-\x1f]", re.DOTALL)


def read(path: FilePath, *, lenient: bool = False) -> tuple[Record, ...]:
    """The games in a file of any known format, whatever its name.

    Every action is checked. Raises ``RecordError``, or ``OSError`` if the file cannot be opened.
    """
    return reads(read_bytes(path), lenient=lenient)


def reads(text: str | bytes, *, lenient: bool = False) -> tuple[Record, ...]:
    """The games in text or bytes, as ``read`` finds them in a file."""
    records = []
    for each in _games(_decode(text), lenient):
        if isinstance(each, RecordError):
            raise each
        records.append(each)
    return tuple(records)


def _games(text: str, lenient: bool) -> Iterator[Record | RecordError]:
    warnings: tuple[str, ...] = ()
    found = format_of(text)
    if found is None and (found := format_of(_pasted(text))):
        text, warnings = _pasted(text), ("The text around the record is ignored.",)
    if found is None:
        line, known = _first_line(text), ", ".join(each.name for each in formats())
        cause = f"This is in no known format ({known}): it begins {quote(line)}."
        raise RecordError(cause if line else "The record is empty.")
    lines = Lines([text], found.max_size)
    for each in found.read(lines, lenient=lenient):
        if warnings and isinstance(each, Record):
            each, warnings = attrs.evolve(each, warnings=(*warnings, *each.warnings)), ()
        yield each
        lines.next_game()


def looks_like_record(data: bytes) -> bool:
    """Whether this is a record or might be one, be it damaged or in a form that is not read."""
    try:
        text = _decode(data)
    except RecordError:
        return True
    return any(map(format_of, (text, _pasted(text))))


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
