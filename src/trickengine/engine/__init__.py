"""The engine that every game runs on.

This package exports what an app needs to read events, and what a game is written against.
"""

from trickengine._native import keep_docs
from trickengine.engine.actions import Action, Deal, Discard, End, Give, Pass, Play
from trickengine.engine.events import (
    Acted,
    CommonEvent,
    Dealt,
    Event,
    GameOver,
    HandScored,
    Moved,
    SatOut,
    ShowedVoid,
    ThrownIn,
    TrickWon,
)
from trickengine.engine.options import Option, option
from trickengine.engine.phase import HandOver, Phase
from trickengine.engine.protocols import Advice, Bot
from trickengine.engine.rules import Rules
from trickengine.engine.state import State
from trickengine.engine.table import Table
from trickengine.engine.values import Facts, HandResult, Pile, Trick
from trickengine.engine.view import View

__all__ = [
    "Acted",
    "Action",
    "Advice",
    "Bot",
    "CommonEvent",
    "Deal",
    "Dealt",
    "Discard",
    "End",
    "Event",
    "Facts",
    "GameOver",
    "Give",
    "HandOver",
    "HandResult",
    "HandScored",
    "Moved",
    "Option",
    "Pass",
    "Phase",
    "Pile",
    "Play",
    "Rules",
    "SatOut",
    "ShowedVoid",
    "State",
    "Table",
    "ThrownIn",
    "Trick",
    "TrickWon",
    "View",
    "option",
]

keep_docs(HandOver, Phase, State, Table)
