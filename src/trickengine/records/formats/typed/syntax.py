"""The rows of a typed file: a label, what follows it, and the notes in braces."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from trickengine.engine.errors import RecordError, quote

ABOUT = ("title", "date", "place")
HEADING = ("game", "rules", "players", "carried")
LABELS = (*HEADING, *ABOUT, "score", "hand", "dealer", "turned up", "undealt", "bidding", "tricks")
NOTE = "\0"
"""What stands for a note in the text of a row."""

_SPECIAL = re.compile(r"\\[\\{}#,;:n]|[{}#\uff5b\uff5d\uff03\0]")
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_COLON = re.compile("[:\uff1a\ufe55]")
_COMMA = re.compile("[,\uff0c\u3001\uff64;\uff1b]")
_NUMBERED = re.compile(r"(game|hand) ?\d{1,9}")
_SPACE = re.compile(r"[\s_]+")
_INVISIBLE = dict.fromkeys([*range(0x200B, 0x2010), *range(0x2060, 0x2065), 0xFE0E, 0xFE0F, 0xFEFF])
# Phones offer another heart than the suit's, and put dashes for a minus.
_ALIKE = {**_INVISIBLE, **str.maketrans("\u2764\u2212\u2013\u3001\u3002;", "♥--,.,")}
_LONGEST_LABEL = 200


class Row(NamedTuple):
    """A line without its comment. A ``fault`` is raised when the row's turn comes."""

    line: int
    text: str
    notes: list[str]
    fault: str = ""

    def split(self) -> tuple[str | None, str]:
        """The label in its plain form, if there is a colon, and the rest."""
        colon = _COLON.search(self.text, 0, _LONGEST_LABEL)
        if colon is None or NOTE in self.text[: colon.start()]:
            return None, self.text
        label = key_of(self.text[: colon.start()])
        return label, self.text[colon.end() :]

    def error(self, sentence: str, code: str | None = None) -> RecordError:
        """The refusal of this row."""
        return RecordError(sentence, code=code, line=self.line)

    @property
    def starts_a_game(self) -> bool:
        """Whether its label is ``Game``, with or without a number."""
        return unnumbered(self.split()[0]) == "game"


def rows_of(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    """The rows that are not blank. A note may run on over several lines."""
    scanner = _Scanner()
    for number, line in lines:
        if scanner.note is not None and Row(number, line, []).starts_a_game:
            yield scanner.unclosed()
        if row := scanner.scan(number, line):
            yield row
    if scanner.note is not None:
        yield scanner.unclosed()


class _Scanner:
    """Takes the notes out of lines. ``note`` is the one that is open, if any."""

    def __init__(self) -> None:
        self.note: list[str] | None = None
        self._start(0)

    def _start(self, number: int) -> None:
        self._line, self._fault = number, ""
        self._text: list[str] = []
        self._notes: list[str] = []

    def scan(self, number: int, line: str) -> Row | None:
        """The row that this line ends, if any."""
        if self.note is None:
            self._start(number)
        else:
            self.note.append("\n")
        line, position = line.strip(), 0
        for found in _SPECIAL.finditer(line):
            self._add(line[position : found.start()])
            mark, position = unicodedata.normalize("NFKC", found[0]), found.end()
            if mark == "#" and self.note is None:
                break
            self._take(found[0] if mark == "#" else mark)
        else:
            self._add(line[position:])
        if self.note is not None:
            return None
        text = "".join(self._text).strip()
        is_blank = not (plain(text).strip() or self._fault)
        return None if is_blank else Row(self._line, text, self._notes, self._fault)

    def _add(self, text: str) -> None:
        (self._text if self.note is None else self.note).append(text)

    def _take(self, mark: str) -> None:
        if mark == "{" and self.note is None:
            self.note = []
        elif mark == "}" and self.note is not None:
            self._notes.append(as_typed("".join(self.note)))
            self.note = None
            self._add(NOTE)
        elif mark in "{}":
            fault = _UNCLOSED if mark == "{" else "This '}' ends no note. Start the note with '{'."
            self._fault = self._fault or fault
        else:
            # As its code, an escaped character cannot be taken for syntax.
            self._add(_code("\n" if mark == r"\n" else mark[-1]))

    def unclosed(self) -> Row:
        """The row of a note that never ends."""
        self.note = None
        return Row(self._line, "".join(self._text), self._notes, _UNCLOSED)


_UNCLOSED = "A note starts here with '{', and must end with '}' before another note or game."


def plain(text: str) -> str:
    """Text with one form of each character that a keyboard offers in several."""
    if text.isascii():
        return text.replace(";", ",")
    return unicodedata.normalize("NFKC", text).translate(_ALIKE)


def key_of(text: str) -> str:
    """A label or a name, in the form in which two are compared."""
    return _SPACE.sub(" ", plain(as_typed(text)).casefold()).strip()


def unnumbered(label: str | None) -> str | None:
    """``hand`` for ``hand 2``, and likewise for a game."""
    found = _NUMBERED.fullmatch(label or "")
    return found[1] if found else label


def items_of(text: str) -> list[str]:
    """The parts of a text between its commas."""
    return _COMMA.split(text)


def as_typed(text: str) -> str:
    """A name, a title or a note as it was meant."""

    def character(found: re.Match[str]) -> str:
        code = int(found[1], 16)
        return found[0] if 0xD800 <= code <= 0xDFFF else chr(code)

    return _ESCAPE.sub(character, text.replace(NOTE, "").strip())


def escaped(text: str, special: str = "#") -> str:
    """Text that reads back as itself, where braces and ``special`` characters have a meaning."""

    def spelt(position: int, character: str) -> str:
        if character in "\\{}" + special:
            return "\\" + character
        if character == "\n":
            return r"\n"
        is_at_an_end = character.isspace() and position in (0, len(text) - 1)
        is_control = unicodedata.category(character) in ("Cc", "Zl", "Zp")
        is_syntax = not {*"\\{}", *special}.isdisjoint(plain(character))
        return _code(character) if is_at_an_end or is_control or is_syntax else character

    return "".join(map(spelt, range(len(text)), text))


def _code(character: str) -> str:
    return f"\\u{ord(character):04x}"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence that offers the nearest of some words, after a space; nothing if none is near."""
    by_key = {key_of(each): each for each in known}
    found = get_close_matches(key_of(word[:_LONGEST_LABEL]), by_key, 1, cutoff)
    return f" Did you mean {quote(by_key[found[0]])}?" if found else ""
