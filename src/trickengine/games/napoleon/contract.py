"""The contract of Napoleon: who bid how many scoring cards, and how the sides stand."""

from typing import TYPE_CHECKING, ClassVar

from trickengine import Rules, View
from trickengine.engine import BidTerms, Tally
from trickengine.games.napoleon.actions import Bid, NapoleonAction
from trickengine.games.napoleon.events import NapoleonEvent
from trickengine.games.napoleon.facts import NapoleonFacts, NapoleonTable
from trickengine.games.napoleon.sides import bid_of, may_take_all, napoleon_of, total_worth
from trickengine.primitives import Goal

if TYPE_CHECKING:
    from trickengine.games.napoleon.rules import Napoleon

NapoleonView = View["Napoleon", NapoleonAction, NapoleonEvent, NapoleonFacts]
UNIT = "scoring cards"


class NapoleonContract(Rules[NapoleonAction, NapoleonEvent, NapoleonFacts]):
    __slots__ = ()
    made_outcomes: ClassVar[tuple[str, ...]] = ("made",)

    def bid_terms(self, action: NapoleonAction) -> BidTerms | None:
        return BidTerms(action.number, action.suit) if isinstance(action, Bid) else None

    def declarer_for(self, facts: NapoleonFacts) -> int | None:
        return facts.napoleon

    def goals_for(self, table: NapoleonTable) -> list[Goal]:
        """Napoleon's side and then the opponents, or just Napoleon while the sides are secret."""
        if table.facts.napoleon is None:
            return []
        ours, theirs = table.sides or ((napoleon_of(table),), ())
        bid, total = bid_of(table), total_worth(table)
        most = None if may_take_all(table) else max(total - 1, bid)
        napoleons = Goal(ours, at_least=bid, at_most=most)
        return [napoleons, Goal(theirs, at_least=total - bid + 1)] if theirs else [napoleons]

    def tallies_for(self, view: NapoleonView) -> list[Tally]:
        facts, tallies = view.facts, []
        for goal in self.goals_for(view.table()):
            taken = sum(len(facts.captured[seat]) for seat in goal.seats)
            if facts.napoleon not in goal.seats and view.rules.discards_to == "opponents":
                taken += len(facts.discarded)
            tallies.append(Tally(goal.seats, taken, UNIT, at_least=goal.at_least))
        return tallies
