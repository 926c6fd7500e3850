"""Finding the records in a folder."""

import os
from collections.abc import Iterator

from trickengine.engine.errors import RecordError
from trickengine.records.files.streams import COMPRESSED_SUFFIXES
from trickengine.records.formats.registry import formats
from trickengine.records.reading import starts_like_record


def record_files(folder: str, encoding: str) -> Iterator[str | OSError | RecordError]:
    """The path of each record in and below a folder, by name, or the error of what is unreadable.

    A file counts by its suffix or by its content. Hidden files and our backups do not, and nor
    does the suffix ``.txt``, which most often holds no game.
    """
    suffixes = tuple(
        suffix + packed
        for each in formats()
        for suffix in each.suffixes
        if suffix != ".txt"
        for packed in ("", *COMPRESSED_SUFFIXES)
    )
    found = _search(folder, suffixes, encoding)
    yield next(found, None) or RecordError("This folder holds no record.")
    yield from found


def _search(folder: str, suffixes: tuple[str, ...], encoding: str) -> Iterator[str | OSError]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError as error:
        yield error
        return
    for entry in entries:
        name = entry.name.lower()
        if name.startswith(".") or name.endswith(".bak"):
            continue
        try:
            if entry.is_dir(follow_symlinks=False):
                yield from _search(entry.path, suffixes, encoding)
            elif entry.is_file() and (
                name.endswith(suffixes) or starts_like_record(entry.path, encoding)
            ):
                yield entry.path
        except OSError as error:
            yield error
