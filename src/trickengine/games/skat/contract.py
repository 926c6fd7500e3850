"""The contract of Skat: the declarer, and the card points or tricks that each side needs."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from trickengine import Card, Rules, View
from trickengine.engine import BidTerms, Moved, Tally
from trickengine.games.skat.actions import Bid, Hold, SkatAction
from trickengine.games.skat.cards import ALL_POINTS, points_in
from trickengine.games.skat.events import SkatEvent
from trickengine.games.skat.facts import SkatFacts, SkatTable
from trickengine.games.skat.values import TRICKS, announces, points_needed
from trickengine.primitives import Goal

if TYPE_CHECKING:
    from trickengine.games.skat.rules import Skat

SkatView = View["Skat", SkatAction, SkatEvent, SkatFacts]


def _discards_seen(view: SkatView) -> list[Card]:
    moves = [event for event in view.seen if isinstance(event, Moved)]
    return [card for move in moves if move.target.kind == "aside" for card in move.cards or ()]


class SkatContract(Rules[SkatAction, SkatEvent, SkatFacts]):
    __slots__ = ()
    made_outcomes: ClassVar[tuple[str, ...]] = ("won",)

    def bid_terms(self, action: SkatAction) -> BidTerms | None:
        if isinstance(action, Bid):
            return BidTerms(action.value)
        return BidTerms() if isinstance(action, Hold) else None

    def declarer_for(self, facts: SkatFacts) -> int | None:
        return facts.declarer

    def goals_for(self, table: SkatTable) -> list[Goal]:
        """The declarer's and then the defenders', in card points or else in tricks."""
        declarer, contract = table.facts.declarer, table.facts.contract
        if declarer is None or contract is None:
            return []
        defenders = [seat for seat in range(table.players) if seat != declarer]
        if contract.game == "null":
            return [Goal([declarer], at_most=0), Goal(defenders, at_most=TRICKS - 1)]
        if announces(contract, "schwarz"):
            return [Goal([declarer], at_least=TRICKS), Goal(defenders, at_least=1)]
        needed = points_needed(contract)
        return [
            Goal([declarer], at_least=needed),
            Goal(defenders, at_least=ALL_POINTS - needed + 1),
        ]

    def tallies_for(self, view: SkatView) -> Sequence[Tally]:
        """Card points, or tricks where they decide. The skat counts once the seat knows it."""
        facts, contract = view.facts, view.facts.contract
        if contract is None:
            return []
        if contract.game == "null" or announces(contract, "schwarz"):
            return super().tallies_for(view)[:1]
        if facts.card_points is None:
            taken = sum(points_in(t.cards) for t in view.tricks if t.winner == facts.declarer)
            lost = sum(points_in(trick.cards) for trick in view.tricks) - taken
            taken += points_in(_discards_seen(view))
        else:
            taken, lost = facts.card_points, ALL_POINTS - facts.card_points
        return [
            Tally(goal.seats, points, "card points", at_least=goal.at_least)
            for goal, points in zip(self.goals_for(view.table()), (taken, lost), strict=True)
        ]
