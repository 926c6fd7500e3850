"""The ten tricks, and what each side plays them for."""

from typing import TYPE_CHECKING

from trickengine import Card
from trickengine.games.skat.cards import POINTS, points_in
from trickengine.games.skat.facts import SkatFacts, SkatPhase, SkatTable, contract_of, declarer_of
from trickengine.games.skat.scoring import score_hand, skat_of
from trickengine.games.skat.values import announces
from trickengine.primitives import TrickRules, left_of

if TYPE_CHECKING:
    from trickengine.games.skat.rules import Skat


class SkatTricks(TrickRules["Skat", SkatFacts]):
    """The play of a suit game or a grand, for card points. The skat counts for the declarer."""

    def card_worth(self, table: SkatTable, card: Card) -> int:
        return POINTS[card]

    def head_start(self, table: SkatTable, side: tuple[int, ...]) -> int:
        return points_in(skat_of(table)) if table.facts.declarer in side else 0

    def finish(self, table: SkatTable) -> SkatPhase:
        return score_hand(table)


class AllOrNothingTricks(TrickRules["Skat", SkatFacts]):
    """The play of a null, or with schwarz announced. One trick for the wrong side ends it."""

    def stop_if_won_by(self, table: SkatTable) -> tuple[int, ...]:
        declarer, defenders = sides_of(table)
        return declarer if contract_of(table.facts).game == "null" else defenders

    def finish(self, table: SkatTable) -> SkatPhase:
        is_null = contract_of(table.facts).game == "null"
        return score_hand(table if is_null else lay_down_hands(table))


def sides_of(table: SkatTable) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The declarer, and the defenders."""
    declarer = declarer_of(table.facts)
    return (declarer,), table.side_of(left_of(table, declarer))


def lay_down_hands(table: SkatTable) -> SkatTable:
    """The cards that are left go face up, so that all can count the matadors."""
    for seat in range(table.players):
        if table.hand(seat):
            table = table.show(seat)
    return table


def start_play(table: SkatTable) -> SkatPhase:
    """The opening lead."""
    rules, contract = table.rules, contract_of(table.facts)
    ends_early = contract.game == "null" or announces(contract, "schwarz")
    tricks = rules.all_or_nothing_rules if ends_early else rules.trick_rules
    ranking = rules.ranking_for(table.trump, table.facts)
    return tricks(ranking).start(table, rules.opening_leader(table))
