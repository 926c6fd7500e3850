"""What the table knows of a hand of Spades."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final, Literal

import attrs

from trickengine.engine import Facts, Phase, Sentence, Table
from trickengine.games.spades.actions import NIL

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades

Phases = Literal["blind_bidding", "bidding"]
Outcomes = Literal["scored"]
Codes = Literal[
    "bid_out_of_range", "bid_too_high", "cannot_bid_blind", "option_is_off", "spades_not_broken"
]

SIDES: Final = ((0, 2), (1, 3))


def partner_of(seat: int) -> int:
    """The seat across the table."""
    return (seat + 2) % 4


@attrs.frozen
class SpadesFacts(Facts[Phases, Outcomes, Codes]):
    """The public facts of the latest hand.

    ``bids`` has ``None`` for a seat that has yet to bid. ``blind_nil`` is the seat that bid blind.
    ``bags`` has the count of seats 0 and 2 and then that of 1 and 3. Only it carries over.
    """

    bids: tuple[int | None, ...] = attrs.field(default=(None,) * 4, metadata={"holds": "per_seat"})
    blind_nil: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    bags: tuple[int, int] = (0, 0)
    spades_broken: bool = False

    def contract(self, seat: int) -> int:
        """The tricks that a seat and its partner have bid between them."""
        return (self.bids[seat] or 0) + (self.bids[partner_of(seat)] or 0)

    def describe(self, names: Sequence[str]) -> str:
        parts = [
            Sentence("{} has bid {}", names[seat], "blind nil" if seat == self.blind_nil else "nil")
            for seat, bid in enumerate(self.bids)
            if bid == NIL
        ]
        for (one, other), bags in zip(SIDES, self.bags, strict=True):
            if bags:
                words = "{} and {} have {} bags" if bags > 1 else "{} and {} have {} bag"
                parts.append(Sentence(words, names[one], names[other], bags))
        return Sentence.listing(parts, "; ")

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if None in self.bids:
            return ""
        sides = [
            Sentence(
                "{} and {} bid {} and took {}.",
                names[one],
                names[other],
                self.contract(one),
                tricks_won[one] + tricks_won[other],
            )
            for one, other in SIDES
        ]
        nils = [
            Sentence("{}'s nil failed." if tricks_won[seat] else "{}'s nil was made.", names[seat])
            for seat, bid in enumerate(self.bids)
            if bid == NIL
        ]
        return Sentence.passage(sides + nils)


SpadesTable = Table["Spades", SpadesFacts]
SpadesPhase = Phase["Spades", SpadesFacts]
