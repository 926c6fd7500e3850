"""The score of a hand: contracts, nils and bags."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from trickengine.engine import HandOver
from trickengine.games.spades.actions import NIL
from trickengine.games.spades.facts import SIDES, SpadesFacts, SpadesTable
from trickengine.primitives import side_points

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades

BAG_PENALTY: Final = 100


def score_hand(table: SpadesTable) -> HandOver[Spades, SpadesFacts]:
    """Both partners get their side's points, and the bags carry over."""
    facts, won = table.facts, table.tricks_won
    even, even_bags = score_side(table.rules, facts, won, SIDES[0])
    odd, odd_bags = score_side(table.rules, facts, won, SIDES[1])
    bags = (even_bags, odd_bags)
    table = table.with_facts(SpadesFacts(facts.bids, facts.blind_nil, bags))
    return HandOver(table, side_points(table, SIDES[0], even, odd), carry=SpadesFacts(bags=bags))


def score_side(
    rules: Spades, facts: SpadesFacts, won: tuple[int, ...], side: tuple[int, ...]
) -> tuple[int, int]:
    """What two partners score for their contract, nils and bags, and the bags that they keep."""
    nil_bidders = [seat for seat in side if facts.bids[seat] == NIL]
    no_help = sum(won[seat] for seat in nil_bidders) if rules.nil_tricks == "bags" else 0
    tricks = sum(won[seat] for seat in side) - no_help
    contract = facts.contract(side[0])

    points = rules.points_for_contract(contract, tricks)
    for seat in nil_bidders:
        points += rules.points_for_nil(won[seat], blind=seat == facts.blind_nil)

    new_bags = max(tricks - contract, 0) + no_help
    bags = facts.bags[side[0]] + new_bags
    penalties, bags = (0, bags) if rules.bag_limit is None else divmod(bags, rules.bag_limit)
    return points + rules.bag_points * new_bags - BAG_PENALTY * penalties, bags
