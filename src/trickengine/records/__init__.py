"""Saved games: our log, the journal, and the formats that others write."""

from importlib import import_module
from typing import TYPE_CHECKING

from trickengine.records.record import Line, Note, Record

__all__ = [
    "Journal",
    "Line",
    "Note",
    "Record",
    "dumps",
    "load",
    "loads",
    "read",
    "reads",
    "save",
    "write",
]

if TYPE_CHECKING:
    from trickengine.records.formats import read, reads, write
    from trickengine.records.journal import Journal
    from trickengine.records.log import dumps, load, loads, save
else:
    # Each is imported on first use, so that saving a log loads no outside format and no game.
    _HOMES = {
        "Journal": "journal",
        **dict.fromkeys(("read", "reads", "write"), "formats"),
        **dict.fromkeys(("dumps", "load", "loads", "save"), "log"),
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
