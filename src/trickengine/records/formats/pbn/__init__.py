"""Portable Bridge Notation (.pbn)."""

import re
from collections.abc import Iterator, Sequence

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.format import Format
from trickengine.records.formats.registry import register_format
from trickengine.records.record import Record

_TAG_OR_BANNER = re.compile(r'%|\[\s*([A-Za-z]\w*\s*"|[A-Z]\w* [^\[\]\n]*\](?!\())')
_OTHER_GAME = re.compile(r'\[\s*GameCode\s*"\s*(?!Bridge)\w', re.IGNORECASE)
# Thirteen cards and what parts their suits, after any hands that are left out.
_DEAL = re.compile(r'\[\s*Deal\s*"?\s?\w:\s?([-.]+ ){0,3}[-.\w♣♦♥♠]{15}', re.IGNORECASE)
_ANY_CARDS = re.compile(r'\[\s*Deal\s*"?\s?\w:[-. ]*\w', re.IGNORECASE)
_CONTRACT = re.compile(r'\[\s*Contract\s*"?[1-7](NT?|[CDHS])', re.IGNORECASE)


def is_bridge(start: str) -> bool:
    """Whether text has a deal of Bridge, or a contract and no cards, and names no other game."""
    is_a_board = _DEAL.search(start) or (_CONTRACT.search(start) and not _ANY_CARDS.search(start))
    return bool(is_a_board) and not _OTHER_GAME.search(start)


@register_format
class Pbn(Format):
    """Any number of boards, each a run of tags."""

    name = "PBN"
    suffixes = (".pbn",)
    max_size = 256 << 10

    def confidence(self, start: str) -> float:
        has_the_syntax = _TAG_OR_BANNER.match(start) is not None
        if is_bridge(start):
            # After prose it is read, but a folder's other files are not taken for records.
            return 1 if has_the_syntax or start.startswith(("{", ";")) else 0.4
        return 0.5 if has_the_syntax and "[" in start else 0

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        from trickengine.records.formats.pbn.boards import read_boards

        return read_boards(lines, lenient=lenient)

    def write(self, records: Sequence[Record], suffix: str) -> tuple[str, Sequence[str]]:
        from trickengine.records.formats.pbn.writing import write_boards

        return write_boards(records)
