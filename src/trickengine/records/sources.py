"""Where games come from: states, records and the files that hold them."""

import os
from collections.abc import Sequence
from typing import TypeAlias

from trickengine.engine import State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.records.record import Record, as_record

Source: TypeAlias = State | Record | str | os.PathLike[str]


def records_in(source: Source | Sequence[Source]) -> tuple[Record, ...]:
    """The games of a state, a record or a file, or of several of them."""
    if isinstance(source, (State, Record)):
        return (as_record(source),)
    if isinstance(source, (str, os.PathLike)):
        from trickengine.records.reading import read

        return read(source)
    if isinstance(source, (tuple, list)) and source:
        return tuple(record for part in source for record in records_in(part))
    raise TrickEngineError(f"{quote(source)} is not a state, a record or the path of one.")


def only_record_in(source: Source, job: str) -> Record:
    """The one game of a source, for a job such as ``summary`` that takes no match."""
    record, *others = records_in(source)
    if others:
        raise TrickEngineError(
            f"A {job} is of one game, not {1 + len(others)}: "
            "take each of trickengine.records.read(path) in turn."
        )
    return record
