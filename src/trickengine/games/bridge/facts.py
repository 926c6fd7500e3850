"""What the table knows of a Bridge board."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine.engine import Facts, Phase, Sentence, SuitSign, Table
from trickengine.games.bridge.actions import Bid, short, written
from trickengine.games.bridge.scoring import GAME, trick_points
from trickengine.games.bridge.seats import partner_of

if TYPE_CHECKING:
    from trickengine.games.bridge.rules import Bridge

Vulnerable = Literal["none", "ns", "ew", "both"]
_VULNERABLE = {"none": "nobody", "ns": "North-South", "ew": "East-West", "both": "both sides"}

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
        terms = [f"{_VULNERABLE[self.vulnerable]} vulnerable"]
        for side, points in zip(("ns", "ew"), self.part_scores or (), strict=False):
            terms += [f"{_VULNERABLE[side]} have {points} toward game"] if points else []
        seat = self.bidder if self.declarer is None else self.declarer
        if seat is None or self.bid is None:
            text = "; ".join(terms)
            return text[0].upper() + text[1:]
        return Sentence("{} by {}; {}", written_contract(self), names[seat], "; ".join(terms))

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if self.declarer is None:
            return ""
        tricks = declarers_tricks(self, tricks_won)
        words = "{} took {} trick" + "s" * (tricks != 1) + ": {}."
        result = Sentence(words, names[self.declarer], tricks, written_result(self, tricks_won))
        honours = [
            Sentence("{} and {} score {} for honours.", names[side], names[side + 2], points)
            for side, points in enumerate(self.honours)
            if points
        ]
        return Sentence.passage([result, *honours])


def declarers_tricks(facts: BridgeFacts, tricks_won: Sequence[int]) -> int:
    """The tricks of the declarer and the dummy."""
    assert facts.declarer is not None
    return tricks_won[facts.declarer] + tricks_won[partner_of(facts.declarer)]


def toward_game(facts: BridgeFacts) -> tuple[int, int]:
    """Each side's trick points toward a game, if the declarer makes the contract."""
    assert facts.bid is not None
    points = trick_points(facts.bid, doubled=facts.doubled, redoubled=facts.redoubled)
    ns, ew = facts.part_scores or (0, 0)
    return (ns + points, ew) if facts.declarer in (0, 2) else (ns, ew + points)


def written_contract(facts: BridgeFacts, after: str = "") -> SuitSign | str:
    """The contract as a value for a sentence."""
    assert facts.bid is not None
    return written(facts.bid, "X" * (facts.doubled + facts.redoubled) + after)


def written_result(facts: BridgeFacts, tricks_won: Sequence[int]) -> Sentence:
    """A result as players write it, such as ``4S+1`` or ``3NT=``, and its part in a rubber."""
    assert facts.bid is not None
    assert facts.declarer is not None
    over = declarers_tricks(facts, tricks_won) - facts.bid.tricks
    result = written_contract(facts, f"{over:+}" if over else "=")
    if facts.part_scores is None or over < 0:
        return Sentence("{}", result)
    points = toward_game(facts)[facts.declarer % 2]
    if points < GAME:
        return Sentence("{}, {} toward game", result, points)
    return Sentence("{}, rubber" if facts.is_vulnerable(facts.declarer) else "{}, game", result)


BridgeTable = Table["Bridge", BridgeFacts]
BridgePhase = Phase["Bridge", BridgeFacts]
