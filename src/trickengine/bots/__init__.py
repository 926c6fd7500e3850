"""Players for the empty seats. A bot takes a view and returns an action, so it cannot cheat."""

from trickengine.bots.beginner import easy
from trickengine.bots.playing import play_out
from trickengine.bots.searching import search
from trickengine.bots.simple import basic, random

__all__ = ["basic", "easy", "play_out", "random", "search"]
