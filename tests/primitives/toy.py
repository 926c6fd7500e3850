"""A game with no rules of its own, so that a test can try one primitive on a few cards."""

from collections.abc import Callable

import attrs

from trickengine import CardSet, Rules
from trickengine.engine import (
    Action,
    CommonEvent,
    Deal,
    Discard,
    Facts,
    Give,
    HandOver,
    Pass,
    Play,
)
from trickengine.primitives import Ranking

PLAIN = Ranking()


@attrs.frozen
class Offer(Action):
    verb = "offer"
    amount: int


@attrs.frozen
class Double(Action):
    verb = "double"


ToyAction = Deal | Pass | Offer | Double | Discard | Give | Play


@attrs.frozen(kw_only=True)
class Toy(Rules[ToyAction, CommonEvent[ToyAction, Facts], Facts]):
    name = "toy"

    opening: Callable
    players: int
    pack: CardSet

    def hand_size(self, hands_scored):
        return len(self.pack) // self.players

    def ranking(self, trump):
        return PLAIN

    def open_hand(self, table):
        return self.opening(table)


def dealt(hands, opening):
    """The state after a deal such as ``2C 3C / 4C 5C``, in the phase ``opening(table)``."""
    rules = Toy(opening=opening, players=hands.count("/") + 1, pack=CardSet(hands.replace("/", "")))
    return rules.new_game(seed=0, dealer=0).apply(f"deal {hands}")


def table_of(players):
    """A table at which each seat holds one card."""
    tables = []
    hands = " / ".join(f"{rank}C" for rank in "23456789"[:players])
    dealt(hands, lambda table: tables.append(table) or throw_in(table))
    return tables[0]


def throw_in(table):
    return HandOver(table, None)
