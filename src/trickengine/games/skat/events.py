"""The events of Skat."""

from collections.abc import Sequence

import attrs

from trickengine.engine import CommonEvent, Event, Sentence
from trickengine.games.skat.actions import SkatAction
from trickengine.games.skat.facts import SkatFacts


@attrs.frozen
class AuctionWon(Event):
    """One seat is left, and must play a game that is worth its ``bid``."""

    kind = "auction_won"
    declarer: int = attrs.field(metadata={"holds": "seat"})
    bid: int

    def describe(self, names: Sequence[str]) -> str:
        return Sentence("{} is the declarer, at {}.", names[self.declarer], self.bid)


SkatEvent = CommonEvent[SkatAction, SkatFacts] | AuctionWon
