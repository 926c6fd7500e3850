"""The records that a command is given, and the file that it writes."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice

import attrs

from trickengine import RecordError, TrickEngineError
from trickengine.cli.common import warn
from trickengine.engine.errors import printable
from trickengine.records import Record, scan
from trickengine.records.files.disk import write_atomically
from trickengine.records.folders import record_files
from trickengine.records.reading import scan_stream

# The games of a file are counted first, for "game 2 of 5", unless it has more than these.
_COUNTED = 100


@attrs.frozen
class Entry:
    """Game ``number`` of a file, or the error in its place. ``count`` is unknown in a long file."""

    file: str
    number: int
    count: int | None
    game: Record | TrickEngineError | OSError

    def heading(self, *, with_file: bool) -> str:
        """A line that says which game this is, or nothing if there is no other."""
        place = [printable(self.file)] if with_file else []
        if self.count != 1:
            place.append(f"game {self.number}" + (f" of {self.count}" if self.count else ""))
        return f"== {', '.join(place)} ==\n" if place else ""

    def record(self) -> Record:
        """The game, with its warnings printed. Raises the error that stands in its place."""
        if not isinstance(self.game, Record):
            raise self.game
        place = "" if self.count == 1 else f"game {self.number}: "
        for warning in self.game.warnings:
            warn(f"warning: {place}{warning.removeprefix(place)}", self.file)
        return self.game


def add_lenient(parser: argparse.ArgumentParser) -> None:
    """Add ``--lenient``."""
    parser.add_argument(
        "--lenient", action="store_true", help="turn what a real table got wrong into rulings"
    )


def entries(names: Iterable[str], *, lenient: bool, only: int | None = None) -> Iterator[Entry]:
    """The games of files and folders, or of standard input for ``-``, as they are read.

    With ``only``, just the game of that number in each file.
    """
    for name in names:
        is_folder = name != "-" and os.path.isdir(name)
        for file in record_files(name) if is_folder else [name]:
            if isinstance(file, str):
                games = _games(file, lenient)
                yield from _numbered(file, games) if only is None else [_chosen(file, games, only)]
            else:
                yield Entry(name, 1, 1, file)


def _games(name: str, lenient: bool) -> Iterator[Record | RecordError | OSError]:
    try:
        if name != "-":
            yield from scan(name, lenient=lenient)
        elif sys.stdin is None:
            yield RecordError("Standard input is closed.")
        else:
            # Bytes, where there are any, so that the encoding is told as it is for a file.
            stream = getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())
            yield from scan_stream(stream, lenient=lenient)
    except OSError as error:
        yield error


def _numbered(file: str, games: Iterator[Record | RecordError | OSError]) -> Iterator[Entry]:
    first = list(islice(games, _COUNTED + 1))
    count = len(first) if len(first) <= _COUNTED else None
    for number, game in enumerate(chain(first, games), 1):
        yield Entry(file, number, count, game)


def _chosen(file: str, games: Iterator[Record | RecordError | OSError], only: int) -> Entry:
    number, game = 0, None
    for number, game in enumerate(games, 1):
        if number == only:
            return Entry(file, number, 1, game)
    # A file that could not be read at all has a better reason to give.
    if isinstance(game, OSError) or (isinstance(game, RecordError) and number == 1):
        return Entry(file, number, 1, game)
    return Entry(file, only, 1, TrickEngineError(f"--game must be from 1 to {number}, not {only}."))


def write_argument(name: str, text: str, keep_if: Callable[[bytes], bool]) -> None:
    """Write a command's ``OUT``. If ``keep_if`` is true of what it held, say where that now is."""
    if backup := write_atomically(name, text, keep_if=keep_if):
        place = backup if os.path.islink(name) else os.path.join(os.path.dirname(name), backup.name)
        warn(f"warning: What this file held before is kept as {place}", name)
