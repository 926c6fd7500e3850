"""Saved games: our log, the journal, and the formats that others write."""

from importlib import import_module
from typing import TYPE_CHECKING

from trickengine.records.record import Line, Note, Record

__all__ = [
    "Format",
    "Journal",
    "Line",
    "Lines",
    "Note",
    "Record",
    "dumps",
    "load",
    "loads",
    "read",
    "reads",
    "register_format",
    "save",
    "write",
]

if TYPE_CHECKING:
    from trickengine.records.files.lines import Lines
    from trickengine.records.format import Format
    from trickengine.records.formats.registry import register_format
    from trickengine.records.live.journal import Journal
    from trickengine.records.log.game import dumps, load, loads, save
    from trickengine.records.reading import read, reads
    from trickengine.records.writing import write
else:
    # Each is imported on first use, so that saving a log loads no outside format and no game.
    _HOMES = {
        "Format": "format",
        "Journal": "live.journal",
        "Lines": "files.lines",
        "register_format": "formats.registry",
        "write": "writing",
        **dict.fromkeys(("read", "reads"), "reading"),
        **dict.fromkeys(("dumps", "load", "loads", "save"), "log.game"),
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
