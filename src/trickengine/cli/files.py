"""The records that a command is given, and the file that it writes."""

import os
import sys
from collections.abc import Callable

from trickengine import RecordError
from trickengine.cli.common import warn
from trickengine.records import Record, read, reads
from trickengine.records.files.disk import read_stream, write_atomically


def read_argument(name: str) -> tuple[Record, ...]:
    """The games in a file, or on standard input for ``-``. Their warnings are printed."""
    records = reads(_standard_input()) if name == "-" else read(name)
    for record in records:
        for warning in record.warnings:
            warn(f"warning: {warning}", name)
    return records


def write_argument(name: str, text: str, keep_if: Callable[[bytes], bool]) -> None:
    """Write a command's ``OUT``. If ``keep_if`` is true of what it held, say where that now is."""
    if backup := write_atomically(name, text, keep_if=keep_if):
        place = backup if os.path.islink(name) else os.path.join(os.path.dirname(name), backup.name)
        warn(f"warning: What this file held before is kept as {place}", name)


def _standard_input() -> str | bytes:
    if sys.stdin is None:
        raise RecordError("Standard input is closed.")
    # Bytes, where there are any, so that the encoding is told as it is for a file.
    return read_stream(sys.stdin.buffer) if hasattr(sys.stdin, "buffer") else sys.stdin.read()
