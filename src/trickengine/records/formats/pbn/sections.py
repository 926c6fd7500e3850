"""The auction and the play of a PBN board, with their notes."""

import re
from collections.abc import Iterator
from typing import Final, final

from trickengine.engine import Pass
from trickengine.engine.errors import RecordError, quote
from trickengine.records.formats.board.model import Board
from trickengine.records.formats.board.notation import read_call, read_card, read_seat
from trickengine.records.formats.pbn.grouping import value_of
from trickengine.records.formats.pbn.tags import SECTIONS, Row, Tag, with_symbols
from trickengine.records.replaying.moves import WrittenMove

_WORD: Final = re.compile(r"=\w{1,9}=|\$\d+|[!?]+|\^\w?|[*+]|[^\s=$!?^*+]+|\S")
_MORE_OF_A_NOTE: Final = re.compile(r"=([0-9]{1,9})=\s(.*)", re.DOTALL)
_IRREGULAR: Final = {
    "^I": "an insufficient bid",
    "^S": "a call out of turn",
    "^R": "a revoke",
    "^L": "a lead out of turn",
}


@final
class Footnotes:
    """The ``Note`` tags of a board. The auction and the play may each number theirs from 1.

    A call has one reference, so we write its further notes under the tag, as ``{=1= text}``.
    """

    def __init__(self, tags: list[Tag]) -> None:
        self._texts: dict[tuple[str, str], list[str]] = {}
        self._unused: dict[object, list[str]] = {}
        self._taken: set[Row] = set()
        # One long note may be pointed to again and again.
        self._room = 256 << 10
        section = "auction"
        for tag in tags:
            if tag.key in SECTIONS:
                section = tag.key
            elif tag.key == "note":
                number, colon, text = tag.value.partition(":")
                key = (section, number.strip())
                if colon and key not in self._texts:
                    texts = [with_symbols(text.strip()), *self._further(tag, key[1])]
                    self._texts[key] = self._unused[key] = [each for each in texts if each]
                else:
                    self._unused[tag] = [tag.value.strip()]

    def _further(self, tag: Tag, number: str) -> list[str]:
        texts = []
        for row in tag.rows:
            match = _MORE_OF_A_NOTE.fullmatch(row.text)
            if row.is_comment and match and match[1] == number:
                self._taken.add(row)
                texts.append(match[2])
        return texts

    def takes(self, comment: Row) -> bool:
        """Whether a comment belongs to a note."""
        return comment in self._taken

    def texts(self, section: str, number: str, line: int) -> list[str]:
        """The notes that ``=number=`` points to. One with no text is a bare alert."""
        for key in ((section, number), ("auction", number), ("play", number)):
            if key in self._texts:
                self._unused.pop(key, None)
                self._room -= sum([len(text) for text in self._texts[key]])
                if self._room < 0:
                    raise RecordError("The notes of this board come to over 256 KiB.", line=line)
                return self._texts[key] or ["Alert"]
        return ["Alert"]

    def unused(self) -> list[str]:
        """The notes that nothing has pointed to."""
        return [text for texts in self._unused.values() for text in texts if text]


def read_auction(tag: Tag, board: Board, footnotes: Footnotes) -> None:
    """Give a board the calls of its ``Auction`` tag."""
    skipped, calls = 0, board.calls
    for word, line, is_note in _words(tag, footnotes):
        if is_note:
            (calls[-1].notes if calls else board.notes).append(word)
        elif word == "-" and not calls:
            skipped += 1
        elif word.upper() == "AP":
            calls += [WrittenMove(Pass(), line) for _ in range(_passes_to_end(calls))]
        elif word == "+":
            board.is_auction_open = board.is_in_progress = True
        elif word not in ("-", "--", "*"):
            calls.append(WrittenMove(read_call(word, line), line))
    if calls and value_of(tag):
        board.first_caller = (read_seat(tag.value, tag.line) + skipped) % 4


def _passes_to_end(calls: list[WrittenMove]) -> int:
    passes = 0
    for call in reversed(calls[-4:]):
        if not isinstance(call.action, Pass):
            return 3 - passes
        passes += 1
    return 4 - passes


def read_play(tag: Tag, board: Board, footnotes: Footnotes) -> None:
    """Give a board the rows of its ``Play`` tag, whose columns are seats from the leader on."""
    notes, count, is_ended = board.calls[-1].notes if board.calls else board.notes, 0, False
    for word, line, is_note in _words(tag, footnotes):
        if is_note:
            notes.append(word)
        elif word == "*":
            notes, is_ended = board.last_notes, True
        else:
            if count % 4 == 0:
                board.rows.append([None, None, None, None])
            if word == "+":
                board.is_in_progress = True
            elif word not in ("-", "--"):
                if board.first_column is None and value_of(tag):
                    board.first_column = read_seat(tag.value, tag.line)
                move = WrittenMove(read_card(word, line), line)
                board.rows[-1][count % 4], notes = move, move.notes
            count += 1
    board.may_go_on = not is_ended and any(map(any, board.rows))


def _words(tag: Tag, footnotes: Footnotes) -> Iterator[tuple[str, int, bool]]:
    """Each word of a section with its line, and whether it is the text of a note."""
    for row in tag.rows:
        line, text = row.line, row.text
        if row.is_comment or row.is_prose:
            if text and row.is_comment:
                yield text, line, True
            continue
        for word in _WORD.findall(text):
            if word[0] == "^":
                kind = _IRREGULAR.get(word.upper(), "something irregular")
                raise RecordError(f"{quote(word)} marks {kind}, which is not read.", line=line)
            if word[0] == "=" and len(word) > 2:
                for note in footnotes.texts(tag.key, word[1:-1], line):
                    yield note, line, True
            else:
                yield word, line, word[0] in "!?$"
