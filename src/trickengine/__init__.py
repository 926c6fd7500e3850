"""An engine for trick-taking card games: immutable states, checked moves, replayable logs."""

from importlib import import_module
from typing import TYPE_CHECKING

from trickengine.cards import Card, CardSet, Rank, Suit
from trickengine.engine.errors import (
    IllegalActionError,
    NotationError,
    OptionError,
    RecordError,
    TrickEngineError,
    UnknownGameError,
)
from trickengine.engine.game.registry import game_names, get_game, register_game
from trickengine.engine.game.rules import Rules
from trickengine.engine.knowledge.view import View
from trickengine.engine.match.state import State

__version__ = "1.2.0"

__all__ = [
    "Card",
    "CardSet",
    "IllegalActionError",
    "NotationError",
    "OptionError",
    "Rank",
    "RecordError",
    "Rules",
    "State",
    "Suit",
    "TrickEngineError",
    "UnknownGameError",
    "View",
    "dumps",
    "game_names",
    "get_game",
    "load",
    "loads",
    "register_game",
    "save",
]

if TYPE_CHECKING:
    from trickengine.records import dumps, load, loads, save
else:

    def __getattr__(name):
        # Logs need cattrs, which a program that only plays should not wait for.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module("trickengine.records"), name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
