"""What the table knows of a Skat hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine.engine import Facts, Phase, Sentence, Table
from trickengine.games.skat.actions import Declare
from trickengine.games.skat.values import BASE_VALUES, levels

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
        game = game_in_words(self.contract, picked_up=self.picked_up)
        return Sentence("{} plays {}, bid to {}", names[self.declarer], game, self.bid)

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if self.declarer is None or self.value is None:
            return ""
        declarer, tricks = names[self.declarer], tricks_won[self.declarer]
        if self.matadors is None:
            taken = "a trick" if tricks else "no trick"
            return Sentence("{} took {} in a null worth {}.", declarer, taken, self.value)
        taken = Sentence("{} took {} card points.", declarer, self.card_points)
        return Sentence.passage([taken, _value_worked_out(self, self.matadors, tricks)])


def game_in_words(contract: Declare, *, picked_up: bool) -> str:
    """A game as it is declared at the table, such as ``grand hand schneider``."""
    return " ".join(filter(None, [contract.game, "" if picked_up else "hand", contract.announced]))


def _value_worked_out(facts: SkatFacts, run: int, tricks: int) -> str:
    """The count as players say it: ``Without 1, game 2, hand 3, × 9 = 27.``"""
    contract = contract_of(facts)
    reached = levels(contract, hand=not facts.picked_up, points=facts.card_points, tricks=tricks)
    steps = [f"{'With' if run > 0 else 'Without'} {abs(run)}"]
    steps += [f"{word} {level}" for level, word in enumerate(reached, abs(run) + 1)]
    base = BASE_VALUES[contract.game]
    value = base * (abs(run) + len(reached))
    steps.append(f"× {base} = {value}")
    if value < facts.bid:
        steps.append("overbid")
    if value != facts.value:
        steps.append(f"scored at {facts.value}")
    return f"{', '.join(steps)}."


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
