"""What the table knows of a Napoleon hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine import Card, CardSet
from trickengine.engine import Facts, Phase, Sentence, Table
from trickengine.games.napoleon.actions import Bid

if TYPE_CHECKING:
    from trickengine.games.napoleon.rules import Napoleon

Phases = Literal["bidding", "calling", "discarding"]
Outcomes = Literal["made", "all_twenty", "defeated"]
Codes = Literal["bid_too_high", "joker_hunted", "joker_led_first", "not_in_pack"]


@attrs.frozen
class NapoleonFacts(Facts[Phases, Outcomes, Codes]):
    """The public facts of the latest hand.

    ``bid`` is the highest so far, by ``bidder``, who becomes ``napoleon`` when the auction ends.
    ``partner`` holds the ``called`` card; it is ``None`` while that is a secret, and for a lone
    Napoleon. ``discarded`` is the scoring cards that went face up, and ``captured`` those that
    each seat has taken.
    """

    bid: Bid | None = None
    bidder: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    napoleon: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    called: Card | None = attrs.field(default=None, metadata={"holds": "card"})
    partner: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    discarded: CardSet = attrs.field(factory=CardSet, metadata={"holds": "card"})
    captured: tuple[CardSet, ...] = attrs.field(default=(), metadata={"holds": "per_seat"})

    def describe(self, names: Sequence[str]) -> str:
        if self.bid is None or self.bidder is None:
            return ""
        contract = Sentence("{} in {}", self.bid.number, self.bid.suit)
        if self.napoleon is None:
            return Sentence("{} has bid {}", names[self.bidder], contract)
        text = Sentence("{} is Napoleon, for {}", names[self.napoleon], contract)
        if self.called is not None:
            text = Sentence("{}, calling {}", text, self.called)
        return text if self.partner is None else Sentence("{} ({})", text, names[self.partner])

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if self.bid is None or self.napoleon is None:
            return ""
        side = [seat for seat in (self.napoleon, self.partner) if seat is not None]
        taken = sum(len(self.captured[seat]) for seat in side)
        who = Sentence.listing((names[seat] for seat in side), " and ")
        cards = Sentence("{} scoring card" if taken == 1 else "{} scoring cards", taken)
        return Sentence("{} took {} against a bid of {}.", who, cards, self.bid.number)


NapoleonTable = Table["Napoleon", NapoleonFacts]
NapoleonPhase = Phase["Napoleon", NapoleonFacts]
