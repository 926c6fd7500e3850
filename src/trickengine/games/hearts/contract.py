"""The contract of Hearts: each seat wants no points, or else all of them."""

from typing import TYPE_CHECKING

from trickengine import Rules, View
from trickengine.engine import Tally
from trickengine.games.hearts.events import HeartsAction, HeartsEvent
from trickengine.games.hearts.facts import HeartsFacts, HeartsTable
from trickengine.primitives import Goal

if TYPE_CHECKING:
    from trickengine.games.hearts.rules import Hearts

HeartsView = View["Hearts", HeartsAction, HeartsEvent, HeartsFacts]


class HeartsContract(Rules[HeartsAction, HeartsEvent, HeartsFacts]):
    __slots__ = ()

    def goals_for(self, table: HeartsTable) -> list[Goal]:
        return [Goal([seat], at_most=0, or_all=True) for seat in range(table.players)]

    def tallies_for(self, view: HeartsView) -> list[Tally]:
        """None, as tricks count for nothing. The facts have each seat's points."""
        return []
