"""The options of Hearts."""

from typing import ClassVar, Literal

import attrs

from trickengine import CardSet, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import HandOver, option
from trickengine.games.hearts.bot import HeartsStrategy
from trickengine.games.hearts.contract import HeartsContract
from trickengine.games.hearts.facts import HeartsFacts, HeartsPhase, HeartsTable
from trickengine.games.hearts.play import (
    NO_TRUMPS,
    HeartsTricks,
    holder_of_lowest_club,
    open_hand,
    public_facts,
    score_hand,
)
from trickengine.games.hearts.wording import HeartsWording
from trickengine.primitives import Ranking, TargetOrHands

PACKS = {3: pack() - "2D", 4: pack(), 5: pack() - "2D 2C"}


@register_game
@attrs.frozen(kw_only=True)
class Hearts(TargetOrHands, HeartsContract, HeartsWording, HeartsStrategy):
    """The rules of Hearts.

    >>> Hearts().new_game(seed=7).deal().phase
    'passing'
    """

    name = "hearts"
    lowest_score_wins = True
    trick_rules: ClassVar[type[HeartsTricks]] = HeartsTricks
    """The rules of play. A house rule is a subclass of them."""

    target: int | None = option(
        100, "The game ends when a seat reaches this score", minimum=1, optional=True
    )
    hands: int | None = option(None, "The game also ends after this many hands", minimum=1)
    players: int = option(4, "Three play without 2D, and five without 2D and 2C", choices=[3, 4, 5])
    passing: bool = option(True, "Each seat passes three cards before the play")
    pass_together: bool = option(False, "All seats choose their three cards at once, in any order")
    jack_of_diamonds: bool = option(False, "Whoever takes the jack of diamonds scores -10")
    moon: Literal["add", "subtract"] = option(
        "add",
        "Shooting the moon adds 26 to each of the others, or subtracts 26 from the shooter",
        choices=["add", "subtract"],
    )
    points_on_first_trick: bool = option(
        False, "A seat with no club may play a penalty card to the first trick"
    )
    queen_breaks_hearts: bool = option(True, "The queen of spades breaks hearts, as a heart does")
    heart_instead_of_queen: bool = option(
        False, "A leader with only hearts and the queen of spades may lead any of them"
    )
    stop_when_decided: bool = option(
        False, "The hand ends after the trick that holds the last card that scores"
    )

    @property
    def pack(self) -> CardSet:
        return PACKS[self.players]

    def hand_size(self, hands_scored: int) -> int:
        return len(self.pack) // self.players

    def ranking(self, trump: Suit | None) -> Ranking:
        return NO_TRUMPS

    def optional_codes(self) -> dict[str, bool]:
        return {
            "must_lead_two_of_clubs": "2C" in self.pack,
            "must_lead_three_of_clubs": "2C" not in self.pack,
            "no_points_on_first_trick": not self.points_on_first_trick,
        }

    def open_hand(self, table: HeartsTable) -> HeartsPhase:
        return open_hand(table)

    def opening_leader(self, table: HeartsTable) -> int:
        """The seat that leads to the first trick."""
        return holder_of_lowest_club(table)

    def score_hand(self, table: HeartsTable) -> HandOver["Hearts", HeartsFacts]:
        """The end of a hand whose tricks have all been played, with each seat's points."""
        return score_hand(table)

    def facts(self, table: HeartsTable) -> HeartsFacts:
        facts = public_facts(table)
        return facts if table.facts is None else table.with_facts(facts).facts
