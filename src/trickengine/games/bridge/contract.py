"""The contract of Bridge: the declarer, and the tricks that each side needs."""

from typing import TYPE_CHECKING, ClassVar

from trickengine import Rules, View
from trickengine.engine import BidTerms, Pass
from trickengine.games.bridge.actions import STRAINS, Bid, BridgeAction
from trickengine.games.bridge.events import BridgeEvent
from trickengine.games.bridge.facts import BridgeFacts, BridgeTable
from trickengine.primitives import Goal

if TYPE_CHECKING:
    from trickengine.games.bridge.rules import Bridge

BridgeView = View["Bridge", BridgeAction, BridgeEvent, BridgeFacts]


def tricks_needed(facts: BridgeFacts, seat: int) -> int:
    """How many tricks a seat's side needs to make the contract, or to defeat it."""
    assert facts.bid is not None
    return facts.bid.tricks if seat in (facts.declarer, facts.dummy) else 14 - facts.bid.tricks


class BridgeContract(Rules[BridgeAction, BridgeEvent, BridgeFacts]):
    __slots__ = ()
    made_outcomes: ClassVar[tuple[str, ...]] = ("made",)

    def bid_terms(self, action: BridgeAction) -> BidTerms | None:
        return BidTerms(action.level, action.strain) if isinstance(action, Bid) else None

    def declarer_for(self, facts: BridgeFacts) -> int | None:
        return facts.declarer

    def goals_for(self, table: BridgeTable) -> list[Goal]:
        facts, sides = table.facts, table.sides or ()
        if facts.declarer is None:
            return []
        return [Goal(side, at_least=tricks_needed(facts, side[0])) for side in sides]

    def trial_contracts(self, dealer: int) -> dict[tuple[int, str], list[BridgeAction]]:
        """Each seat declares in each strain. The level makes no difference to the tricks."""
        passes = [Pass()] * 3
        return {
            (seat, str(strain or "NT")): [*passes[: (seat - dealer) % 4], Bid(1, strain), *passes]
            for seat in range(4)
            for strain in STRAINS
        }
