"""The lines of a file, as a format's reader takes them."""

from collections.abc import Iterable, Iterator

from trickengine.engine.errors import RecordError


class Lines:
    """Clean text that is read as it is needed. Iterating gives each line's number and its text.

    Lines count from 1, and have no line ending. Reading raises ``RecordError`` where a line, or
    all that was read for one game, is past the limit; a reader lets that error pass.
    """

    def __init__(self, blocks: Iterable[str], limit: int) -> None:
        # Each block but the last ends with a newline.
        self._blocks = iter(blocks)
        self._limit = self._room = limit
        self._lines = self._numbered()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return self._lines

    def text(self) -> str:
        """The whole text, in place of its lines, for a format whose file is one document."""
        blocks = []
        for block in self._blocks:
            self._room -= len(block)
            if self._room < 0:
                raise self._too_large(None)
            blocks.append(block)
        return "".join(blocks)

    def next_game(self) -> None:
        """Start the count toward the limit anew. This is done for a reader when it yields."""
        self._room = self._limit

    def _numbered(self) -> Iterator[tuple[int, str]]:
        number = 0
        for block in self._blocks:
            for line in block.removesuffix("\n").split("\n"):
                number += 1
                self._room -= len(line) + 1
                if self._room < 0:
                    raise self._too_large(number)
                yield number, line

    def _too_large(self, line: int | None) -> RecordError:
        limit = self._limit
        size = f"{limit >> 20} MiB" if limit % (1 << 20) == 0 else f"{limit >> 10} KiB"
        return RecordError(f"The record is larger than the limit of {size}.", line=line)
