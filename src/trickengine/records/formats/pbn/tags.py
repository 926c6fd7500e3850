"""The syntax of PBN: tags, the rows under them, comments, and where a board ends."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, final

from trickengine.engine.errors import RecordError, quote

_TAG: Final = re.compile(r'\[\s*([A-Za-z]\w*)\s*"([^"\\]*(?:\\.[^"\\]*)*)"\s*\]')
# Some programs leave quotes unescaped, or the closing bracket off.
_LOOSE_TAG: Final = re.compile(r'\[\s*([A-Za-z]\w*)\s*"(.*)"\s*\]?$')
_ESCAPE: Final = re.compile(r'\\(["\\])')
_MOST_ROWS_REOPENED: Final = 20
_MARK: Final = re.compile(r"[\[{};\x1a]")
_TEXT: Final = re.compile(r'(?:[^\[{};"]+|"[^"]*"?)+')


@final
class Row:
    """Text under a tag, or a comment there."""

    def __init__(self, line: int, text: str, *, is_comment: bool = False) -> None:
        self.line: Final = line
        self.text: Final = text
        self.is_comment: Final = is_comment


@final
class Tag:
    """``[Name "value"]``, with all that follows it up to the next tag.

    ``key`` is the name in lower case.
    """

    def __init__(self, name: str, value: str, line: int, rows: list[Row]) -> None:
        self.name: Final = name
        self.key: Final = name.lower()
        self.value: Final = value
        self.line: Final = line
        self.rows: Final = rows


@final
class Tags:
    """The tags of one board in order, after a nameless one for what precedes them."""

    def __init__(self, line: int) -> None:
        self.tags: Final = [Tag("", "", line, [])]
        self.keys: Final[set[str]] = set()
        self.fault: RecordError | None = None

    def is_empty(self) -> bool:
        rows = self.tags[0].rows
        return len(self.tags) == 1 and not self.fault and all(row.is_comment for row in rows)


def split_boards(lines: Iterable[tuple[int, str]]) -> Iterator[Tags]:
    """The tags of each board, as soon as it has ended."""
    splitter = _Splitter()
    for number, line in lines:
        splitter.feed(number, line.strip())
        if splitter.ended:
            yield from splitter.ended
            splitter.ended.clear()
    if splitter.comment is not None:
        splitter.refuse("This comment is never closed with '}'.", splitter.comment[0].line)
    if not splitter.board.is_empty():
        yield splitter.board


@final
class _Splitter:
    def __init__(self) -> None:
        self.board = Tags(1)
        self.ended: list[Tags] = []
        self.comment: list[Row] | None = None
        # The lines since the last blank one. In a file with double spacing there is only ever one.
        self.run = 0

    def feed(self, number: int, line: str) -> None:
        if self.comment is not None:
            self._scan(number, line, self._comment_from(number, line, 0))
        elif not line:
            if self.run > 1:
                self._end_board(number + 1)
            self.run = 0
        elif line[0] != "%":
            self.run += 1
            if line[0] == "[" or _MARK.search(line):
                self._scan(number, line, 0)
            else:
                self.board.tags[-1].rows.append(Row(number, line))

    def refuse(self, reason: str, line: int) -> None:
        self.board.fault = self.board.fault or RecordError(reason, line=line)

    def _end_board(self, next_line: int) -> None:
        if not self.board.is_empty():
            self.ended.append(self.board)
            self.board = Tags(next_line)

    def _scan(self, number: int, line: str, at: int) -> None:
        while at < len(line):
            first, rows = line[at], self.board.tags[-1].rows
            if first == "[":
                at = self._tag_from(number, line, at)
            elif first == "{":
                self.comment = []
                at = self._comment_from(number, line, at + 1)
            elif first == ";":
                rows.append(Row(number, line[at + 1 :].strip(), is_comment=True))
                return
            elif first == "}":
                _reopen_comment(rows)
                at += 1
            else:
                match = _TEXT.match(line, at)
                assert match is not None
                if text := match[0].strip(" \t\x1a"):
                    rows.append(Row(number, text))
                at = match.end()

    def _tag_from(self, number: int, line: str, at: int) -> int:
        match = _TAG.match(line, at) or _LOOSE_TAG.match(line, at)
        if match is None:
            self.refuse(
                f'{quote(line[at:])} is not a tag, which is written [Name "value"].', number
            )
            return len(line)
        name, value = match.groups()
        tag = Tag(name, _ESCAPE.sub(r"\1", value) if "\\" in value else value, number, [])
        key, tags = tag.key, self.board.tags
        # Files that were joined may have no blank line between two boards.
        if key in self.board.keys and key in (tags[1].key, "deal") and key != "note":
            self._end_board(number)
        self.board.keys.add(key)
        self.board.tags.append(tag)
        return match.end()

    def _comment_from(self, number: int, line: str, at: int) -> int:
        assert self.comment is not None
        end = line.find("}", at)
        self.comment.append(Row(number, line[at:] if end < 0 else line[at:end]))
        if end < 0:
            return len(line)
        text = "\n".join(row.text for row in self.comment).strip()
        self.board.tags[-1].rows.append(Row(self.comment[0].line, text, is_comment=True))
        self.comment = None
        return end + 1


def _reopen_comment(rows: list[Row]) -> None:
    """A stray closing brace shows that a comment shortly before it went on to here."""
    for start in range(len(rows), max(len(rows) - _MOST_ROWS_REOPENED, 0), -1):
        if rows[start - 1].is_comment:
            text = " ".join(row.text for row in rows[start:])
            rows[start:] = [Row(rows[-1].line, text, is_comment=True)]
            return
