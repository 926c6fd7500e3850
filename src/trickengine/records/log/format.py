"""The log, as one of the formats."""

from collections.abc import Iterator, Sequence

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.files.text import MAX_SIZE
from trickengine.records.format import Format
from trickengine.records.log.game import dumps, read_log
from trickengine.records.log.header import is_log
from trickengine.records.record import Record


class Log(Format):
    """One game as JSON Lines."""

    name = "a trickengine log"
    suffixes = (".jsonl", ".ndjson", ".log")
    max_size = MAX_SIZE

    def confidence(self, start: str) -> float:
        if is_log(start):
            return 1
        return 0.2 if start.startswith("{") and '"action"' in start else 0

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        text = lines.text()
        if not is_log(text):
            raise RecordError("This looks like a log, but its first line is not a whole header.")
        yield read_log(text)

    def write(self, records: Sequence[Record], suffix: str) -> tuple[str, Sequence[str]]:
        if len(records) > 1:
            raise RecordError(
                f"A {suffix} file holds one game, not {len(records)}: "
                "choose one, as with --game N, or write a format that holds several."
            )
        return dumps(records[0]), ()
