"""What the table knows of a Bridge board."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine.engine import Facts, Phase, Sentence, Table
from trickengine.games.bridge.actions import Bid, short, written
from trickengine.games.bridge.seats import partner_of

if TYPE_CHECKING:
    from trickengine.games.bridge.rules import Bridge

Vulnerable = Literal["none", "ns", "ew", "both"]

Phases = Literal["bidding"]
Outcomes = Literal["made", "defeated", "passed_out"]
Codes = Literal["cannot_double", "cannot_redouble"]


@attrs.frozen
class BridgeFacts(Facts[Phases, Outcomes, Codes]):
    """The public facts of the latest board.

    ``bid`` is the highest so far, and ``bidder`` made it. It may be ``doubled``, and then also
    ``redoubled``. There is a ``declarer`` once the auction is over.

    Only a rubber has ``part_scores``: the trick points that North and South, and then East and
    West, had toward a game at the deal. They carry over, as does who is ``vulnerable``.
    ``honours`` is what each of those sides scored for them, once the board is over.
    """

    vulnerable: Vulnerable = "none"
    bid: Bid | None = None
    bidder: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    doubled: bool = False
    redoubled: bool = False
    declarer: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    part_scores: tuple[int, int] | None = attrs.field(default=None, metadata={"option": "scoring"})
    honours: tuple[int, int] = attrs.field(default=(0, 0), metadata={"option": "honours"})

    @property
    def contract(self) -> str:
        """The bid with an X for a double and another for a redouble, such as ``4SX``, or empty."""
        return "" if self.bid is None else short(self.bid) + "X" * (self.doubled + self.redoubled)

    @property
    def dummy(self) -> int | None:
        """The declarer's partner."""
        return None if self.declarer is None else partner_of(self.declarer)

    def is_vulnerable(self, seat: int) -> bool:
        """Whether a seat's side is vulnerable."""
        return self.vulnerable in ("both", "ew" if seat % 2 else "ns")

    def describe(self, names: Sequence[str]) -> str:
        sides = {"none": "nobody", "both": "both sides"}
        sides["ns"] = Sentence("{} and {}", names[0], names[2])
        sides["ew"] = Sentence("{} and {}", names[1], names[3])
        vulnerable = Sentence("{} vulnerable", sides[self.vulnerable])
        seat = self.bidder if self.declarer is None else self.declarer
        if seat is None or self.bid is None:
            return vulnerable
        contract = written(self.bid, "X" * (self.doubled + self.redoubled))
        return Sentence("{} by {}, {}", contract, names[seat], vulnerable)

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if self.declarer is None or self.bid is None:
            return ""
        tricks = tricks_won[self.declarer] + tricks_won[partner_of(self.declarer)]
        declarer = names[self.declarer]
        taken = Sentence("{} needed {} tricks, and took {}.", declarer, self.bid.tricks, tricks)
        honours = [
            Sentence("{} and {} score {} for honours.", names[side], names[side + 2], points)
            for side, points in enumerate(self.honours)
            if points
        ]
        return Sentence.passage([taken, *honours])


BridgeTable = Table["Bridge", BridgeFacts]
BridgePhase = Phase["Bridge", BridgeFacts]
