"""The events of Napoleon."""

from collections.abc import Sequence

import attrs

from trickengine.engine import CommonEvent, Event, Sentence
from trickengine.games.napoleon.actions import Bid, NapoleonAction
from trickengine.games.napoleon.facts import NapoleonFacts


@attrs.frozen
class AuctionWon(Event):
    """A bid stands: its bidder is Napoleon, and its suit is trump."""

    kind = "auction_won"
    napoleon: int = attrs.field(metadata={"holds": "seat"})
    bid: Bid

    def describe(self, names: Sequence[str]) -> str:
        words = "{} is Napoleon, and needs {} scoring cards with {} as trump."
        return Sentence(words, names[self.napoleon], self.bid.number, self.bid.suit)


@attrs.frozen
class PartnerRevealed(Event):
    """The sides are public. ``partner`` is ``None`` if Napoleon is alone."""

    kind = "partner_revealed"
    napoleon: int = attrs.field(metadata={"holds": "seat"})
    partner: int | None = attrs.field(metadata={"holds": "seat"})

    def describe(self, names: Sequence[str]) -> str:
        if self.partner is None:
            return Sentence("{} has no partner.", names[self.napoleon])
        return Sentence("{} is the partner.", names[self.partner])


NapoleonEvent = CommonEvent[NapoleonAction, NapoleonFacts] | AuctionWon | PartnerRevealed
