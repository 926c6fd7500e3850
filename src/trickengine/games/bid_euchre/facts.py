"""What the table knows of a Bid Euchre hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine.engine import Facts, Phase, Sentence, Table
from trickengine.games.bid_euchre.actions import Bid, strain_of

if TYPE_CHECKING:
    from trickengine.games.bid_euchre.rules import BidEuchre

Phases = Literal["bidding"]
Outcomes = Literal["made", "set", "moon"]
Codes = Literal["bid_too_high", "dealer_is_stuck"]


@attrs.frozen
class BidEuchreFacts(Facts[Phases, Outcomes, Codes]):
    """The public facts of the latest hand.

    ``bid`` is the highest so far, by ``bidder``, who becomes the ``maker`` when the bidding ends.
    A ``moon`` stands as a bid for every trick.
    """

    bid: Bid | None = None
    bidder: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    maker: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    moon: bool = False

    def describe(self, names: Sequence[str]) -> str:
        if self.bid is None or self.bidder is None:
            return ""
        words = "{} has bid {} in {}" if self.maker is None else "{} is the maker, for {} in {}"
        number = "a moon" if self.moon else self.bid.number
        return Sentence(words, names[self.bidder], number, strain_of(self.bid))

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if self.bid is None or self.maker is None:
            return ""
        tricks = sum(tricks_won[self.maker % 2 :: 2])
        taken = Sentence("{} trick" if tricks == 1 else "{} tricks", tricks)
        if self.moon:
            return Sentence("{} took {}, shooting the moon.", names[self.maker], taken)
        makers = Sentence("{} and {}", names[self.maker], names[(self.maker + 2) % 4])
        return Sentence("{} took {} against a bid of {}.", makers, taken, self.bid.number)


BidEuchreTable = Table["BidEuchre", BidEuchreFacts]
BidEuchrePhase = Phase["BidEuchre", BidEuchreFacts]
