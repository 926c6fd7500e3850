"""A game with no rules of its own, so that a test can try one primitive on a few cards."""

from collections.abc import Callable

import attrs

from trickengine import Card, CardSet, Rules
from trickengine.engine import (
    Action,
    CommonEvent,
    Deal,
    Discard,
    Facts,
    Give,
    HandOver,
    Looked,
    Pass,
    Play,
    Shown,
)
from trickengine.primitives import NameTrump, Ranking, SuitBid

PLAIN = Ranking()


@attrs.frozen
class Offer(Action):
    verb = "offer"
    amount: int


@attrs.frozen
class Double(Action):
    verb = "double"


@attrs.frozen
class Seal(Action):
    verb = "seal"
    seen_by = "seat"
    amount: int


@attrs.frozen
class Swap(Action):
    verb = "swap"
    card: Card


@attrs.frozen
class ToyFacts(Facts):
    count: int = 0


ToyAction = Seal | Swap | Deal | Pass | Offer | Double | Discard | Give | Play | SuitBid | NameTrump


@attrs.frozen(kw_only=True)
class Toy(Rules[ToyAction, CommonEvent[ToyAction, ToyFacts] | Shown | Looked, ToyFacts]):
    name = "toy"

    opening: Callable
    players: int
    pack: CardSet
    undealt: int = 0

    def hand_size(self, hands_scored):
        return (len(self.pack) - self.undealt) // self.players

    def ranking(self, trump):
        return PLAIN

    def open_hand(self, table):
        return self.opening(table)


def dealt(hands, opening, undealt=""):
    """The state after a deal such as ``2C 3C / 4C 5C``, in the phase ``opening(table)``."""
    rules = Toy(
        opening=opening,
        players=hands.count("/") + 1,
        pack=CardSet() + hands.replace("/", "") + undealt,
        undealt=len(undealt.split()),
    )
    return rules.new_game(seed=0, dealer=0).apply(f"deal {hands}" + f" / {undealt}" * bool(undealt))


def table_of(players):
    """A table at which each seat holds one card."""
    tables = []
    hands = " / ".join(f"{rank}C" for rank in "23456789"[:players])
    dealt(hands, lambda table: tables.append(table) or throw_in(table))
    return tables[0]


def throw_in(table):
    return HandOver(table, None)
