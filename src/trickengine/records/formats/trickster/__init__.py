"""Hand records of the Trickster Cards app (.pbn, .ptn), a dialect of PBN."""

import re
from collections.abc import Iterator

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.format import Format
from trickengine.records.formats.pbn import is_bridge
from trickengine.records.formats.registry import register_format
from trickengine.records.record import Record

_TAG_OR_BANNER = re.compile(r'%|\[[A-Za-z]+\s*"')
# Its own banner and tags, or a deal whose first hand is too short to be one of Bridge.
_MARK = re.compile(
    r'^[ \t]*(% PTN|\[\s*(GameCode|GameOptionsJson|Undealt|Cards(Added|Removed|Passed))\s*"'
    r'|\[\s*Deal\s*"\w:(\.{0,4}\w){5}\.{0,4} )',
    re.IGNORECASE | re.MULTILINE,
)


@register_format
class Trickster(Format):
    """One hand of Euchre."""

    name = "Trickster"
    suffixes = (".pbn", ".ptn")

    def confidence(self, start: str) -> float:
        if not _TAG_OR_BANNER.match(start) or is_bridge(start):
            return 0
        return 1 if _MARK.search(start) else 0.1

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        from trickengine.records.formats.trickster.hand import read_trickster

        yield read_trickster(lines.text(), lenient)
