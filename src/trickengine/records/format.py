"""What a format of records must say and do."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from trickengine.engine.errors import RecordError
from trickengine.records.files.lines import Lines
from trickengine.records.record import Record


class Format:
    """A way to write games down. Subclass it, and pass the subclass to ``register_format``."""

    name: ClassVar[str]
    """What messages call it."""
    suffixes: ClassVar[tuple[str, ...]] = ()
    """The endings of its files, in lower case and with the dot. They pick files from a folder,
    and the format to write. They never decide how a file is read."""
    max_size: ClassVar[int] = 1 << 20
    """The characters that may be read for one game."""

    def confidence(self, start: str) -> float:
        """How sure it is, from 0 to 1, that text which starts so is in this format.

        ``start`` is up to 64 KiB, from the first character that is not blank. The surest format
        reads the file, and none does at 0. Give 1 for a mark that only this format has.
        """
        raise NotImplementedError

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        """Each game as it is read, or the error that refuses it. Raising one ends the file.

        With ``lenient``, what the table got wrong becomes a ruling, with a warning and a note.
        """
        raise NotImplementedError

    def write(self, records: Sequence[Record], suffix: str) -> tuple[str, Sequence[str]]:
        """The text of a file of one game or more, and a sentence for each thing that it lacks.

        Raises ``RecordError`` if it cannot hold the games. A format that is only read omits this.
        """
        raise NotImplementedError
