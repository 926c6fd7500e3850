"""Reading the games of a file in any format, which is told by its content."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO, TypeVar, overload

import attrs

from trickengine.engine.errors import RecordError, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.game.registry import check_game_class
from trickengine.engine.match.state import State
from trickengine.records.files.disk import FilePath, read_bytes
from trickengine.records.files.lines import Allowance, Lines
from trickengine.records.files.streams import Unpacked, is_compressed, joined, text_blocks
from trickengine.records.files.text import UTF_8, check_encoding, decode, with_newlines
from trickengine.records.format import Format
from trickengine.records.formats.registry import START, format_of, formats
from trickengine.records.record import Record

S = TypeVar("S", bound=State)
Games = Iterator[Record | RecordError]

# A file of up to this many bytes is read whole. The start of a longer one tells its format.
_HEAD = 4 * START
_MOST_BAD_IN_A_ROW = 1000
_FENCE = re.compile(r"\n(```|~~~).*")
_BANNER = re.compile(r"\n% P[BT]N")
# The binary form of EGN is a byte of 0 or 1, or 2 for a match, and then a protocol buffer.
_BINARY_EGN = re.compile(rb"[\x00\x01]?\x0a[^\x00].{0,40}? Game Notation[\x01-\x1f]", re.DOTALL)
_BINARY_MATCH = re.compile(rb"\x02[^\x00]|.{0,44}? Match Notation[\x01-\x08\x0e-\x1f]", re.DOTALL)


@overload
def read(
    path: FilePath, game: None = None, *, lenient: bool = False, encoding: str = UTF_8
) -> tuple[Record, ...]: ...
@overload
def read(
    path: FilePath, game: type[Game[S]], *, lenient: bool = False, encoding: str = UTF_8
) -> tuple[Record[S], ...]: ...
def read(
    path: FilePath, game: Any = None, *, lenient: bool = False, encoding: str = UTF_8
) -> tuple[Record, ...]:
    """The games in a file of any known format, whatever its name, compressed or not.

    Every action is checked. Given the game's class, the records are typed, and another game is
    refused. With ``lenient``, what a real table got wrong becomes a ruling, with a warning and a
    note. Text is UTF-8, unless ``encoding`` names another. Raises ``RecordError``, or ``OSError``
    if the file cannot be opened.
    """
    return reads(read_bytes(path), game, lenient=lenient, encoding=encoding)


@overload
def reads(
    text: str | bytes, game: None = None, *, lenient: bool = False, encoding: str = UTF_8
) -> tuple[Record, ...]: ...
@overload
def reads(
    text: str | bytes, game: type[Game[S]], *, lenient: bool = False, encoding: str = UTF_8
) -> tuple[Record[S], ...]: ...
def reads(
    text: str | bytes, game: Any = None, *, lenient: bool = False, encoding: str = UTF_8
) -> tuple[Record, ...]:
    """The games in text or bytes, as ``read`` finds them in a file."""
    check_game_class(game)
    if isinstance(text, bytes | bytearray) and is_compressed(text):
        text = joined(Unpacked(io.BytesIO(text)))
    records = []
    for each in _checked(_in_text(_decode(text, encoding), lenient), game):
        if isinstance(each, RecordError):
            raise each
        records.append(each)
    return tuple(records)


@overload
def scan(
    path: FilePath, game: None = None, *, lenient: bool = False, encoding: str = UTF_8
) -> Iterator[Record | RecordError]: ...
@overload
def scan(
    path: FilePath, game: type[Game[S]], *, lenient: bool = False, encoding: str = UTF_8
) -> Iterator[Record[S] | RecordError]: ...
def scan(
    path: FilePath, game: Any = None, *, lenient: bool = False, encoding: str = UTF_8
) -> Iterator[Record | RecordError]:
    """Each game of a file as it is read: its record, or the error that ``read`` would raise.

    A bad game loses no other, and a file of any size needs little memory, as the limits apply to
    each game. An error that ends the file, such as an unknown format, is the last item. Only
    ``OSError`` is raised for a file.
    """
    check_game_class(game)
    with open(os.fspath(path), "rb") as file:
        yield from scan_stream(file, game, lenient=lenient, encoding=encoding)


def scan_stream(
    stream: BinaryIO, game: Any = None, *, lenient: bool = False, encoding: str = UTF_8
) -> Games:
    """What ``scan`` gives, from an open file."""
    check_encoding(encoding)
    return _checked(_in_stream(Unpacked(stream), lenient, encoding), game)


def _checked(games: Games, game: Any) -> Games:
    """The games, with any of another class refused, and errors numbered if there are several."""
    games = _up_to_failure(games)
    number = 0
    while (each := next(games, None)) is not None:
        number += 1
        if isinstance(each, Record) and game not in (None, type(each.state.rules)):
            each = RecordError(f"This is a game of {each.state.rules.name}, not {game.__name__}.")
        if isinstance(each, RecordError) and each.game is None:
            following = list(islice(games, 1)) if number == 1 else []
            if following:
                games = chain(following, games)
            each.game = number if following or number > 1 else None
        yield each
    if not number:
        yield RecordError("The record has no game.")


def _up_to_failure(games: Games) -> Games:
    try:
        yield from games
    except RecordError as error:
        yield error


def _in_stream(content: Unpacked, lenient: bool, encoding: str) -> Games:
    head, rest = _head_of(iter(content))
    if rest is None:
        yield from _in_text(_decode(head, encoding), lenient, content.is_compressed)
    elif found := format_of(_start_of(head, encoding)):
        blocks = text_blocks(chain([head], rest), encoding)
        yield from _read(found, blocks, lenient, content.is_compressed)
    else:
        # The record may yet stand within a message, which takes the whole text to tell.
        text = _decode(joined(chain([head], rest)), encoding)
        yield from _in_text(text, lenient, content.is_compressed)


def _head_of(chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes] | None]:
    """The start of a stream, and the rest if there is more, be it only the error of its damage."""
    head = b""
    try:
        for chunk in chunks:
            head += chunk
            if len(head) > _HEAD:
                return head, chunks
    except RecordError as damage:
        return head, _failing(damage)
    return head, None


def _failing(error: RecordError) -> Iterator[bytes]:
    yield from ()
    raise error


def _start_of(head: bytes, encoding: str) -> str:
    """The text by which a stream's format is told. Its last character may be cut in two."""
    text = head.decode(encoding, "replace")
    return with_newlines(text.removeprefix("\ufeff")).lstrip()[:START]


def _in_text(text: str, lenient: bool, is_packed: bool = False) -> Games:
    warnings: tuple[str, ...] = ()
    found = format_of(text)
    if found is None and (found := format_of(_pasted(text))):
        text, warnings = _pasted(text), ("The text around the record is ignored.",)
    if found is None:
        line, known = _first_line(text), ", ".join(each.name for each in formats())
        cause = f"This is in no known format ({known}): it begins {quote(line)}."
        raise RecordError(cause if line else "The record is empty.")
    for each in _read(found, [text], lenient, is_packed):
        if warnings and isinstance(each, Record):
            each, warnings = attrs.evolve(each, warnings=(*warnings, *each.warnings)), ()
        yield each


def _read(found: Format, blocks: Iterable[str], lenient: bool, is_packed: bool) -> Games:
    allowance = Allowance(found.max_size)
    bad = 0
    for each in found.read(Lines(blocks, allowance), lenient=lenient):
        yield each
        bad = bad + 1 if isinstance(each, RecordError) else 0
        # A small compressed file can unpack to bad games without end, so they share one allowance.
        if not (is_packed and bad):
            allowance.renew()
        elif bad == _MOST_BAD_IN_A_ROW:
            raise RecordError(
                f"The compressed file is given up after {bad:,} bad games in a row. "
                "Unpack it to read on."
            )


def starts_like_record(path: FilePath, encoding: str) -> bool:
    """Whether some format is fairly sure of a file's start."""
    with open(os.fspath(path), "rb") as file:
        head, _ = _head_of(iter(Unpacked(file)))
    start = _start_of(head, encoding)
    found = format_of(start)
    return found is not None and found.confidence(start) >= 0.5


def looks_like_record(data: bytes) -> bool:
    """Whether this is a record or might be one, be it damaged or in a form that is not read."""
    try:
        text = _decode(data, UTF_8)
    except RecordError:
        return True
    return is_compressed(data) or any(map(format_of, (text, _pasted(text))))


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


def _decode(text: str | bytes, encoding: str) -> str:
    if isinstance(text, bytes | bytearray) and _BINARY_MATCH.match(text):
        raise RecordError(
            "This looks like a match in binary EGN (.emnb), which is not read: export it as .emn."
        )
    if isinstance(text, bytes | bytearray) and _is_binary_egn(text):
        raise RecordError(
            "This looks like binary EGN (.egnb), which is not read: export the game as .egn."
        )
    return decode(text, encoding)


def _is_binary_egn(data: bytes | bytearray) -> bool:
    # UTF-16 with no byte-order mark may also begin with a zero, but goes on with more of them.
    is_marked = data[:1] == b"\x01" or (data[:1] == b"\x00" and data[2:3] != b"\x00")
    return (is_marked and len(data) > 2) or _BINARY_EGN.match(data) is not None
