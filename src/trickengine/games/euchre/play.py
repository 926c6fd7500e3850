"""The five tricks, and who scores for them."""

from __future__ import annotations

import functools
from typing import Final

from trickengine.engine import HandOver, Phase, Table
from trickengine.games.euchre.bowers import partner_of
from trickengine.games.euchre.events import EuchreFacts
from trickengine.primitives import TrickRules


class EuchreTricks(TrickRules):
    """Plain trick play: all that is special lies in the ranking."""

    def finish(self, table: Table) -> Phase:
        facts: EuchreFacts = table.facts
        maker: int = table.facts.maker
        won = table.tricks_won
        tricks = won[maker] + won[partner_of(maker)]
        makers: int = table.rules.points_for_makers(tricks, facts)
        defenders: int = 0 if makers else table.rules.points_for_defenders(5 - tricks, facts)
        points = [defenders, makers] * 2 if maker % 2 else [makers, defenders] * 2
        return HandOver(
            table, points, "euchred" if not makers else "march" if tricks == 5 else "made"
        )


_tricks_under: Final = functools.lru_cache(maxsize=32)(EuchreTricks)


def start_play(table: Table) -> Phase:
    """The opening lead."""
    tricks = _tricks_under(table.rules.ranking(table.trump))
    return tricks.start(table, table.rules.opening_leader(table))
