"""The thirteen tricks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from trickengine import Suit
from trickengine._native import mypyc_attr
from trickengine.cards import pack
from trickengine.games.spades.actions import NIL
from trickengine.games.spades.facts import SIDES, SpadesFacts, SpadesPhase, SpadesTable
from trickengine.primitives import Duty, Goal, Ranking, TrickRules

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades

SPADES: Final = pack().of_suit(Suit.SPADES)
SPADES_ARE_TRUMP: Final = Ranking(Suit.SPADES)
NO_SPADES: Final = Duty(
    pack() - SPADES,
    "spades_not_broken",
    "Spades may not be led until one has been played, unless you hold only spades.",
)


@mypyc_attr(allow_interpreted_subclasses=True)
class SpadesTricks(TrickRules["Spades", SpadesFacts]):
    """Follow suit, and lead no spade until they are broken."""

    def __init__(self, rules: Spades) -> None:
        super().__init__(rules.ranking(Suit.SPADES))
        self.rules: Final = rules

    def lead_ban(self) -> Duty | None:
        return NO_SPADES if self.rules.must_break_spades else None

    def goals(self, table: SpadesTable) -> list[Goal]:
        """Partners play for their contract, but a nil bidder and its partner each for their own."""
        bids = table.facts.bids
        goals = []
        for side in SIDES:
            if all(bids[seat] != NIL for seat in side):
                goals.append(Goal(side, at_least=table.facts.contract(side[0])))
                continue
            for seat in side:
                is_nil = bids[seat] == NIL
                goals.append(
                    Goal([seat], at_most=0) if is_nil else Goal([seat], at_least=bids[seat])
                )
        return goals

    def finish(self, table: SpadesTable) -> SpadesPhase:
        return table.rules.score_hand(table)


def start_play(table: SpadesTable) -> SpadesPhase:
    """The opening lead."""
    rules = table.rules
    return rules.trick_rules(rules).start(table, rules.opening_leader(table))
