"""What the table knows of a Skat hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine.engine import Facts, Phase, Sentence, Table
from trickengine.games.skat.actions import Declare

if TYPE_CHECKING:
    from trickengine.games.skat.rules import Skat

Phases = Literal["bidding", "declaring", "discarding"]
Outcomes = Literal["won", "lost", "overbid"]
Codes = Literal[
    "no_such_value",
    "not_a_hand_game",
    "not_in_null",
    "null_below_bid",
    "only_lowest_bid",
    "skat_is_taken",
]


@attrs.frozen
class SkatFacts(Facts[Phases, Outcomes, Codes]):
    """The public facts of the latest hand.

    ``bid`` is the highest so far, or 0, and ``bidder`` made or held it last. The ``declarer`` may
    have ``picked_up`` the skat, and names the ``contract``. The rest would give away the skat, so
    it is ``None`` until the hand is scored: the game's ``value``, and outside null the declarer's
    ``card_points`` and ``matadors``, which are negative when they were lacking. In a series of
    so many ``deals``, ``passed_in`` counts the earlier ones that nobody played. It carries over.
    """

    bid: int = 0
    bidder: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    declarer: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    picked_up: bool = False
    contract: Declare | None = None
    card_points: int | None = None
    matadors: int | None = None
    value: int | None = None
    passed_in: int = attrs.field(default=0, metadata={"option": "deals"})

    def describe(self, names: Sequence[str]) -> str:
        if self.declarer is None:
            if self.bidder is None:
                return ""
            return Sentence("{} stands at {}", names[self.bidder], self.bid)
        if self.contract is None:
            return Sentence("{} is the declarer, at {}", names[self.declarer], self.bid)
        words = [self.contract.game, None if self.picked_up else "hand", self.contract.announced]
        game = Sentence.listing(filter(None, words), " ")
        return Sentence("{} plays {}, bid to {}", names[self.declarer], game, self.bid)

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if self.declarer is None or self.value is None:
            return ""
        if self.matadors is None:
            taken = "a trick" if tricks_won[self.declarer] else "no trick"
        else:
            run = Sentence("with {}" if self.matadors > 0 else "without {}", abs(self.matadors))
            taken = Sentence("{} card points, {},", self.card_points, run)
        declarer = names[self.declarer]
        return Sentence("{} took {} in a game scored at {}.", declarer, taken, self.value)


SkatTable = Table["Skat", SkatFacts]
SkatPhase = Phase["Skat", SkatFacts]


def declarer_of(facts: SkatFacts) -> int:
    """The seat that won the auction."""
    assert facts.declarer is not None
    return facts.declarer


def contract_of(facts: SkatFacts) -> Declare:
    """The game that was declared."""
    assert facts.contract is not None
    return facts.contract
