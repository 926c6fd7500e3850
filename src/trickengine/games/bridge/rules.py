"""Bridge's options, and the rules that a subclass is most likely to change."""

from typing import ClassVar, Final, Literal

import attrs

from trickengine import Suit, register_game
from trickengine.cards import pack
from trickengine.engine import option
from trickengine.games.bridge.actions import STRAINS, Bid, BridgeAction
from trickengine.games.bridge.bidding import BIDS, open_hand
from trickengine.games.bridge.bot import BridgeStrategy
from trickengine.games.bridge.brief import ending
from trickengine.games.bridge.contract import BridgeContract
from trickengine.games.bridge.facts import BridgeFacts, BridgePhase, BridgeTable, Vulnerable
from trickengine.games.bridge.play import BridgeTricks, contract_of
from trickengine.games.bridge.rubber import check_part_scores, rubber_bonus
from trickengine.games.bridge.scoring import (
    duplicate_bonus,
    points_for_defeating,
    points_for_making,
    trick_points,
)
from trickengine.games.bridge.wording import BridgeWording
from trickengine.primitives import Ranking, TargetOrHands, left_of

RANKINGS: Final = {strain: Ranking(strain) for strain in STRAINS}
VULNERABLE_BY_BOARD: Final[tuple[Vulnerable, ...]] = (
    *("none", "ns", "ew", "both"),
    *("ns", "ew", "both", "none"),
    *("ew", "both", "none", "ns"),
    *("both", "none", "ns", "ew"),
)


@register_game
@attrs.frozen(kw_only=True)
class Bridge(TargetOrHands, BridgeContract, BridgeWording, BridgeStrategy):
    """The rules of Contract Bridge. Seats 0 to 3 are North, East, South and West.

    >>> Bridge(vulnerable="both").new_game(seed=7).deal().apply("bid 1NT").facts.contract
    '1NT'
    """

    name = "bridge"
    players = 4
    sides = ((0, 2), (1, 3))
    seat_names = ("North", "East", "South", "West")
    pack = pack()
    trick_rules: ClassVar[type[BridgeTricks]] = BridgeTricks
    """The rules of play. A house rule is a subclass of them."""

    hands: int | None = option(None, "The game ends after this many boards", minimum=1)
    vulnerable: Literal["by_board", "none", "ns", "ew", "both"] = option(
        "by_board", "Who is vulnerable", choices=["by_board", "none", "ns", "ew", "both"]
    )
    scoring: Literal["duplicate", "rubber"] = option(
        "duplicate",
        "Whether each board stands alone, or trick points add up to the two games of a rubber",
        choices=["duplicate", "rubber"],
    )
    honours: bool = option(False, "In a rubber, honours in one hand score 100 or 150")

    @property
    def is_open_ended(self) -> bool:
        return self.hands is None and self.scoring != "rubber"

    def end_in_brief(self) -> str:
        return ending(self)

    def hand_size(self, hands_scored: int) -> int:
        return 13

    def ranking(self, trump: Suit | None) -> Ranking:
        return RANKINGS[trump]

    def possible_actions(self) -> dict[type, list[BridgeAction]]:
        return {Bid: list(BIDS)}

    def check_carried(self, carried: BridgeFacts) -> None:
        if carried.part_scores is not None:
            check_part_scores(carried.part_scores, is_rubber=self.scoring == "rubber")

    def open_hand(self, table: BridgeTable) -> BridgePhase:
        return open_hand(table)

    def vulnerable_on(self, board: int) -> Vulnerable:
        """Who is vulnerable on a board. The first is number 1. A rubber only starts so."""
        if self.vulnerable != "by_board":
            return self.vulnerable
        return "none" if self.scoring == "rubber" else VULNERABLE_BY_BOARD[(board - 1) % 16]

    def opening_leader(self, table: BridgeTable) -> int:
        """The seat on the declarer's left leads to the first trick."""
        declarer, _ = contract_of(table)
        return left_of(table, declarer)

    def declarers_score(self, tricks: int, facts: BridgeFacts) -> int:
        """What the declarer's side scores for its tricks, or below zero what the defenders do."""
        if facts.bid is None or facts.declarer is None:
            return 0
        bid, vulnerable = facts.bid, facts.is_vulnerable(facts.declarer)
        stakes = {"doubled": facts.doubled, "redoubled": facts.redoubled}
        if tricks < bid.tricks:
            return -points_for_defeating(bid.tricks - tricks, **stakes, vulnerable=vulnerable)
        points = points_for_making(bid, tricks - bid.tricks, **stakes, vulnerable=vulnerable)
        if self.scoring == "rubber":
            return points + rubber_bonus(facts)
        return points + duplicate_bonus(trick_points(bid, **stakes), vulnerable=vulnerable)
