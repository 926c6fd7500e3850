"""Bid Euchre's options and rankings."""

from typing import ClassVar

import attrs

from trickengine import CardSet, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import option
from trickengine.games.bid_euchre.actions import Bid, BidEuchreAction
from trickengine.games.bid_euchre.bidding import BIDS, open_hand
from trickengine.games.bid_euchre.bot import BidEuchreStrategy
from trickengine.games.bid_euchre.contract import BidEuchreContract
from trickengine.games.bid_euchre.facts import BidEuchreFacts, BidEuchrePhase, BidEuchreTable
from trickengine.games.bid_euchre.play import BidEuchreTricks, maker_of
from trickengine.games.bid_euchre.wording import BidEuchreWording
from trickengine.games.euchre import Euchre
from trickengine.primitives import Ranking, TargetOrHands

EUCHRE = Euchre()
LOW_NO_TRUMP = Ranking(order="9 T J Q K A")
PACKS = {1: pack(9), 2: pack(9) + pack(9)}


@register_game
@attrs.frozen(kw_only=True)
class BidEuchre(TargetOrHands, BidEuchreContract, BidEuchreWording, BidEuchreStrategy):
    """The rules of Bid Euchre. Seats 0 and 2 play against 1 and 3.

    >>> BidEuchre(packs=2).new_game(seed=7).deal().hand_sizes
    (12, 12, 12, 12)
    """

    name = "bid_euchre"
    players = 4
    sides = ((0, 2), (1, 3))
    trick_rules: ClassVar[type[BidEuchreTricks]] = BidEuchreTricks
    """The rules of play. A house rule is a subclass of them."""

    target: int | None = option(32, "The score that ends the game", minimum=1, optional=True)
    hands: int | None = option(None, "The game ends after this many scored hands", minimum=1)
    packs: int = option(1, "With two, every card comes twice and a seat gets 12", choices=[1, 2])
    stick_the_dealer: bool = option(False, "After three passes the dealer may not pass")

    @property
    def pack(self) -> CardSet:
        return PACKS[self.packs]

    def hand_size(self, hands_scored: int) -> int:
        return len(self.pack) // self.players

    def ranking(self, trump: Suit | None) -> Ranking:
        return EUCHRE.ranking(trump)

    def ranking_for(self, trump: Suit | None, facts: BidEuchreFacts) -> Ranking:
        is_low = facts.maker is not None and facts.bid is not None and facts.bid.low
        return LOW_NO_TRUMP if is_low else self.ranking(trump)

    def possible_actions(self) -> dict[type, list[BidEuchreAction]]:
        return {Bid: [bid for bid in BIDS if bid.number <= self.hand_size(0)]}

    def possible_outcomes(self) -> tuple[str, ...]:
        played = super().possible_outcomes()
        return played if self.stick_the_dealer else (*played, "thrown_in")

    def optional_codes(self) -> dict[str, bool]:
        return {"dealer_is_stuck": self.stick_the_dealer}

    def open_hand(self, table: BidEuchreTable) -> BidEuchrePhase:
        return open_hand(table)

    def opening_leader(self, table: BidEuchreTable) -> int:
        """The seat that leads to the first trick."""
        return maker_of(table)
