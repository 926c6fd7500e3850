"""The tricks, and who scores for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trickengine.engine import HandOver
from trickengine.games.bid_euchre.facts import BidEuchreFacts, BidEuchrePhase, BidEuchreTable
from trickengine.primitives import TrickRules, side_points

if TYPE_CHECKING:
    from trickengine.games.bid_euchre.rules import BidEuchre


def tricks_in_a_hand(table: BidEuchreTable) -> int:
    """Six with one pack, and twelve with two."""
    return table.rules.hand_size(table.hands_scored)


def maker_of(table: BidEuchreTable) -> int:
    """The seat that won the bidding."""
    maker = table.facts.maker
    assert maker is not None
    return maker


def bid_of(table: BidEuchreTable) -> int:
    """How many tricks the makers need."""
    bid = table.facts.bid
    assert bid is not None
    return bid.number


def makers_and_defenders(table: BidEuchreTable) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The maker's side, and the other."""
    maker = maker_of(table)
    return table.side_of(maker), table.side_of((maker + 1) % table.players)


class BidEuchreTricks(TrickRules["BidEuchre", BidEuchreFacts]):
    """Plain trick play: all that is special lies in the ranking."""

    def finish(self, table: BidEuchreTable) -> BidEuchrePhase:
        makers, defenders = makers_and_defenders(table)
        taken, lost = self.tally(table, makers), self.tally(table, defenders)
        bid, moon = bid_of(table), table.facts.moon
        is_made = lost == 0 if moon else taken >= bid
        to_win, to_lose = (2 * bid, 2 * bid) if moon else (taken, bid)
        points = side_points(table, makers, to_win if is_made else -to_lose, others=lost)
        return HandOver(table, points, "set" if not is_made else "moon" if moon else "made")


def start_play(table: BidEuchreTable) -> BidEuchrePhase:
    """The opening lead."""
    rules = table.rules
    tricks = rules.trick_rules(rules.ranking_for(table.trump, table.facts))
    return tricks.start(table, rules.opening_leader(table))
