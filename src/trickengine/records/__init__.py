"""Saved games: our log, the journal, the store, and the formats that others write."""

from importlib import import_module
from typing import TYPE_CHECKING

from trickengine.records.record import Line, Note, Record

__all__ = [
    "Format",
    "GameEntry",
    "GameExistsError",
    "GameNotFoundError",
    "GameStore",
    "Journal",
    "Line",
    "Lines",
    "Note",
    "Record",
    "StoredGame",
    "check_step",
    "dumps",
    "header_line",
    "load",
    "loads",
    "read",
    "reads",
    "register_format",
    "save",
    "scan",
    "step_line",
    "write",
]

if TYPE_CHECKING:
    from trickengine.records.files.lines import Lines
    from trickengine.records.format import Format
    from trickengine.records.formats.registry import register_format
    from trickengine.records.live.journal import Journal
    from trickengine.records.live.requests import check_step
    from trickengine.records.live.store import GameStore
    from trickengine.records.live.stored_game import (
        GameEntry,
        GameExistsError,
        GameNotFoundError,
        StoredGame,
    )
    from trickengine.records.log.game import dumps, header_line, load, loads, save, step_line
    from trickengine.records.reading import read, reads, scan
    from trickengine.records.writing import write
else:
    # Each is imported on first use, so that saving a log loads no outside format and no game.
    _HOMES = {
        "Format": "format",
        "GameStore": "live.store",
        "Journal": "live.journal",
        "Lines": "files.lines",
        "check_step": "live.requests",
        "register_format": "formats.registry",
        "write": "writing",
        **dict.fromkeys(("read", "reads", "scan"), "reading"),
        **dict.fromkeys(("dumps", "header_line", "load", "loads", "save", "step_line"), "log.game"),
        **dict.fromkeys(
            ("GameEntry", "GameExistsError", "GameNotFoundError", "StoredGame"), "live.stored_game"
        ),
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
