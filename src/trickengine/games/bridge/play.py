"""The thirteen tricks, and who scores for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trickengine.engine import HandOver
from trickengine.games.bridge.actions import Bid
from trickengine.games.bridge.facts import BridgeFacts, BridgePhase, BridgeTable
from trickengine.games.bridge.rubber import score_in_rubber
from trickengine.games.bridge.seats import partner_of
from trickengine.primitives import TrickRules, side_points

if TYPE_CHECKING:
    from trickengine.games.bridge.rules import Bridge


def contract_of(table: BridgeTable) -> tuple[int, Bid]:
    """The declarer, and the bid that it must make."""
    declarer, bid = table.facts.declarer, table.facts.bid
    assert declarer is not None
    assert bid is not None
    return declarer, bid


class BridgeTricks(TrickRules["Bridge", BridgeFacts]):
    """The dummy's cards go face up after the opening lead, and the declarer plays them."""

    def after_opening_lead(self, table: BridgeTable) -> BridgeTable:
        declarer, _ = contract_of(table)
        return table.show(partner_of(declarer))

    def player_of(self, table: BridgeTable, seat: int) -> int:
        partner = partner_of(seat)
        return partner if partner == table.facts.declarer else seat

    def finish(self, table: BridgeTable) -> BridgePhase:
        declarer, bid = contract_of(table)
        ours, won = table.side_of(declarer), table.tricks_won
        tricks = sum(won[seat] for seat in ours)
        score = table.rules.declarers_score(tricks, table.facts)
        points = side_points(table, ours, max(score, 0), max(-score, 0))
        outcome = "made" if tricks >= bid.tricks else "defeated"
        if table.facts.part_scores is not None:
            return score_in_rubber(table, points, outcome)
        return HandOver(table, points, outcome)


def start_play(table: BridgeTable) -> BridgePhase:
    """The opening lead."""
    rules = table.rules
    return rules.trick_rules(rules.ranking(table.trump)).start(table, rules.opening_leader(table))
