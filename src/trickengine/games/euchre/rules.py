"""Euchre's options, and the rules that a subclass is most likely to change."""

from itertools import combinations
from typing import ClassVar, Literal

import attrs

from trickengine import CardSet, OptionError, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import option
from trickengine.games.euchre.actions import EuchreAction, Redeal, Under
from trickengine.games.euchre.bidding import open_hand
from trickengine.games.euchre.bot import EuchreStrategy
from trickengine.games.euchre.bowers import RANKINGS
from trickengine.games.euchre.contract import EuchreContract
from trickengine.games.euchre.facts import EuchreFacts, EuchrePhase, EuchreTable
from trickengine.games.euchre.holdings import LOW_CARDS
from trickengine.games.euchre.play import EuchreTricks
from trickengine.games.euchre.wording import EuchreWording
from trickengine.primitives import Ranking, TargetOrHands, left_of


@register_game
@attrs.frozen(kw_only=True)
class Euchre(TargetOrHands, EuchreContract, EuchreWording, EuchreStrategy):
    """The rules of Euchre. Seats 0 and 2 play against 1 and 3.

    >>> Euchre(stick_the_dealer=True).new_game(seed=7).deal().phase
    'bidding'
    """

    name = "euchre"
    players = 4
    sides: ClassVar[tuple[tuple[int, ...], ...] | None] = ((0, 2), (1, 3))
    trick_rules: ClassVar[type[EuchreTricks]] = EuchreTricks
    """The rules of play. A house rule is a subclass of them."""

    target: int | None = option(10, "The score that ends the game", minimum=1, optional=True)
    hands: int | None = option(None, "The game ends after this many scored hands", minimum=1)
    stick_the_dealer: bool = option(False, "In round two the dealer may not pass")
    canadian_loner: bool = option(
        False, "In round one the dealer's partner may only pass or order alone"
    )
    loner_lead: Literal["left_of_dealer", "left_of_loner"] = option(
        "left_of_dealer",
        "Who leads against a lone maker",
        choices=["left_of_dealer", "left_of_loner"],
    )
    defend_alone: bool = option(False, "A defender may take on a lone maker alone, for 4 points")
    no_trump: bool = option(False, "Round two also offers no trump, with no bowers")
    partners_best: bool = option(False, "A lone maker gets a card from partner and gives one back")
    go_under: bool = option(False, "One seat may swap three low cards for three undealt ones")
    alone_must_take_five: bool = option(False, "A lone maker short of five tricks is euchred")
    joker: bool = option(False, "A joker is the highest trump; turned up, it stands for spades")
    lowest_rank: int = option(9, "The lowest rank in the pack", choices=[7, 8, 9])
    lone_march_points: int = option(4, "Points for all five tricks alone", minimum=1)
    lone_euchre_points: int = option(
        2, "Points for two defenders who euchre a lone maker", minimum=1
    )
    natural_trump: bool = option(False, "Making trump takes a card of that printed suit")
    poor_hand: Literal["none", "nines_and_tens", "ace_no_face"] = option(
        "none",
        "The hand with which a seat may ask for a redeal",
        choices=["none", "nines_and_tens", "ace_no_face"],
    )
    joker_turned_up: Literal["spades", "dealer_names"] = option(
        "spades",
        "A turned-up joker offers spades, or the dealer names trump blind",
        choices=["spades", "dealer_names"],
    )

    def __attrs_post_init__(self) -> None:
        if self.joker_turned_up == "dealer_names" and not self.joker:
            sentence = "joker_turned_up='dealer_names' needs a joker: set joker=True."
            raise OptionError(sentence, options=("joker", "joker_turned_up"))
        if self.joker and self.no_trump:
            sentence = "joker cannot be combined with no_trump: one of them must be False."
            raise OptionError(sentence, options=("joker", "no_trump"))

    @property
    def pack(self) -> CardSet:
        return pack(self.lowest_rank, joker=self.joker)

    def hand_size(self, hands_scored: int) -> int:
        return 5

    def ranking(self, trump: Suit | None) -> Ranking:
        return RANKINGS[trump]

    def possible_actions(self) -> dict[type, list[EuchreAction]]:
        low_cards = LOW_CARDS & self.pack if self.go_under else CardSet()
        return {
            Under: [Under(cards) for cards in combinations(low_cards, 3)],
            Redeal: [] if self.poor_hand == "none" else [Redeal()],
        }

    def possible_outcomes(self) -> tuple[str, ...]:
        played = super().possible_outcomes()
        is_always_played = self.stick_the_dealer and self.poor_hand == "none"
        return played if is_always_played else (*played, "thrown_in")

    def optional_codes(self) -> dict[str, bool]:
        return {
            "cannot_go_under": self.go_under,
            "dealer_is_stuck": self.stick_the_dealer,
            "dealer_must_call": self.joker_turned_up == "dealer_names",
            "must_go_alone": self.canadian_loner,
            "no_natural_trump": self.natural_trump,
            "no_partner": self.sides is None,
            "not_a_poor_hand": self.poor_hand != "none",
            "option_is_off": not (self.go_under and self.no_trump and self.poor_hand != "none"),
        }

    def open_hand(self, table: EuchreTable) -> EuchrePhase:
        return open_hand(table)

    def opening_leader(self, table: EuchreTable) -> int:
        """The seat that leads to the first trick."""
        facts = table.facts
        if self.loner_lead == "left_of_loner" and facts.alone and facts.maker is not None:
            return left_of(table, facts.maker)
        return left_of(table, table.dealer)

    def points_for_makers(self, tricks: int, facts: EuchreFacts) -> int:
        """What the makers score for their tricks. With no points they are euchred."""
        if tricks == 5:
            return self.lone_march_points if facts.alone else 2
        if facts.alone and self.alone_must_take_five:
            return 0
        return 1 if tricks >= 3 else 0

    def points_for_defenders(self, tricks: int, facts: EuchreFacts) -> int:
        """What the defenders score for a euchre, in which they took this many tricks."""
        if facts.lone_defender is not None:
            return 4
        return self.lone_euchre_points if facts.alone else 2
