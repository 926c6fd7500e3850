"""What the table knows of a Napoleon hand."""

from collections.abc import Sequence

import attrs

from trickengine import Card, CardSet
from trickengine.engine import CommonEvent, Event, Facts
from trickengine.games.napoleon.actions import Bid, NapoleonAction


@attrs.frozen
class NapoleonFacts(Facts):
    """The public facts of the latest hand.

    ``bid`` is the highest so far, by ``bidder``, who becomes ``napoleon`` when the auction ends.
    ``partner`` holds the ``called`` card; it is ``None`` while that is a secret, and for a lone
    Napoleon. ``discarded`` is the scoring cards that went face up, and ``captured`` those that
    each seat has taken.
    """

    bid: Bid | None = None
    bidder: int | None = None
    napoleon: int | None = None
    called: Card | None = None
    partner: int | None = None
    discarded: CardSet = attrs.Factory(CardSet)
    captured: tuple[CardSet, ...] = ()

    def describe(self, names: Sequence[str]) -> str:
        if self.bid is None or self.bidder is None:
            return ""
        contract = f"{self.bid.number} in {self.bid.suit.plural}"
        if self.napoleon is None:
            return f"{names[self.bidder]} has bid {contract}"
        text = f"{names[self.napoleon]} is Napoleon, for {contract}"
        if self.called is not None:
            text += f", calling {self.called}"
        return text if self.partner is None else f"{text} ({names[self.partner]})"


@attrs.frozen
class AuctionWon(Event):
    """A bid stands: its bidder is Napoleon, and its suit is trump."""

    kind = "auction_won"
    napoleon: int
    bid: Bid

    def describe(self, names: Sequence[str]) -> str:
        return (
            f"{names[self.napoleon]} is Napoleon, and needs {self.bid.number} scoring cards "
            f"with {self.bid.suit.plural} as trump."
        )


@attrs.frozen
class PartnerRevealed(Event):
    """The sides are public. ``partner`` is ``None`` if Napoleon is alone."""

    kind = "partner_revealed"
    napoleon: int
    partner: int | None

    def describe(self, names: Sequence[str]) -> str:
        if self.partner is None:
            return f"{names[self.napoleon]} has no partner."
        return f"{names[self.partner]} is the partner."


NapoleonEvent = CommonEvent[NapoleonAction, NapoleonFacts] | AuctionWon | PartnerRevealed
