"""Games as a person types them after playing at a real table (.txt), for every game.

``syntax`` cuts a file into rows, whose ``words`` and ``phrases`` are read by the game. ``heading``
starts a game, and ``hands`` gathers what is said of each hand. ``table`` takes those in turn, and
``playing`` replays each one, with ``blame`` for what is wrong and ``doubts`` for what is missing.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.format import Format
from trickengine.records.formats.registry import register_format
from trickengine.records.record import Record

_LABEL = re.compile(r"^[^\w\n]{0,80}(game|players|dealer|bidding|tricks)[ \t\d]{0,9}:", re.I | re.M)
# Prose around a fenced record or around PBN may well speak of the game and the dealer.
_WITHIN = re.compile(r'^(```|~~~|% P[BT]N|\[\w+ ")', re.M)
_OTHER_FORMAT = re.compile(r'%|\[\s*\w+\s*"|\{\s*"|\(;')


@register_format
class TypedGames(Format):
    """Lines with labels, such as ``Dealer: Di``."""

    name = "typed"
    suffixes = (".txt",)

    def confidence(self, start: str) -> float:
        if _OTHER_FORMAT.match(start) or _WITHIN.search(start):
            return 0
        # Zeros are what UTF-16 looks like, and such a file must be named rather than passed over.
        text = unicodedata.normalize("NFKC", start).replace("\0", "")
        labels = {label.lower() for label in _LABEL.findall(text)}
        return 0.9 if len(labels) > 1 else 0.4 * (labels == {"game"})

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        from trickengine.records.formats.typed.games import read_games

        return read_games(lines, lenient)

    def write(self, records: Sequence[Record], suffix: str) -> tuple[str, Sequence[str]]:
        from trickengine.records.formats.typed.writing import write_games

        return write_games(records)
