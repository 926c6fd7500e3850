"""Euchre Game Notation (.egn) and its matches (.emn)."""

from trickengine.records.egn.games import read_egn
from trickengine.records.egn.writing import write_game, write_match

__all__ = ["read_egn", "write_game", "write_match"]
