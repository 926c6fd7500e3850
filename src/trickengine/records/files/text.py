"""From a file as people really save it to clean text and JSON, within limits.

Every reader comes through here, so the limits are checked once, and before any parsing.
"""

import codecs
import json
import math
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NoReturn

from trickengine.engine.errors import RecordError, TrickEngineError, quote

UTF_8 = "utf-8"
MAX_SIZE = 64 << 20
"""Bytes in a file, or characters in a text."""
MAX_LINE = 4 << 20
"""Characters in a line, and in a JSON document that spans lines."""
MAX_DEPTH = 64
"""Levels of JSON arrays and objects."""
MAX_DIGITS = 100
"""Characters in a JSON number."""

_OPENING_FENCE = re.compile(r"\s*(```|~~~)[^\n{]*$", re.MULTILINE)
_BRACKETS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_SURROGATE = re.compile("[\ud800-\udfff]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def decode(data: str | bytes, encoding: str = UTF_8) -> str:
    """Clean text: with no byte-order mark, ``\\n`` between lines, and no Markdown code fence.

    Every line keeps its number. Raises ``RecordError`` for input past the limits.

    >>> decode("```json\\r\\n{}\\r\\n```".encode("utf-8-sig"))
    '\\n{}\\n'
    """
    if not isinstance(data, (str, bytes, bytearray)):
        raise RecordError(f"A record is read from text or bytes, not from {quote(data)}.")
    check_size(len(data))
    text = data if isinstance(data, str) else "".join(decoded([data], encoding))
    check_lines(text)
    text = with_newlines(text.removeprefix("\ufeff"))
    return text if text.startswith("{") else _unfenced(text)


def check_encoding(encoding: str) -> None:
    """Refuse a name that is not that of an encoding of text."""
    try:
        "".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise TrickEngineError(f"There is no encoding {quote(encoding)}.") from None


def decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """The text of some bytes, a piece at a time."""
    check_encoding(encoding)
    lines = 0
    try:
        for number, text in enumerate(codecs.iterdecode(chunks, encoding)):
            # A zero is valid in UTF-8, but starts no record.
            if not number and "\0" in text[:2]:
                raise UnicodeError
            lines += text.count("\n")
            yield text
    except UnicodeError as error:
        sound = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        raise RecordError(
            f"This is not text in {encoding.upper()}. Save it as UTF-8, or name its encoding with "
            "--encoding (in Python, encoding=).",
            line=lines + sound.decode(encoding, "ignore").count("\n") + 1,
        ) from None


def with_newlines(text: str) -> str:
    """The text with one kind of line ending."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def check_size(size: int) -> None:
    """Refuse a file or text of this size, if it is too large."""
    if size > MAX_SIZE:
        raise RecordError(f"The record is larger than the limit of {MAX_SIZE >> 20} MiB.")


def check_lines(text: str) -> None:
    """Refuse text with a line that is too long, without splitting it."""
    start = 0
    while len(text) - start > MAX_LINE:
        end = start + MAX_LINE + 1
        last_break = max(text.rfind("\n", start, end), text.rfind("\r", start, end))
        if last_break < 0:
            raise RecordError(
                f"The line is longer than the limit of {MAX_LINE >> 20} MiB.",
                line=text.count("\n", 0, start) + 1,
            )
        start = last_break + 1


def _unfenced(text: str) -> str:
    opening = _OPENING_FENCE.match(text)
    if opening is None:
        return text
    body = text[opening.end() :]
    if body.rstrip().endswith(opening[1]):
        body = body.rstrip().rstrip(opening[1][0])
    return "\n" * opening[0].count("\n") + body


def parse_json(text: str, line: int = 1) -> Any:
    """The one JSON value in a text that begins on this line of its file.

    Raises ``RecordError`` for broken JSON, and for JSON that readers disagree on: a key given
    twice, ``NaN``, a huge number, half of a surrogate pair.
    """
    try:
        if len(text) > MAX_LINE:
            raise RecordError(f"The JSON is longer than the limit of {MAX_LINE >> 20} MiB.")
        _check_depth(text)
        value = _DECODER.decode(text)
        if not text.isascii() or ("\\" in text and _ESCAPED_SURROGATE.search(text)):
            check_characters(json.dumps(value, ensure_ascii=False))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise RecordError(
            f"This is not JSON: {cause[0].lower()}{cause[1:]} at column {error.colno}.",
            line=line + error.lineno - 1,
        ) from None
    except RecordError as error:
        # The hooks of the decoder are not told where it is.
        error.line = None if "\n" in text.strip() else line + text.rstrip().count("\n")
        raise
    return value


def check_characters(text: str, line: int | None = None) -> None:
    """Refuse text that no encoding of Unicode can hold."""
    found = _SURROGATE.search(text)
    if found:
        sentence = f"{quote(found[0])} is half of a surrogate pair, and no character."
        raise RecordError(sentence, line=line)


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    data = text.encode("ascii", "ignore").replace(b"\\\\", b"").replace(b'\\"', b"")
    # Opening brackets become 1 and closing ones -1, so that their running total is the depth.
    structure = data.translate(_BRACKETS, _NOT_STRUCTURE).decode("latin-1").replace('""', "")
    outside_strings = "".join(structure.split('"')[::2]).encode("latin-1")
    if max(accumulate(memoryview(outside_strings).cast("b")), default=0) > MAX_DEPTH:
        raise RecordError(f"The JSON is nested deeper than the limit of {MAX_DEPTH} levels.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value = dict(pairs)
    if len(value) < len(pairs):
        for key, _ in pairs:
            if key not in value:
                raise RecordError(f"The key {quote(key)} is given twice.")
            del value[key]
    return value


def _integer(digits: str) -> int:
    return int(digits) if len(digits) <= MAX_DIGITS else _not_a_number(digits)


def _fraction(digits: str) -> float:
    number = float(digits) if len(digits) <= MAX_DIGITS else math.inf
    return number if math.isfinite(number) else _not_a_number(digits)


def _not_a_number(digits: str) -> NoReturn:
    raise RecordError(f"{quote(digits)} is not a finite number of at most {MAX_DIGITS} digits.")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object,
    parse_int=_integer,
    parse_float=_fraction,
    parse_constant=_not_a_number,
)
