"""Writing games in the format that a file's suffix names."""

import os
from collections.abc import Iterable, Sequence

from trickengine.engine.errors import RecordError, listed, quote
from trickengine.engine.match.state import State
from trickengine.records.files.disk import FilePath, write_atomically
from trickengine.records.formats.registry import writer_of, writers
from trickengine.records.record import Record, as_record, holds_secrets


def write(records: State | Record | Iterable[State | Record], path: FilePath) -> tuple[str, ...]:
    """Write games in the format that the path's extension names, such as ``.jsonl`` for a log.

    Returns a sentence for each thing that the format could not hold. Raises ``RecordError`` if it
    cannot hold the games themselves. If writing fails, an existing file is left whole. A new one
    is for its owner alone if a game is not over.
    """
    games = [as_record(game) for game in (records if isinstance(records, Iterable) else [records])]
    text, losses = render(games, path)
    write_atomically(path, text, is_secret=holds_secrets(games))
    return tuple(losses)


def render(games: Sequence[Record], path: FilePath) -> tuple[str, list[str]]:
    """The text that ``write`` would put in this file, and what the format cannot hold."""
    extension = os.path.splitext(path)[1].lower()
    writer = writer_of(extension)
    if writer is None:
        raise RecordError(
            f"No format is written for the extension {quote(extension)}: "
            f"use {listed(writers(), 'or')}."
        )
    if not games:
        raise RecordError("There is no game to write.")
    text, losses = writer.write(games, extension)
    return text, list(losses)
