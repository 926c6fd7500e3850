"""Hand records of the Trickster Cards app (.pbn, .ptn)."""

from trickengine.records.trickster.hand import read_trickster

__all__ = ["read_trickster"]
