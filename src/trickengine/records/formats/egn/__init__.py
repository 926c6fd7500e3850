"""Euchre Game Notation (.egn) and its matches (.emn)."""

from collections.abc import Iterator, Sequence

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.files.text import MAX_SIZE, parse_json
from trickengine.records.format import Format
from trickengine.records.formats.registry import register_format
from trickengine.records.record import Record


@register_format
class Egn(Format):
    """A game, or a match of several, as one JSON object."""

    name = "EGN"
    suffixes = (".egn", ".emn")
    max_size = MAX_SIZE

    def confidence(self, start: str) -> float:
        if not start.startswith("{"):
            return 0
        # The keys may come in any order, so any other JSON may yet turn out to be EGN.
        return 1 if '"fileType"' in start else 0.1

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        from trickengine.records.formats.egn.games import read_egn

        data = parse_json(lines.text())
        if "fileType" not in data:
            raise RecordError(
                "This JSON is in no known format: it has neither the 'format' that begins a log, "
                "on one line, nor the 'fileType' of EGN."
            )
        yield from read_egn(data, lenient)

    def write(self, records: Sequence[Record], suffix: str) -> tuple[str, Sequence[str]]:
        from trickengine.records.formats.egn.writing import write_game, write_match

        if suffix == ".emn":
            return write_match(records)
        if len(records) > 1:
            raise RecordError(
                f"A {suffix} file holds one game, not {len(records)}: "
                "choose one, as with --game N, or write a .emn."
            )
        return write_game(records[0])
