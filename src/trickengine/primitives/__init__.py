"""What games are made of: turn order, rounds and auctions, exchanges, rankings and trick play."""

from trickengine._native import keep_docs
from trickengine.engine.values.contract import Goal
from trickengine.primitives.auctions import Auction, Round
from trickengine.primitives.choices import Choice
from trickengine.primitives.duties import Duty, FaceDown, card_not_held
from trickengine.primitives.endings import TargetOrHands
from trickengine.primitives.exchanges import Discarding, Giving, Passing
from trickengine.primitives.outlook import Outlook
from trickengine.primitives.ranking import Ranking
from trickengine.primitives.stakes import paid_to, side_points
from trickengine.primitives.strains import NameTrump, NamingTrump, SuitBid
from trickengine.primitives.trick_rules import TrickRules
from trickengine.primitives.turns import around, left_of

__all__ = [
    "Auction",
    "Choice",
    "Discarding",
    "Duty",
    "FaceDown",
    "Giving",
    "Goal",
    "NameTrump",
    "NamingTrump",
    "Outlook",
    "Passing",
    "Ranking",
    "Round",
    "SuitBid",
    "TargetOrHands",
    "TrickRules",
    "around",
    "card_not_held",
    "left_of",
    "paid_to",
    "side_points",
]

keep_docs(Auction, Choice, Discarding, Duty, FaceDown, Giving, Outlook, Passing)
keep_docs(Ranking, Round, TrickRules)
