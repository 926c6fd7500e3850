"""The thirteen tricks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from trickengine import Suit
from trickengine.cards import pack
from trickengine.games.spades.facts import SpadesFacts, SpadesPhase, SpadesTable
from trickengine.primitives import Duty, Ranking, TrickRules

if TYPE_CHECKING:
    from trickengine.games.spades.rules import Spades

SPADES: Final = pack().of_suit(Suit.SPADES)
SPADES_ARE_TRUMP: Final = Ranking(Suit.SPADES)
NO_SPADES: Final = Duty(
    pack() - SPADES,
    "spades_not_broken",
    "Spades may not be led until one has been played, unless you hold only spades.",
)


class SpadesTricks(TrickRules["Spades", SpadesFacts]):
    """Follow suit, and lead no spade until they are broken."""

    def __init__(self, rules: Spades) -> None:
        super().__init__(rules.ranking(Suit.SPADES))
        self.rules: Final = rules

    def lead_ban(self) -> Duty | None:
        return NO_SPADES if self.rules.must_break_spades else None

    def finish(self, table: SpadesTable) -> SpadesPhase:
        return table.rules.score_hand(table)


def start_play(table: SpadesTable) -> SpadesPhase:
    """The opening lead."""
    rules = table.rules
    return rules.trick_rules(rules).start(table, rules.opening_leader(table))
