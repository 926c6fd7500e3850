"""The contract of Euchre: who made trump, and the tricks that each side needs."""

from typing import TYPE_CHECKING, ClassVar

from trickengine import Rules, View
from trickengine.engine import BidTerms
from trickengine.games.euchre.actions import Call, DefendAlone, EuchreAction, Order
from trickengine.games.euchre.events import EuchreEvent
from trickengine.games.euchre.facts import EuchreFacts, EuchreTable
from trickengine.primitives import Goal

if TYPE_CHECKING:
    from trickengine.games.euchre.rules import Euchre

EuchreView = View["Euchre", EuchreAction, EuchreEvent, EuchreFacts]


class EuchreContract(Rules[EuchreAction, EuchreEvent, EuchreFacts]):
    __slots__ = ()
    made_outcomes: ClassVar[tuple[str, ...]] = ("made", "march")

    def bid_terms(self, action: EuchreAction) -> BidTerms | None:
        if isinstance(action, Order):
            return BidTerms(is_bold=action.alone)
        if isinstance(action, Call):
            return BidTerms(suit=action.suit, is_bold=action.alone)
        return BidTerms() if isinstance(action, DefendAlone) else None

    def declarer_for(self, facts: EuchreFacts) -> int | None:
        return facts.maker

    def goals_for(self, table: EuchreTable) -> list[Goal]:
        """The makers need enough tricks to score, and the defenders enough to stop them."""
        facts = table.facts
        if facts.maker is None:
            return []
        to_make = min((n for n in range(6) if table.rules.points_for_makers(n, facts)), default=5)
        return [
            Goal(side, at_least=to_make if facts.maker in side else 6 - to_make)
            for side in table.sides or ()
        ]
