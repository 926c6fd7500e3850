"""Napoleon's options."""

from typing import ClassVar, Literal

import attrs

from trickengine import CardSet, OptionError, Suit, register_game
from trickengine.cards import pack
from trickengine.engine import HandOver, option
from trickengine.games.napoleon.actions import Bid, NapoleonAction
from trickengine.games.napoleon.bidding import ALL_BIDS, open_hand
from trickengine.games.napoleon.bot import NapoleonStrategy
from trickengine.games.napoleon.contract import NapoleonContract
from trickengine.games.napoleon.facts import NapoleonFacts, NapoleonPhase, NapoleonTable
from trickengine.games.napoleon.play import RANKINGS, NapoleonTricks
from trickengine.games.napoleon.sides import napoleon_of, public_facts, settle
from trickengine.games.napoleon.wording import NapoleonWording
from trickengine.primitives import Ranking, TargetOrHands

HAND_SIZES = {4: 12, 5: 10, 6: 8}


@register_game
@attrs.frozen(kw_only=True)
class Napoleon(TargetOrHands, NapoleonContract, NapoleonWording, NapoleonStrategy):
    """The rules of Japanese Napoleon.

    >>> Napoleon(hands=5).new_game(seed=7).deal().hand_sizes
    (10, 10, 10, 10, 10)
    """

    name = "napoleon"
    sides = None
    trick_rules: ClassVar[type[NapoleonTricks]] = NapoleonTricks
    """The rules of play. A house rule is a subclass of them."""

    hands: int | None = option(None, "The game ends after this many scored hands", minimum=1)
    players: int = option(5, "Four get 12 cards each, five 10 and six 8", choices=[4, 5, 6])
    stake: int = option(1, "What each opponent pays or is paid", minimum=1)
    min_bid: int = option(11, "The lowest bid", minimum=10, maximum=20)
    bid_after_pass: bool = option(False, "A seat that has passed may bid again")
    redeal: Literal["same_dealer", "next_dealer"] = option(
        "same_dealer", "Who deals after all pass", choices=["same_dealer", "next_dealer"]
    )
    first_trick: Literal["plain", "no_twos"] = option(
        "plain",
        "The first trick has no trumps or special cards, or lacks only the rule of twos",
        choices=["plain", "no_twos"],
    )
    yoromeki: bool = option(False, "The queen of hearts wins a trick that holds the ace of spades")
    discards_to: Literal["opponents", "first_trick", "napoleon"] = option(
        "opponents",
        "Who gets the scoring cards that Napoleon discards",
        choices=["opponents", "first_trick", "napoleon"],
    )
    all_twenty: Literal["loses", "wins"] = option(
        "loses", "What taking all 20 on a lower bid does", choices=["loses", "wins"]
    )
    joker: Literal["none", "strong", "calls_trumps"] = option(
        "none",
        "Add a joker that ranks under the ace of spades: always, or only when led, for trumps",
        choices=["none", "strong", "calls_trumps"],
    )
    joker_hunter: bool = option(False, "Leading the three of clubs forces out the joker")
    joker_only_when_void: bool = option(
        False, "Unless it is hunted, the joker may follow only from a hand void in the suit led"
    )
    twos_in_trumps: bool = option(True, "The rule of twos holds when trumps are led, too")

    def __attrs_post_init__(self) -> None:
        if self.joker == "none" and (self.joker_hunter or self.joker_only_when_void):
            name = "joker_hunter" if self.joker_hunter else "joker_only_when_void"
            sentence = f"{name} needs joker to be 'strong' or 'calls_trumps'."
            raise OptionError(sentence, options=(name, "joker"))

    @property
    def pack(self) -> CardSet:
        return pack(joker=self.joker != "none")

    def hand_size(self, hands_scored: int) -> int:
        return HAND_SIZES[self.players]

    def ranking(self, trump: Suit | None) -> Ranking:
        return RANKINGS[trump]

    def possible_actions(self) -> dict[type, list[NapoleonAction]]:
        return {Bid: [bid for bid in ALL_BIDS if bid.number >= self.min_bid]}

    def possible_outcomes(self) -> tuple[str, ...]:
        if self.all_twenty == "loses" and self.min_bid < 20:
            return ("made", "all_twenty", "defeated", "thrown_in")
        return ("made", "defeated", "thrown_in")

    def optional_codes(self) -> dict[str, bool]:
        return {
            "joker_hunted": self.joker_hunter,
            "joker_led_first": self.joker == "calls_trumps",
            "not_in_pack": self.joker == "none",
        }

    def open_hand(self, table: NapoleonTable) -> NapoleonPhase:
        return open_hand(table)

    def opening_leader(self, table: NapoleonTable) -> int:
        """The seat that leads to the first trick."""
        return napoleon_of(table)

    def score_hand(self, table: NapoleonTable, taken: int) -> HandOver["Napoleon", NapoleonFacts]:
        """The end of a hand in which Napoleon's side has ``taken`` this many scoring cards."""
        return settle(table, taken)

    def facts(self, table: NapoleonTable) -> NapoleonFacts:
        facts = public_facts(table, table.facts or NapoleonFacts())
        return facts if table.facts is None else table.with_facts(facts).facts
