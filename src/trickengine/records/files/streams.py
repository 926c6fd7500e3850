"""From a stream of bytes to blocks of clean text, in little memory."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from trickengine.engine.errors import RecordError
from trickengine.records.files.text import MAX_LINE, check_lines, check_size, decoded, with_newlines

COMPRESSED_SUFFIXES = (".gz", ".bz2")
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh[1-9](1AY&SY|\x17rE8P\x90)")


class Unpacked:
    """The content of a stream, plain or compressed by gzip or bzip2, a chunk at a time."""

    def __init__(self, stream: Any) -> None:
        file = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
        start = file.peek(_CHUNK)
        self.is_compressed = is_compressed(start)
        plain = iter(lambda: file.read(_CHUNK), b"")
        self._chunks = _unpack(file, start) if self.is_compressed else plain

    def __iter__(self) -> Iterator[bytes]:
        return self._chunks


def is_compressed(start: bytes | bytearray) -> bool:
    """Whether a file that starts so is in gzip or bzip2."""
    return _COMPRESSED.match(start) is not None


def _unpack(stream: Any, start: bytes) -> Iterator[bytes]:
    import zlib

    file: io.BufferedIOBase
    if start.startswith(_GZIP):
        import gzip

        file = gzip.GzipFile(fileobj=stream, mode="rb")
    else:
        import bz2

        file = bz2.BZ2File(stream)
    try:
        with file:
            # Unlike read, this hands over all that comes before any damage.
            while chunk := file.read1(_CHUNK):
                yield chunk
    except EOFError:
        raise RecordError("The compressed file breaks off before its end.") from None
    except (OSError, zlib.error) as error:
        if isinstance(error, OSError) and error.errno is not None:
            raise
        raise RecordError("The compressed file is damaged.") from None


def joined(chunks: Iterable[bytes]) -> bytes:
    """All the chunks. They are given up at the size limit, as they may never end."""
    data = bytearray()
    for chunk in chunks:
        check_size(len(data) + len(chunk))
        data += chunk
    return bytes(data)


def text_blocks(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    """Whole lines of clean text."""
    lines = 0
    for block in _whole_lines(decoded(chunks, encoding)):
        try:
            check_lines(block)
        except RecordError as error:
            error.line = lines + (error.line or 1)
            raise
        text = with_newlines(block if lines else block.removeprefix("\ufeff"))
        lines += text.count("\n")
        yield text


def _whole_lines(pieces: Iterable[str]) -> Iterator[str]:
    rest = ""
    for piece in pieces:
        # A carriage return at the very end may be half of a line ending.
        end = max(piece.rfind("\n"), piece.rfind("\r", 0, -1)) + 1
        if end or len(rest) > MAX_LINE + 1:
            yield rest + piece[:end]
            rest = ""
        rest += piece[end:]
    if rest:
        yield rest
