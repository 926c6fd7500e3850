"""Going alone, and what the house rules add to it before the first lead."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Final

import attrs

from trickengine.engine import Pass
from trickengine.games.euchre.actions import DefendAlone
from trickengine.games.euchre.bowers import partner_of
from trickengine.games.euchre.facts import EuchreFacts, EuchrePhase, EuchreTable
from trickengine.games.euchre.play import maker_of, start_play
from trickengine.primitives import Giving, Round, around

if TYPE_CHECKING:
    from trickengine.games.euchre.rules import Euchre

DEFENCES: Final[list[Pass | DefendAlone]] = [Pass(), DefendAlone()]


def go_alone(table: EuchreTable, seat: int) -> EuchreTable:
    """The partner of a lone player sits out."""
    for partner in table.side_of(seat):
        if partner != seat:
            table = table.sit_out(partner)
    return table


def prepare_to_play_alone(table: EuchreTable) -> EuchrePhase:
    """With partner's best, the partner gives the maker one card, and gets one back."""
    if not table.rules.partners_best:
        return _ask_defenders(table)
    return Giving(table, partner_of(maker_of(table)), maker_of(table), _give_back)


def _give_back(table: EuchreTable) -> EuchrePhase:
    return Giving(table, maker_of(table), partner_of(maker_of(table)), _ask_defenders)


def _ask_defenders(table: EuchreTable) -> EuchrePhase:
    if not table.rules.defend_alone:
        return start_play(table)
    return Defending(table, around(table, maker_of(table))[:-1])


class Defending(Round["Euchre", EuchreFacts, Pass | DefendAlone]):
    """Each defender may take on the lone maker alone. The first to do so ends the asking."""

    name: ClassVar[str] = "defending"

    def choices(self, table: EuchreTable, seat: int) -> Sequence[Pass | DefendAlone]:
        return DEFENCES

    def after(self, action: Pass | DefendAlone) -> EuchrePhase:
        if isinstance(action, Pass):
            return self.next_seat(self.table)
        table = self.table.with_facts(attrs.evolve(self.table.facts, lone_defender=self.turn))
        return start_play(go_alone(table, self.turn))

    def close(self, table: EuchreTable) -> EuchrePhase:
        return start_play(table)
