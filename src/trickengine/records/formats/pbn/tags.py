"""The syntax of PBN: tags, the rows under them, comments, and the prose around them."""

import re
from collections.abc import Iterable, Iterator
from typing import Final, final

from trickengine.cards import Suit
from trickengine.engine.errors import RecordError, quote

SECTIONS: Final = ("auction", "play")

_TAG: Final = re.compile(r'\[\s*([A-Za-z]\w*)\s*"([^"\\]*(?:\\.[^"\\]*)*)"\s*\]')
# Some programs leave quotes unescaped, or the closing bracket off.
_LOOSE_TAG: Final = re.compile(r'\[\s*([A-Za-z]\w*)\s*"(.{0,1000})"\s*\]?$')
_UNQUOTED_TAG: Final = re.compile(r"\[\s*([A-Z]\w*)\s([^\[\]]*)\](?![(\w])")
_OPEN_TAG: Final = re.compile(r'\[\s*([A-Z]\w*\s*("[^\]]*)?)?$')
_LIKE_A_TAG: Final = re.compile(r'\[\s*(\w*)\s*(?:"|\w:)')
_ESCAPE: Final = re.compile(r'\\(["\\])')
# A backslash before a word, as in the path of a file, is no suit.
_SUIT: Final = re.compile(r"\\([SHDC])(?![a-z]{2})")
_MOST_LINES_OF_A_TAG: Final = 5
_MOST_ROWS_REOPENED: Final = 20
_MARK: Final = re.compile(r"[\[{};\x1a]")
_TEXT: Final = re.compile(r'(?:[^\[{};"]+|"[^"]*"?)+')
_FENCES: Final = ("```", "~~~")
# What might be meant for a call, a card or a mark. A row with a slip in it is still no prose.
_MOVE: Final = re.compile(
    r"(?:P|PASS|AP|XX?|R?DBL|(?:RE)?DOUBLE|[0-9](?:NT?|[CDHS♣♦♥♠])|[CDHS♣♦♥♠](?:10|[0-9TJQKA])"
    r"|[TJQKA][CDHS]|--?|[*+]|(?=[=$!?^]))(?:[=$!?^*]\S*)?(?!\S)",
    re.IGNORECASE,
)


def with_symbols(text: str) -> str:
    """A comment or a note, with the suits that it spells by a backslash and a letter."""
    return _SUIT.sub(lambda match: Suit(match[1]).symbol, text)


@final
class Row:
    """Text under a tag: a row of its section, a comment, or prose that is no part of PBN."""

    def __init__(
        self, line: int, text: str, *, is_comment: bool = False, is_prose: bool = False
    ) -> None:
        self.line: Final = line
        self.text: Final = with_symbols(text) if is_comment else text
        self.is_comment: Final = is_comment
        self.is_prose: Final = is_prose


@final
class Tag:
    """``[Name "value"]``, with all that follows it up to the next tag.

    ``key`` is the name in lower case. If a blank line follows its section, ``gap`` is the number of
    rows before that. ``fault`` is why the tag or its rows cannot be read.
    """

    def __init__(self, name: str, value: str, line: int, rows: list[Row]) -> None:
        self.name: Final = name
        self.key: Final = name.lower()
        self.value: Final = value
        self.line: Final = line
        self.rows: Final = rows
        self.gap: int | None = None
        self.fault: RecordError | None = None

    def section(self) -> list[Row]:
        """The rows that are neither comments nor prose."""
        return [row for row in self.rows if not (row.is_comment or row.is_prose)]


def read_tags(lines: Iterable[tuple[int, str]]) -> Iterator[Tag]:
    """Each tag as soon as it is met, after a nameless one. Its rows follow until the next."""
    scanner = _Scanner()
    for number, line in lines:
        scanner.feed(number, line.strip())
        if scanner.found:
            yield from scanner.found
            scanner.found.clear()
    scanner.finish()
    yield from scanner.found


@final
class _Scanner:
    def __init__(self) -> None:
        self._tag = Tag("", "", 1, [])
        self.found: Final = [self._tag]
        self._comment: list[Row] | None = None
        # The lines from the start of a tag that may go on in the next.
        self._held: list[Row] = []
        # The lines of PBN since the last blank one. With double spacing there is only ever one.
        self._run = 0
        self._is_double_spaced = True
        self._is_in_prose = True

    def feed(self, number: int, line: str) -> None:
        if self._held and self._goes_on_with_tag(number, line):
            return
        if self._comment is not None:
            self._scan(number, line, self._comment_from(number, line, 0))
        elif not line or line.startswith(_FENCES):
            if self._tag.gap is None and not (self._run == 1 and self._is_double_spaced):
                self._tag.gap = len(self._tag.rows)
            self._run = 0
        elif line[0] in "{;":
            self._run = self._run or int(self._is_double_spaced)
            self._scan(number, line, 0)
        elif line[0] == "%" or line == "\x1a":
            return
        elif self._is_prose(line):
            self._add_prose(number, line)
        else:
            self._run += 1
            self._is_double_spaced = self._is_double_spaced and self._run == 1
            if line[0] == "[" or _MARK.search(line):
                self._scan(number, line, 0)
            else:
                self._add_row(number, line)

    def finish(self) -> None:
        while self._held:
            self._release()
        if self._comment is not None:
            sentence = "This comment is never closed with '}'."
            self._tag.fault = RecordError(sentence, line=self._comment[0].line)

    def _is_prose(self, line: str) -> bool:
        if line[0] == "[":
            return not (
                _LIKE_A_TAG.match(line) or _UNQUOTED_TAG.match(line) or _OPEN_TAG.match(line)
            )
        if self._is_in_prose:
            return True
        if self._tag.key not in SECTIONS:
            return self._tag.gap is not None
        if self._run and _MOVE.match(line):
            return False
        words = _MARK.split(line, maxsplit=1)[0].split()
        moves = len([word for word in words if _MOVE.match(word)])
        if self._run:
            return not moves and len(words) > 2 and "}" not in line
        return 2 * moves <= len(words)

    def _add_prose(self, number: int, line: str) -> None:
        self._is_in_prose = line[0] != "[" or self._is_in_prose or not self._run
        self._tag.rows.append(Row(number, line, is_prose=True))
        if tag := _TAG.search(line):
            self._scan(number, line, tag.start())

    def _add_row(self, number: int, text: str) -> None:
        self._tag.rows.append(Row(number, text, is_prose=self._is_in_prose))
        if not self._is_in_prose:
            self._tag.gap = None

    def _goes_on_with_tag(self, number: int, line: str) -> bool:
        held = self._held
        if not line.startswith("["):
            joined = " ".join([*[row.text for row in held if row.text], line])
            if _TAG.match(joined):
                self._held = []
                self._scan(held[0].line, joined, 0)
                return True
            if len(held) < _MOST_LINES_OF_A_TAG:
                held.append(Row(number, line))
                return True
        self._release()
        return bool(self._held) and self._goes_on_with_tag(number, line)

    def _release(self) -> None:
        """The held lines make no tag together, so each is read alone."""
        first, rest = self._held[0], self._held[1:]
        self._held = []
        self._scan(first.line, first.text, self._tag_from(first.line, first.text, 0))
        for row in rest:
            self.feed(row.line, row.text)

    def _scan(self, number: int, line: str, at: int) -> None:
        while at < len(line):
            first, rows = line[at], self._tag.rows
            if first == "[":
                if line[-1] != "]" and _OPEN_TAG.match(line, at):
                    self._held = [Row(number, line[at:])]
                    return
                at = self._tag_from(number, line, at)
            elif first == "{":
                self._comment = []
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
                    self._add_row(number, text)
                at = match.end()

    def _tag_from(self, number: int, line: str, at: int) -> int:
        match = _TAG.match(line, at) or _LOOSE_TAG.match(line, at)
        if match is not None:
            name, value = match.groups()
            self._add_tag(name, _ESCAPE.sub(r"\1", value) if "\\" in value else value, number)
        elif match := _UNQUOTED_TAG.match(line, at):
            self._add_tag(match[1], match[2].strip().strip("\"'“”"), number)
        else:
            named = _LIKE_A_TAG.match(line, at)
            self._add_tag(named[1] if named else "", "", number)
            sentence = f'{quote(line[at:])} is not a tag, which is written [Name "value"].'
            self._tag.fault = RecordError(sentence, line=number)
            return len(line)
        return match.end()

    def _add_tag(self, name: str, value: str, number: int) -> None:
        self._tag, self._is_in_prose = Tag(name, value, number, []), False
        self.found.append(self._tag)

    def _comment_from(self, number: int, line: str, at: int) -> int:
        assert self._comment is not None
        end = line.find("}", at)
        self._comment.append(Row(number, line[at:] if end < 0 else line[at:end]))
        if end < 0:
            return len(line)
        text = "\n".join(row.text for row in self._comment).strip()
        self._tag.rows.append(Row(self._comment[0].line, text, is_comment=True))
        self._comment = None
        return end + 1


def _reopen_comment(rows: list[Row]) -> None:
    """A stray closing brace shows that a comment shortly before it went on to here."""
    for start in range(len(rows), max(len(rows) - _MOST_ROWS_REOPENED, 0), -1):
        if rows[start - 1].is_comment:
            text = " ".join(row.text for row in rows[start:])
            rows[start:] = [Row(rows[-1].line, text, is_comment=True)]
            return
