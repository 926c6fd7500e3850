"""The events of Bid Euchre."""

from collections.abc import Sequence

import attrs

from trickengine.engine import CommonEvent, Event, Sentence
from trickengine.games.bid_euchre.actions import Bid, BidEuchreAction
from trickengine.games.bid_euchre.facts import BidEuchreFacts


@attrs.frozen
class ContractMade(Event):
    """The bidding is over. A ``moon`` stands as a ``bid`` for every trick."""

    kind = "contract_made"
    maker: int = attrs.field(metadata={"holds": "seat"})
    bid: Bid
    moon: bool

    def describe(self, names: Sequence[str]) -> str:
        facts = BidEuchreFacts(self.bid, self.maker, self.maker, self.moon)
        return Sentence("{}.", facts.describe(names))


BidEuchreEvent = CommonEvent[BidEuchreAction, BidEuchreFacts] | ContractMade
