"""The score of a hand: contracts, nils and bags."""

from typing import TYPE_CHECKING, NamedTuple

import attrs

from trickengine.engine import HandOver
from trickengine.games.spades.actions import NIL
from trickengine.games.spades.facts import SIDES, SpadesFacts, SpadesTable

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades

BAG_PENALTY = 100


class SideScore(NamedTuple):
    """A side's points for a hand, and the bags that it has afterwards."""

    points: int
    bags: int


def score_hand(table: SpadesTable) -> HandOver["Spades", SpadesFacts]:
    """Both partners get their side's points, and the bags carry over."""
    even, odd = (score_side(table, side) for side in SIDES)
    bags = (even.bags, odd.bags)
    table = table.with_facts(attrs.evolve(table.facts, bags=bags))
    return HandOver(table, (even.points, odd.points) * 2, carry=SpadesFacts(bags=bags))


def score_side(table: SpadesTable, side: tuple[int, int]) -> SideScore:
    """What two partners score for their contract, their nils and their bags."""
    rules, facts, won = table.rules, table.facts, table.tricks_won
    nil_bidders = [seat for seat in side if facts.bids[seat] == NIL]
    no_help = sum(won[seat] for seat in nil_bidders) if rules.nil_tricks == "bags" else 0
    tricks = sum(won[seat] for seat in side) - no_help
    contract = facts.contract(side[0])

    points = rules.points_for_contract(contract, tricks)
    for seat in nil_bidders:
        points += rules.points_for_nil(won[seat], blind=seat == facts.blind_nil)

    new_bags = max(tricks - contract, 0) + no_help
    bags = facts.bags[SIDES.index(side)] + new_bags
    penalties, bags = (0, bags) if rules.bag_limit is None else divmod(bags, rules.bag_limit)
    return SideScore(points + rules.bag_points * new_bags - BAG_PENALTY * penalties, bags)
