"""What the table knows of a Euchre hand."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine import Card
from trickengine.engine import Facts, Phase, Sentence, Table
from trickengine.games.euchre.bowers import partner_of

if TYPE_CHECKING:
    from trickengine.games.euchre.rules import Euchre

Phases = Literal["bidding", "discarding", "giving", "defending"]
Outcomes = Literal["made", "march", "euchred"]
Codes = Literal[
    "cannot_go_under",
    "dealer_is_stuck",
    "dealer_must_call",
    "must_go_alone",
    "no_natural_trump",
    "no_partner",
    "not_a_poor_hand",
    "option_is_off",
    "suit_turned_down",
]


@attrs.frozen
class EuchreFacts(Facts[Phases, Outcomes, Codes]):
    """The public facts of the latest hand.

    ``turned_down`` is true once all have passed the ``up_card``. The ``maker`` made trump,
    perhaps ``alone``. ``lone_defender`` and ``went_under`` are seats, under those house rules.
    """

    up_card: Card | None = attrs.field(default=None, metadata={"holds": "card"})
    turned_down: bool = False
    maker: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    alone: bool = False
    lone_defender: int | None = attrs.field(default=None, metadata={"holds": "seat"})
    went_under: int | None = attrs.field(default=None, metadata={"holds": "seat"})

    def describe(self, names: Sequence[str]) -> str:
        if self.maker is None:
            return Sentence("{} is turned down", self.up_card) if self.turned_down else ""
        maker = Sentence("{} is the maker" + ", alone" * self.alone, names[self.maker])
        if self.lone_defender is None:
            return maker
        return Sentence("{}, against {} alone", maker, names[self.lone_defender])

    def describe_result(self, names: Sequence[str], tricks_won: Sequence[int]) -> str:
        if self.maker is None:
            return ""
        makers, tricks = names[self.maker], tricks_won[self.maker]
        if len(tricks_won) == 4 and not self.alone:
            partner = partner_of(self.maker)
            makers = Sentence("{} and {}", makers, names[partner])
            tricks += tricks_won[partner]
        return Sentence("{} took {} {}.", makers, tricks, "trick" if tricks == 1 else "tricks")


EuchreTable = Table["Euchre", EuchreFacts]
EuchrePhase = Phase["Euchre", EuchreFacts]
