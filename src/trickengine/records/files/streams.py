"""From a stream of bytes to blocks of clean text, in little memory."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from trickengine.engine.errors import RecordError
from trickengine.records.files.text import (
    MAX_LINE,
    check_lines,
    check_size,
    from_bytes,
    marked_encoding,
    with_newlines,
)

COMPRESSED_SUFFIXES = (".gz", ".bz2")
_CHUNK = 1 << 16
_GZIP = b"\x1f\x8b"
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh[1-9](1AY&SY|\x17rE8P\x90)")


class Unpacked:
    """The content of a stream, plain or compressed by gzip or bzip2, a chunk at a time."""

    def __init__(self, stream: BinaryIO) -> None:
        start = stream.read(_CHUNK)
        self.is_compressed = is_compressed(start)
        whole = _Rejoined(start, stream)
        self._chunks = _unpack(whole, start) if self.is_compressed else iter(whole.read, b"")

    def __iter__(self) -> Iterator[bytes]:
        return self._chunks


class _Rejoined:
    """A stream with its start put back. Standard input cannot seek."""

    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        self._start, self._rest = io.BytesIO(start), rest

    def read(self, size: int = _CHUNK) -> bytes:
        data = self._start.read(size)
        return data + self._rest.read(size - len(data))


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


def text_blocks(start: bytes, chunks: Iterable[bytes]) -> Iterator[str]:
    """Whole lines of clean text, from chunks whose first bytes are ``start``."""
    lines = 0
    encoding = marked_encoding(start)
    try:
        for block in _whole_lines(_as_utf8(chunks, encoding) if encoding else chunks):
            for text in _decoded(block):
                check_lines(text)
                yield with_newlines(text if lines else text.removeprefix("\ufeff"))
                lines += text.count("\n") + text.count("\r") - text.count("\r\n")
    except RecordError as error:
        error.line = None if error.line is None else lines + error.line
        raise


def _as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    try:
        for text in codecs.iterdecode(chunks, encoding):
            yield text.encode()
    except UnicodeDecodeError:
        raise RecordError(f"This is not text in {encoding.upper()}.") from None


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = bytearray()
    for chunk in chunks:
        # A carriage return at the very end may be half of a line ending.
        end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        # No character takes over four bytes, so this much is sure to be refused as too long.
        if end or len(rest) > 4 * MAX_LINE:
            yield bytes(rest) + chunk[:end]
            rest.clear()
        rest += chunk[end:]
    if rest:
        yield bytes(rest)


def _decoded(block: bytes) -> Iterator[str]:
    try:
        yield block.decode()
    except UnicodeDecodeError:
        # An archive may be joined from files in several encodings.
        yield from map(from_bytes, block.splitlines(keepends=True))
