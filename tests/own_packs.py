"""Games on packs of their own, which state nothing else that is special."""

from typing import Literal

import attrs

from trickengine import Card, Rules, Suit
from trickengine.cards import define_pack, define_suit
from trickengine.engine import Action, CommonEvent, Deal, Facts, Give, HandOver, Play, option
from trickengine.primitives import Passing, Ranking, Round, TrickRules, left_of

TRIUMPHS = define_suit("T", "triumphs", symbol="✦", colour="purple")
TAROT = define_pack(
    {**dict.fromkeys(Suit, "K Q N J 10 9 8 7 6 5 4 3 2 1"), TRIUMPHS: range(21, 0, -1)},
    others="EX",
    names={"N": "knight", "EX": "excuse"},
)
BELLS = define_suit("S", "bells", symbol="🔔", colour="yellow")
LEAVES = define_suit("G", "leaves", colour="green")
FOURFOLD = define_pack({BELLS: "A O U", LEAVES: "A O"}, others="W", copies=4)
RAINBOW = define_pack(
    {define_suit(letter, f"{letter} cards"): range(16, 0, -1) for letter in "BCGOPRVY"}
)


@attrs.frozen
class Name(Action):
    verb = "name"
    suit: Suit


@attrs.frozen
class PackFacts(Facts[Literal["naming"], Literal["scored"], Literal["unused"]]):
    named: Suit | None = None
    turned: Card | None = None


class Naming(Round):
    name = "naming"

    def choices(self, table, seat):
        return [Name(suit) for suit in table.rules.suits]

    def after(self, action):
        facts = attrs.evolve(self.table.facts, named=action.suit)
        return self.next_seat(self.table.with_trump(action.suit, facts))

    def close(self, table):
        if table.rules.passed:
            return Passing(table, table.rules.passed, 1, play)
        return play(table)


class Tricks(TrickRules):
    def finish(self, table):
        return HandOver(table, table.tricks_won)


def play(table):
    return Tricks(table.rules.ranking(table.trump)).start(table, left_of(table, table.dealer))


PackAction = Deal | Name | Give | Play


@attrs.frozen(kw_only=True)
class OnePack(Rules[PackAction, CommonEvent[PackAction, PackFacts], PackFacts]):
    """A card is turned, the dealer names trump, cards may be passed, and a trick is a point."""

    passed: int = option(0, "The cards that each seat passes", minimum=0, maximum=2)

    def __init_subclass__(cls):
        cls.suits = tuple(dict.fromkeys(card.suit for card in cls.pack if card.suit))
        cls.rankings = {trump: Ranking(trump, pack=cls.pack) for trump in (None, *cls.suits)}

    def hand_size(self, hands_scored):
        return (len(self.pack) - 1) // self.players

    def is_over(self, scores, hands_scored):
        return hands_scored >= 1

    def ranking(self, trump):
        return self.rankings[trump]

    def open_hand(self, table):
        table = table.turn_up().with_facts(PackFacts(turned=table.undealt[0]))
        return Naming(table, (table.dealer,))


class Tarot(OnePack):
    name = "test_tarot"
    players = 4
    pack = TAROT


class Fourfold(OnePack):
    name = "test_fourfold"
    players = 3
    pack = FOURFOLD


class Rainbow(OnePack):
    name = "test_rainbow"
    players = 5
    pack = RAINBOW
