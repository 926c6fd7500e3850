"""Euchre for three, in which the maker plays against the other two."""

from typing import Literal

import attrs

from trickengine import register_game
from trickengine.games.euchre.brief import in_brief
from trickengine.games.euchre.facts import EuchreFacts
from trickengine.games.euchre.rules import Euchre


@register_game
@attrs.frozen(kw_only=True)
class CutthroatEuchre(Euchre):
    """The rules of Cutthroat Euchre. Nobody has a standing partner.

    >>> CutthroatEuchre().new_game(seed=7, dealer=0).deal().apply("order").sides
    ((1,), (0, 2))
    """

    name = "cutthroat_euchre"
    players = 3
    sides = None

    # These need a partner, so they are not options here.
    canadian_loner: bool = attrs.field(default=False, init=False, repr=False)
    loner_lead: Literal["left_of_dealer"] = attrs.field(
        default="left_of_dealer", init=False, repr=False
    )
    defend_alone: bool = attrs.field(default=False, init=False, repr=False)
    partners_best: bool = attrs.field(default=False, init=False, repr=False)
    alone_must_take_five: bool = attrs.field(default=False, init=False, repr=False)
    lone_march_points: int = attrs.field(default=4, init=False, repr=False)
    lone_euchre_points: int = attrs.field(default=2, init=False, repr=False)

    def rules_in_brief(self) -> list[str]:
        """Euchre's words cover three players, so this is no variant that they leave untold."""
        return in_brief(self)

    def points_for_makers(self, tricks: int, facts: EuchreFacts) -> int:
        if tricks == 5:
            return 3
        return 1 if tricks >= 3 else 0
