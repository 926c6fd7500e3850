"""The records of Bridge Base Online (.lin), and the links that hold them."""

import re
from collections.abc import Iterator

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.format import Format
from trickengine.records.formats.registry import register_format
from trickengine.records.record import Record

LINK = re.compile(r"(?:handviewer\.html?\?|\?(?=(?:[^\s?]{0,200}[&;])?lin=))", re.IGNORECASE)
_PAIR = re.compile(r"[A-Za-z][A-Za-z0-9]\|")


@register_format
class Lin(Format):
    """Any number of boards, in one run of ``key|value|``."""

    name = "LIN"
    suffixes = (".lin",)

    def confidence(self, start: str) -> float:
        if not _PAIR.match(start):
            return 0
        return 1 if "md|" in start.lower() else 0.5

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        from trickengine.records.formats.lin.boards import read_boards

        return read_boards(lines, lenient=lenient)


@register_format
class HandViewerLinks(Format):
    """Links that have LIN in their ``lin`` parameter, alone or within a message."""

    name = "a hand-viewer link"

    def confidence(self, start: str) -> float:
        link = LINK.search(start)
        if link is None:
            return 0
        return 1 if re.fullmatch(r"[\w:/.-]*", start[: link.start()]) else 0.3

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        from trickengine.records.formats.lin.links import read_links

        return read_links(lines, lenient=lenient)
