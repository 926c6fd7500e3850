"""Saved games: our log, the journal, and the formats that others write."""

from trickengine.records.record import Line, Note, Record

__all__ = ["Line", "Note", "Record"]
