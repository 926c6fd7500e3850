"""The engine that every game runs on.

This package exports what an app needs to read events and make rulings, and what a game is
written against.
"""

from trickengine._native import keep_docs
from trickengine.engine import old_pickles as old_pickles
from trickengine.engine.game.options import Option, option
from trickengine.engine.game.protocols import Advice, Bot, Reason
from trickengine.engine.game.rules import Rules
from trickengine.engine.hand.phase import AtOnce, HandOver, Phase
from trickengine.engine.hand.table import Table
from trickengine.engine.knowledge.view import View
from trickengine.engine.match.state import State
from trickengine.engine.values.actions import Action, Deal, Discard, End, Give, OpenBid, Pass, Play
from trickengine.engine.values.caching import interned
from trickengine.engine.values.contract import BidTerms
from trickengine.engine.values.events import (
    Acted,
    CommonEvent,
    Dealt,
    Event,
    GameOver,
    HandScored,
    Looked,
    Moved,
    Ruled,
    SatOut,
    ShowedVoid,
    Shown,
    Stated,
    ThrownIn,
    TrickWon,
)
from trickengine.engine.values.facts import Facts
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.prompts import Prompt
from trickengine.engine.values.refusals import Refusal
from trickengine.engine.values.rulings import Award, Claim, Forfeit, Misdeal, NextDealer, Ruling
from trickengine.engine.values.sentences import Sentence, SuitSign
from trickengine.engine.values.statements import Statement
from trickengine.engine.values.tally import Tally
from trickengine.engine.values.trick import Trick

__all__ = [
    "Acted",
    "Action",
    "Advice",
    "AtOnce",
    "Award",
    "BidTerms",
    "Bot",
    "Claim",
    "CommonEvent",
    "Deal",
    "Dealt",
    "Discard",
    "End",
    "Event",
    "Facts",
    "Forfeit",
    "GameOver",
    "Give",
    "HandOver",
    "HandResult",
    "HandScored",
    "Looked",
    "Misdeal",
    "Moved",
    "NextDealer",
    "OpenBid",
    "Option",
    "Pass",
    "Phase",
    "Pile",
    "Play",
    "Prompt",
    "Reason",
    "Refusal",
    "Ruled",
    "Rules",
    "Ruling",
    "SatOut",
    "Sentence",
    "ShowedVoid",
    "Shown",
    "State",
    "Stated",
    "Statement",
    "SuitSign",
    "Table",
    "Tally",
    "ThrownIn",
    "Trick",
    "TrickWon",
    "View",
    "interned",
    "option",
]

keep_docs(AtOnce, HandOver, Phase, Refusal, State, Table)
