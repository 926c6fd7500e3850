"""Each way for a game to give its members. Both mypy and pyright must pass them all."""

import attrs

from trickengine import CardSet, Rules, View
from trickengine.cards import pack
from trickengine.engine import Advice, Pass, option


class ByAttribute(Rules):
    players = 4
    pack = pack()
    sides = ((0, 2), (1, 3))
    is_open_ended = True


@attrs.frozen(kw_only=True)
class ByOption(Rules):
    players: int = option(4, "The number of seats")
    is_open_ended: bool = option(False, "Whether the table ends the game")
    sides = None


class ByProperty(Rules):
    @property
    def players(self) -> int:
        return 4

    @property
    def pack(self) -> CardSet:
        return pack(9)

    @property
    def sides(self) -> tuple[tuple[int, ...], ...] | None:
        return super().sides

    @property
    def is_open_ended(self) -> bool:
        return True

    def advice(self, view: "View[ByProperty]", action: Pass, better: Pass) -> Advice | None:
        return None
