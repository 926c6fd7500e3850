"""The auction and the play of a PBN board, with their notes."""

import re
from collections.abc import Iterator
from typing import Final, final

from trickengine.engine import Pass
from trickengine.engine.errors import RecordError, quote
from trickengine.records.formats.board.model import Board
from trickengine.records.formats.board.notation import read_call, read_card, read_seat
from trickengine.records.formats.pbn.tags import Tag
from trickengine.records.replaying.moves import WrittenMove

_WORD: Final = re.compile(r"=\w{1,9}=|\$\d+|[!?]+|\^\w?|[*+]|[^\s=$!?^*+]+|\S")
_IRREGULAR: Final = {
    "^I": "an insufficient bid",
    "^S": "a call out of turn",
    "^R": "a revoke",
    "^L": "a lead out of turn",
}


@final
class Footnotes:
    """The ``Note`` tags of a board. The auction and the play may each number theirs from 1."""

    def __init__(self, tags: list[Tag]) -> None:
        self._texts: dict[tuple[str, str], str] = {}
        self._unused: dict[object, str] = {}
        # One long note may be pointed to again and again.
        self._room = 256 << 10
        section = "auction"
        for tag in tags:
            if tag.key in ("auction", "play"):
                section = tag.key
            elif tag.key == "note":
                number, colon, text = tag.value.partition(":")
                key = (section, number.strip())
                if colon and key not in self._texts:
                    self._texts[key] = self._unused[key] = text.strip()
                else:
                    self._unused[len(self._unused)] = tag.value.strip()

    def text(self, section: str, number: str, line: int) -> str:
        """The note that ``=number=`` points to. One with no text is a bare alert."""
        for key in ((section, number), ("auction", number), ("play", number)):
            if key in self._texts:
                self._unused.pop(key, None)
                self._room -= len(self._texts[key])
                if self._room < 0:
                    raise RecordError("The notes of this board come to over 256 KiB.", line=line)
                return self._texts[key] or "Alert"
        return "Alert"

    def unused(self) -> list[str]:
        """The notes that nothing has pointed to."""
        return [text for text in self._unused.values() if text]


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
            board.is_in_progress = True
        elif word not in ("-", "*"):
            calls.append(WrittenMove(read_call(word, line), line))
    if calls and tag.value.strip():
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
    notes, count = board.calls[-1].notes if board.calls else board.notes, 0
    for word, line, is_note in _words(tag, footnotes):
        if is_note:
            notes.append(word)
        elif word == "*":
            notes = board.last_notes
        else:
            if count % 4 == 0:
                board.rows.append({})
            if word == "+":
                board.is_in_progress = True
            elif word not in ("-", "--"):
                if board.leader is None:
                    board.leader = read_seat(tag.value, tag.line)
                move = WrittenMove(read_card(word, line), line)
                board.rows[-1][(board.leader + count) % 4] = move
                notes = move.notes
            count += 1


def _words(tag: Tag, footnotes: Footnotes) -> Iterator[tuple[str, int, bool]]:
    """Each word of a section with its line, and whether it is the text of a note."""
    for row in tag.rows:
        line, text = row.line, row.text
        if row.is_comment:
            if text:
                yield text, line, True
            continue
        for word in _WORD.findall(text):
            if word[0] == "^":
                kind = _IRREGULAR.get(word.upper(), "something irregular")
                raise RecordError(f"{quote(word)} marks {kind}, which is not read.", line=line)
            if word[0] == "=" and len(word) > 2:
                yield footnotes.text(tag.key, word[1:-1], line), line, True
            else:
                yield word, line, word[0] in "!?$"
