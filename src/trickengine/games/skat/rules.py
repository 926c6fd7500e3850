"""Skat's options, and the rules that a subclass is most likely to change."""

from typing import ClassVar, Literal

import attrs

from trickengine import CardSet, OptionError, Suit, register_game
from trickengine.engine import option
from trickengine.games.skat.actions import Bid, SkatAction
from trickengine.games.skat.bidding import BIDS, open_hand
from trickengine.games.skat.bot import SkatStrategy
from trickengine.games.skat.brief import ending
from trickengine.games.skat.cards import PACK, RANKINGS
from trickengine.games.skat.contract import SkatContract
from trickengine.games.skat.facts import SkatFacts, SkatPhase, SkatTable
from trickengine.games.skat.play import AllOrNothingTricks, SkatTricks
from trickengine.games.skat.values import TRICKS
from trickengine.games.skat.wording import SkatWording
from trickengine.primitives import Ranking, TargetOrHands, left_of


@register_game
@attrs.frozen(kw_only=True)
class Skat(TargetOrHands, SkatContract, SkatWording, SkatStrategy):
    """The rules of Skat.

    >>> Skat(deals=36, scoring="seeger_fabian").new_game(seed=7).deal().hand_sizes
    (10, 10, 10)
    """

    name = "skat"
    players = 3
    sides = None
    trick_rules: ClassVar[type[SkatTricks]] = SkatTricks
    """The rules of play for card points. A house rule is a subclass of them."""
    all_or_nothing_rules: ClassVar[type[AllOrNothingTricks]] = AllOrNothingTricks
    """The rules of play in a null, or with schwarz announced."""

    hands: int | None = option(None, "The game ends after this many scored hands", minimum=1)
    deals: int | None = option(
        None, "The game ends after this many deals, those passed in included", minimum=1
    )
    scoring: Literal["classic", "seeger_fabian"] = option(
        "classic",
        "With Seeger-Fabian the declarer wins or loses 50 more, and each defender wins 40",
        choices=["classic", "seeger_fabian"],
    )

    @property
    def pack(self) -> CardSet:
        return PACK

    @property
    def is_open_ended(self) -> bool:
        return self.hands is None and self.deals is None

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        return super().is_over(scores, hands_scored) or self.is_over_with(hands_scored, SkatFacts())

    def is_over_with(self, hands_scored: int, carried: SkatFacts) -> bool:
        return self.deals is not None and hands_scored + carried.passed_in >= self.deals

    def check_carried(self, carried: SkatFacts) -> None:
        if type(carried.passed_in) is not int or carried.passed_in < 0:
            raise OptionError("passed_in must be a whole number from 0.", options=["carried"])

    def end_in_brief(self) -> str:
        return ending(self)

    def hand_size(self, hands_scored: int) -> int:
        return TRICKS

    def ranking(self, trump: Suit | None) -> Ranking:
        # Until a game is declared, players hold their cards as for a grand.
        return next(ranking for ranking in RANKINGS.values() if ranking.trump is trump)

    def ranking_for(self, trump: Suit | None, facts: SkatFacts) -> Ranking:
        is_null = facts.contract is not None and facts.contract.game == "null"
        return RANKINGS["null"] if is_null else self.ranking(trump)

    def possible_actions(self) -> dict[type, list[SkatAction]]:
        return {Bid: list(BIDS)}

    def possible_outcomes(self) -> tuple[str, ...]:
        return (*super().possible_outcomes(), "thrown_in")

    def open_hand(self, table: SkatTable) -> SkatPhase:
        return open_hand(table)

    def opening_leader(self, table: SkatTable) -> int:
        """The seat that leads to the first trick: forehand."""
        return left_of(table, table.dealer)

    def points_for_declarer(self, value: int, *, won: bool) -> int:
        """What the declarer scores for a game of this value."""
        bonus = 50 if self.scoring == "seeger_fabian" else 0
        return value + bonus if won else -2 * value - bonus

    def points_for_defenders(self, *, won: bool) -> int:
        """What each defender scores, when the declarer has ``won`` or not."""
        return 40 if self.scoring == "seeger_fabian" and not won else 0
