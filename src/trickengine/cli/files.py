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
from trickengine.records.files.text import UTF_8, check_encoding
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
        for warning in self.game.warnings:
            self.warn(warning)
        return self.game

    def warn(self, warning: str) -> None:
        """Print a warning about this game."""
        place = "" if self.count == 1 else f"game {self.number}: "
        warn(f"warning: {place}{warning.removeprefix(place)}", self.file)


def add_reading(parser: argparse.ArgumentParser) -> None:
    """Add the flags for how records are read, which ``entries`` takes."""
    parser.add_argument(
        "--lenient", action="store_true", help="turn what a real table got wrong into rulings"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="how the files are encoded, if not in UTF-8"
    )


def entries(
    names: Iterable[str],
    flags: argparse.Namespace,
    *,
    only: int | None = None,
    but_not: str | None = None,
) -> Iterator[Entry]:
    """The games of files and folders, or of standard input for ``-``, as they are read.

    With ``only``, just the game of that number in each file. The file ``but_not`` is passed over
    where it is found in a folder.
    """
    encoding = flags.encoding or UTF_8
    check_encoding(encoding)
    for name in names:
        is_folder = name != "-" and os.path.isdir(name)
        for file in record_files(name, encoding) if is_folder else [name]:
            if not isinstance(file, str):
                yield Entry(name, 1, 1, file)
            elif not (is_folder and but_not and is_same_file(file, but_not)):
                games = _games(file, flags.lenient, encoding)
                yield from _numbered(file, games) if only is None else [_chosen(file, games, only)]


def is_same_file(one: str, other: str) -> bool:
    """Whether two names lead to one file that exists."""
    return os.path.exists(one) and os.path.exists(other) and os.path.samefile(one, other)


def _games(name: str, lenient: bool, encoding: str) -> Iterator[Record | RecordError | OSError]:
    try:
        if name != "-":
            yield from scan(name, lenient=lenient, encoding=encoding)
        elif sys.stdin is None:
            yield RecordError("Standard input is closed.")
        else:
            # Bytes, where there are any, so that they are read as a file is.
            given = getattr(sys.stdin, "buffer", None)
            stream = given or io.BytesIO(sys.stdin.read().encode(encoding))
            yield from scan_stream(stream, lenient=lenient, encoding=encoding)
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


def write_argument(
    name: str, text: str, keep_if: Callable[[bytes], bool], *, is_secret: bool = False
) -> None:
    """Write a command's ``OUT``. If ``keep_if`` is true of what it held, say where that now is."""
    if backup := write_atomically(name, text, is_secret=is_secret, keep_if=keep_if):
        place = backup if os.path.islink(name) else os.path.join(os.path.dirname(name), backup.name)
        warn(f"warning: What this file held before is kept as {place}", name)
