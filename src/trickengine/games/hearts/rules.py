"""The options of Hearts."""

from typing import ClassVar

import attrs

from trickengine import Rules, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import Bot, HandOver, option
from trickengine.games.hearts.events import HeartsAction, HeartsEvent
from trickengine.games.hearts.facts import HeartsFacts, HeartsPhase, HeartsTable
from trickengine.games.hearts.play import (
    NO_TRUMPS,
    HeartsTricks,
    holder_of_lowest_club,
    open_hand,
    public_facts,
    score_hand,
)
from trickengine.primitives import Ranking


@register_game
@attrs.frozen(kw_only=True)
class Hearts(Rules[HeartsAction, HeartsEvent, HeartsFacts]):
    """The rules of Hearts.

    >>> Hearts().new_game(seed=7).deal().phase
    'passing'
    """

    name = "hearts"
    players = 4
    pack = pack()
    lowest_score_wins = True
    trick_rules: ClassVar[type[HeartsTricks]] = HeartsTricks
    """The rules of play. A house rule is a subclass of them."""

    target: int | None = option(
        100, "The game ends when a seat reaches this score", minimum=1, optional=True
    )
    hands: int | None = option(None, "The game also ends after this many hands", minimum=1)

    @property
    def is_open_ended(self) -> bool:
        return self.target is None and self.hands is None

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        return (self.target is not None and max(scores) >= self.target) or (
            self.hands is not None and hands_scored >= self.hands
        )

    def hand_size(self, hands_scored: int) -> int:
        return len(self.pack) // self.players

    def ranking(self, trump: Suit | None) -> Ranking:
        return NO_TRUMPS

    def open_hand(self, table: HeartsTable) -> HeartsPhase:
        return open_hand(table)

    def opening_leader(self, table: HeartsTable) -> int:
        """The seat that leads to the first trick."""
        return holder_of_lowest_club(table)

    def score_hand(self, table: HeartsTable) -> HandOver["Hearts", HeartsFacts]:
        """The end of a hand whose tricks have all been played, with each seat's points."""
        return score_hand(table)

    def facts(self, table: HeartsTable) -> HeartsFacts:
        return public_facts(table)

    def basic_bot(self) -> Bot[HeartsAction]:
        from trickengine.games.hearts.bot import choose

        return choose
