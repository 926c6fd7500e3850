"""The options of Spades, and the rules that a subclass is most likely to change."""

from typing import ClassVar, Literal

import attrs

from trickengine import OptionError, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import HandOver, option
from trickengine.games.spades.actions import Bid, SpadesAction
from trickengine.games.spades.bidding import BIDS, TRICKS, open_hand
from trickengine.games.spades.bot import SpadesStrategy
from trickengine.games.spades.brief import ending
from trickengine.games.spades.contract import SpadesContract
from trickengine.games.spades.facts import SIDES, SpadesFacts, SpadesPhase, SpadesTable
from trickengine.games.spades.play import SPADES, SPADES_ARE_TRUMP, SpadesTricks
from trickengine.games.spades.scoring import score_hand
from trickengine.games.spades.wording import SpadesWording
from trickengine.primitives import Ranking, TargetOrHands, left_of


@register_game
@attrs.frozen(kw_only=True)
class Spades(TargetOrHands, SpadesContract, SpadesWording, SpadesStrategy):
    """The rules of Spades. Seats 0 and 2 play against 1 and 3.

    >>> Spades().new_game(seed=7, dealer=3).deal().apply("nil").facts.bids
    (0, None, None, None)
    """

    name = "spades"
    players = 4
    sides = SIDES
    pack = pack()
    trick_rules: ClassVar[type[SpadesTricks]] = SpadesTricks
    """The rules of play. A house rule is a subclass of them."""

    target: int | None = option(
        500, "The score that ends the game, unless the sides are tied", minimum=1, optional=True
    )
    hands: int | None = option(None, "The game ends after this many scored hands", minimum=1)
    blind_nil: bool = option(False, "A side that trails by 100 may bid nil unseen, for 200")
    must_break_spades: bool = option(True, "Spades may not be led until one has been played")
    nil_tricks: Literal["bags", "partner"] = option(
        "bags",
        "Whether a nil bidder's tricks are bags, or count like the partner's",
        choices=["bags", "partner"],
    )
    bag_limit: int | None = option(10, "How many bags cost 100", minimum=1, optional=True)
    bag_points: int = option(1, "Points for each bag", choices=[0, 1])

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        is_won = self.target is not None and max(scores) >= self.target and scores[0] != scores[1]
        return is_won or (self.hands is not None and hands_scored >= self.hands)

    def end_in_brief(self) -> str:
        return ending(self)

    def hand_size(self, hands_scored: int) -> int:
        return TRICKS

    def ranking(self, trump: Suit | None) -> Ranking:
        return SPADES_ARE_TRUMP

    def possible_actions(self) -> dict[type, list[SpadesAction]]:
        return {Bid: list(BIDS)}

    def optional_codes(self) -> dict[str, bool]:
        return {
            "cannot_bid_blind": self.blind_nil,
            "option_is_off": not self.blind_nil,
            "spades_not_broken": self.must_break_spades,
        }

    def open_hand(self, table: SpadesTable) -> SpadesPhase:
        return open_hand(table)

    def opening_leader(self, table: SpadesTable) -> int:
        """The seat that leads to the first trick."""
        return left_of(table, table.dealer)

    def points_for_contract(self, contract: int, tricks: int) -> int:
        """What a side scores for its contract, given the tricks that count toward it."""
        return 10 * contract if tricks >= contract else -10 * contract

    def points_for_nil(self, tricks: int, *, blind: bool) -> int:
        """What a nil scores when its bidder has taken this many tricks."""
        stake = 200 if blind else 100
        return stake if tricks == 0 else -stake

    def score_hand(self, table: SpadesTable) -> HandOver["Spades", SpadesFacts]:
        """The end of a hand whose tricks have all been played, with the points and the bags."""
        return score_hand(table)

    def facts(self, table: SpadesTable) -> SpadesFacts:
        broken = not table.played.isdisjoint(SPADES)
        return attrs.evolve(table.facts or SpadesFacts(), spades_broken=broken)

    def check_carried(self, carried: SpadesFacts) -> None:
        bags = carried.bags
        if carried != attrs.evolve(carried, **attrs.asdict(SpadesFacts(bags=bags), recurse=False)):
            raise OptionError(
                "Only bags are carried from one hand of Spades to the next.", options=["carried"]
            )
        if not isinstance(bags, tuple) or [type(each) for each in bags] != [int, int]:
            raise OptionError(
                "bags must be a tuple of two counts, one for each side.", options=["carried"]
            )
        if min(bags) < 0 or (self.bag_limit is not None and max(bags) >= self.bag_limit):
            most = "up" if self.bag_limit is None else f"to {self.bag_limit - 1}"
            raise OptionError(f"bags must be from 0 {most}, not {bags}.", options=["carried"])
