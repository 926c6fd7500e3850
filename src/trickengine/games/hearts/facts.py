"""What the table knows of a hand of Hearts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from trickengine.engine import Facts, Phase, Table

if TYPE_CHECKING:
    from trickengine.games.hearts.rules import Hearts

_DIRECTIONS = ("No pass", "Pass to the left", "Pass across", "Pass to the right")


@attrs.frozen
class HeartsFacts(Facts):
    """The public facts of the latest hand.

    Cards are passed ``pass_distance`` seats to the left: 3 is to the right, and 0 not at all.
    ``penalties`` is the points in each seat's tricks.
    """

    # The distances run from 0 to 3, as the seats do.
    pass_distance: int = attrs.field(default=1, metadata={"holds": "seat"})
    hearts_broken: bool = False
    penalties: tuple[int, ...] = attrs.field(default=(0, 0, 0, 0), metadata={"holds": "per_seat"})

    def describe(self, names: Sequence[str]) -> str:
        return _DIRECTIONS[self.pass_distance]


HeartsTable = Table["Hearts", HeartsFacts]
HeartsPhase = Phase["Hearts", HeartsFacts]
