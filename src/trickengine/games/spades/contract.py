"""The contract of Spades: the tricks that each side has bid, its nils and its bags."""

from typing import TYPE_CHECKING

from trickengine import Rules, View
from trickengine.engine import Tally
from trickengine.games.spades.actions import NIL, SpadesAction
from trickengine.games.spades.events import SpadesEvent
from trickengine.games.spades.facts import SIDES, SpadesFacts, SpadesTable
from trickengine.primitives import Goal

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades

SpadesView = View["Spades", SpadesAction, SpadesEvent, SpadesFacts]


class SpadesContract(Rules[SpadesAction, SpadesEvent, SpadesFacts]):
    __slots__ = ()

    def goals_for(self, table: SpadesTable) -> list[Goal]:
        """Partners play for their contract, but a nil bidder and its partner each for their own."""
        facts, goals = table.facts, []
        for side in SIDES:
            nils = [seat for seat in side if facts.bids[seat] == NIL]
            if contract := facts.contract(side[0]):
                goals.append(Goal([seat for seat in side if seat not in nils], at_least=contract))
            goals += [Goal([seat], at_most=0) for seat in nils]
        return goals

    def tallies_for(self, view: SpadesView) -> list[Tally]:
        rules, won, goals = view.rules, view.tricks_won, self.goals_for(view.table())
        most_bags = None if rules.bag_limit is None else rules.bag_limit - 1
        tallies = []
        for side, bags in zip(SIDES, view.facts.bags, strict=True):
            for goal in (each for each in goals if each.seats[0] in side):
                seats = side if goal.at_least and rules.nil_tricks == "partner" else goal.seats
                tricks = sum(won[seat] for seat in seats)
                tallies.append(Tally(seats, tricks, at_least=goal.at_least, at_most=goal.at_most))
            tallies.append(Tally(side, bags, "bags", at_most=most_bags))
        return tallies
