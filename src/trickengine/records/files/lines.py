"""The lines of a file, as a format's reader takes them."""

from collections.abc import Iterable, Iterator

from trickengine.engine.errors import RecordError
from trickengine.records.files.text import check_characters

_PART = 1 << 16


class Allowance:
    """How much more may be read before the game that is being read passes its limit."""

    def __init__(self, limit: int) -> None:
        self._limit = self.left = limit

    def renew(self) -> None:
        """Start on another game."""
        self.left = self._limit

    def refusal(self, line: int | None = None) -> RecordError:
        """The error for passing the limit."""
        size = f"{self._limit >> 10} KiB" if self._limit % (1 << 20) else f"{self._limit >> 20} MiB"
        return RecordError(f"The record is larger than the limit of {size}.", line=line)


class Lines:
    """Clean text that is read as it is needed. Iterating gives each line's number and its text.

    Lines count from 1, and have no line ending. Reading raises ``RecordError`` where a line, or
    all that was read for one game, is past the limit; a reader lets that error pass.
    """

    def __init__(self, _blocks: Iterable[str], _allowance: Allowance) -> None:
        # Each block but the last ends with a newline.
        self._blocks, self._allowance = iter(_blocks), _allowance
        self._lines = self._numbered()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return self._lines

    def text(self) -> str:
        """The whole text, in place of its lines, for a format whose file is one document."""
        blocks = []
        for block in self._blocks:
            self._allowance.left -= len(block)
            if self._allowance.left < 0:
                raise self._allowance.refusal()
            blocks.append(block)
        return "".join(blocks)

    def _numbered(self) -> Iterator[tuple[int, str]]:
        number, allowance = 0, self._allowance
        for block in self._blocks:
            start = 0
            while start < len(block):
                # A large block is split a part at a time, so that it is never held twice.
                end = block.find("\n", start + _PART) + 1 or len(block)
                for line in block[start:end].removesuffix("\n").split("\n"):
                    number += 1
                    allowance.left -= len(line) + 1
                    if allowance.left < 0:
                        raise allowance.refusal(number)
                    if not line.isascii():
                        check_characters(line, number)
                    yield number, line
                start = end
