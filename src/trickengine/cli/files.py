"""The records that a command is given."""

import sys

from trickengine import RecordError
from trickengine.cli.common import warn
from trickengine.records import Record, read, reads
from trickengine.records.files import read_stream


def read_argument(name: str) -> tuple[Record, ...]:
    """The games in a file, or on standard input for ``-``. Their warnings are printed."""
    records = reads(_standard_input()) if name == "-" else read(name)
    for record in records:
        for warning in record.warnings:
            warn(f"warning: {warning}", name)
    return records


def _standard_input() -> str | bytes:
    if sys.stdin is None:
        raise RecordError("Standard input is closed.")
    # Bytes, where there are any, so that the encoding is told as it is for a file.
    return read_stream(sys.stdin.buffer) if hasattr(sys.stdin, "buffer") else sys.stdin.read()
