"""The archive of the International Skat Server (.sgf), which has a game on each line."""

import re
from collections.abc import Iterator

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.format import Format
from trickengine.records.formats.registry import register_format
from trickengine.records.record import Record

_GAME = re.compile(r"^[ \t]*\(;.{0,500}?GM *\[Skat\]", re.IGNORECASE | re.MULTILINE)


@register_format
class SkatServer(Format):
    """Any number of games of Skat, of one hand each."""

    name = "the Skat server's lines"
    suffixes = (".sgf",)

    def confidence(self, start: str) -> float:
        if game := _GAME.search(start):
            return 1 if game.start() == 0 else 0.5
        # Go and other games have the same syntax, and are then refused for what they are.
        return 0.1 if start.startswith("(;") else 0

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        from trickengine.records.formats.skat_server.games import read_games

        return read_games(lines, lenient=lenient)
