"""The five tricks, and who scores for them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from trickengine.engine import HandOver
from trickengine.games.euchre.facts import EuchreFacts, EuchrePhase, EuchreTable
from trickengine.primitives import TrickRules

if TYPE_CHECKING:
    from trickengine.games.euchre.rules import Euchre


def maker_of(table: EuchreTable) -> int:
    """The seat that made trump."""
    maker = table.facts.maker
    assert maker is not None
    return maker


class EuchreTricks(TrickRules["Euchre", EuchreFacts]):
    """Plain trick play: all that is special lies in the ranking."""

    def finish(self, table: EuchreTable) -> EuchrePhase:
        rules, makers = table.rules, table.side_of(maker_of(table))
        defenders = tuple([seat for seat in range(table.players) if seat not in makers])
        taken, lost = self.tally(table, makers), self.tally(table, defenders)
        made = rules.points_for_makers(taken, table.facts)
        euchre = 0 if made else rules.points_for_defenders(lost, table.facts)
        points = [made if seat in makers else euchre for seat in range(table.players)]
        return HandOver(table, points, "euchred" if not made else "made" if lost else "march")


def start_play(table: EuchreTable) -> EuchrePhase:
    """The opening lead."""
    rules = table.rules
    return rules.trick_rules(rules.ranking(table.trump)).start(table, rules.opening_leader(table))
