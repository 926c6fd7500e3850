"""All that a game is written with, in one import: ``from trickengine import kit``.

``Game[Actions, Facts]`` is a base for the rules, given only the game's own actions. It stands for
``Rules`` with ``Deal``, ``Play`` and ``End`` added to them, and with the engine's events.
``frozen``, ``field`` and ``evolve`` are those of attrs.
"""

from typing import TypeAlias, TypeVar

from attrs import evolve, field, frozen

from trickengine.cards import JOKER, Card, CardSet, Rank, Suit, pack
from trickengine.engine import (
    Action,
    AtOnce,
    BidTerms,
    CommonEvent,
    Deal,
    Discard,
    End,
    Event,
    Facts,
    Give,
    HandOver,
    OpenBid,
    Pass,
    Phase,
    Pile,
    Play,
    Prompt,
    Refusal,
    Rules,
    Sentence,
    Statement,
    Table,
    Tally,
    Trick,
    View,
    option,
)
from trickengine.engine.game.registry import register_game
from trickengine.primitives import (
    Auction,
    Choice,
    Discarding,
    Duty,
    FaceDown,
    Giving,
    Goal,
    NameTrump,
    NamingTrump,
    Passing,
    Ranking,
    Round,
    SuitBid,
    TargetOrHands,
    TrickRules,
    around,
    card_not_held,
    left_of,
    paid_to,
    side_points,
)

_A = TypeVar("_A", bound=Action)
_F = TypeVar("_F", bound=Facts)

Game: TypeAlias = Rules[Deal | Play | End | _A, CommonEvent[Deal | Play | End | _A, _F], _F]

__all__ = [
    "JOKER",
    "Action",
    "AtOnce",
    "Auction",
    "BidTerms",
    "Card",
    "CardSet",
    "Choice",
    "CommonEvent",
    "Deal",
    "Discard",
    "Discarding",
    "Duty",
    "End",
    "Event",
    "FaceDown",
    "Facts",
    "Game",
    "Give",
    "Giving",
    "Goal",
    "HandOver",
    "NameTrump",
    "NamingTrump",
    "OpenBid",
    "Pass",
    "Passing",
    "Phase",
    "Pile",
    "Play",
    "Prompt",
    "Rank",
    "Ranking",
    "Refusal",
    "Round",
    "Rules",
    "Sentence",
    "Statement",
    "Suit",
    "SuitBid",
    "Table",
    "Tally",
    "TargetOrHands",
    "Trick",
    "TrickRules",
    "View",
    "around",
    "card_not_held",
    "evolve",
    "field",
    "frozen",
    "left_of",
    "option",
    "pack",
    "paid_to",
    "register_game",
    "side_points",
]
