"""What the table knows of a hand of Hearts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import attrs

from trickengine.engine import Facts, Phase, Table

if TYPE_CHECKING:
    from trickengine.games.hearts.rules import Hearts

Phases = Literal["passing"]
Outcomes = Literal["scored", "shot_the_moon"]
Codes = Literal[
    "hearts_not_broken",
    "must_lead_three_of_clubs",
    "must_lead_two_of_clubs",
    "no_points_on_first_trick",
]


@attrs.frozen
class HeartsFacts(Facts[Phases, Outcomes, Codes]):
    """The public facts of the latest hand.

    Cards are passed ``pass_distance`` seats to the left: the most is to the right, and 0 is no
    pass. ``penalties`` is the points in each seat's tricks.
    """

    pass_distance: int = attrs.field(default=1, metadata={"holds": "distance"})
    hearts_broken: bool = False
    penalties: tuple[int, ...] = attrs.field(default=(0, 0, 0, 0), metadata={"holds": "per_seat"})

    def describe(self, names: Sequence[str]) -> str:
        right = len(self.penalties) - 1
        directions = {0: "No pass", 1: "Pass to the left", right: "Pass to the right"}
        return directions.get(self.pass_distance, "Pass across")


HeartsTable = Table["Hearts", HeartsFacts]
HeartsPhase = Phase["Hearts", HeartsFacts]
