"""The auction: two duels, in each of which one seat bids and the other holds."""

from bisect import bisect
from typing import TYPE_CHECKING, ClassVar, Final

import attrs

from trickengine.engine import Action, HandOver, Pass, Refusal
from trickengine.games.skat.actions import Bid, Hold
from trickengine.games.skat.declaring import Declaring
from trickengine.games.skat.events import AuctionWon
from trickengine.games.skat.facts import SkatFacts, SkatPhase, SkatTable
from trickengine.games.skat.values import GAME_VALUES
from trickengine.primitives import Choice, around

if TYPE_CHECKING:
    from trickengine.games.skat.rules import Skat

PASS: Final = Pass()
BIDS: Final = [Bid(value) for value in GAME_VALUES]
ANSWERS: Final[list[Pass | Hold]] = [Pass(), Hold()]
LOWEST_BID: Final = GAME_VALUES[0]


def open_hand(table: SkatTable) -> SkatPhase:
    """Middlehand bids to forehand."""
    forehand, middlehand, _ = around(table, table.dealer)
    facts = SkatFacts(passed_in=table.facts.passed_in if table.facts else 0)
    return Bidding(table.with_facts(facts), middlehand, forehand)


class Bidding(Choice["Skat", SkatFacts, Pass | Bid]):
    """A seat bids a higher game value to the ``listener``, or passes."""

    name: ClassVar[str] = "bidding"
    is_auction: ClassVar[bool] = True
    comes_round_again: ClassVar[bool] = True

    def __init__(self, table: SkatTable, bidder: int, listener: int) -> None:
        self.listener: Final = listener
        self.standing: Final = table.facts.bid
        super().__init__(table, bidder, [PASS, *BIDS[bisect(GAME_VALUES, self.standing) :]])

    def forbids(self, action: Action) -> Refusal | None:
        if isinstance(action, Bid):
            if action.value <= self.standing and self.standing:
                return Refusal("bid_too_low", "Your bid must beat {bid}.", bid=self.standing)
            if action.value not in GAME_VALUES:
                return Refusal("no_such_value", "No game is worth {value}.", value=action.value)
        return None

    def after(self, action: Pass | Bid) -> SkatPhase:
        if isinstance(action, Pass):
            return end_duel(self.table, self.turn, winner=self.listener)
        return Answering(stand_at(self.table, self.turn, action.value), self.listener, self.turn)


class Answering(Choice["Skat", SkatFacts, Pass | Hold]):
    """The seat that was bid to holds the value, or passes."""

    name: ClassVar[str] = "bidding"
    is_auction: ClassVar[bool] = True
    comes_round_again: ClassVar[bool] = True

    def __init__(self, table: SkatTable, listener: int, bidder: int) -> None:
        self.bidder: Final = bidder
        super().__init__(table, listener, ANSWERS)

    def after(self, action: Pass | Hold) -> SkatPhase:
        table = self.table
        if isinstance(action, Pass):
            return end_duel(table, self.bidder, winner=self.bidder)
        return Bidding(stand_at(table, self.turn, table.facts.bid), self.bidder, self.turn)


class LastWord(Choice["Skat", SkatFacts, Pass | Bid]):
    """The others have passed without a bid. Forehand bids 18, or throws the hand in."""

    name: ClassVar[str] = "bidding"

    def forbids(self, action: Action) -> Refusal | None:
        if isinstance(action, Bid) and action.value != LOWEST_BID:
            sentence = "Nobody has bid against you, so you may only bid {value} or pass."
            return Refusal("only_lowest_bid", sentence, value=LOWEST_BID)
        return None

    def after(self, action: Pass | Bid) -> SkatPhase:
        if isinstance(action, Pass):
            return pass_in(self.table)
        return win_auction(stand_at(self.table, self.turn, action.value), self.turn)


def pass_in(table: SkatTable) -> SkatPhase:
    """Nobody plays, and nothing is scored. In a series the deal counts all the same."""
    if table.rules.deals is None:
        return HandOver(table, None)
    carry = attrs.evolve(table.facts, passed_in=table.facts.passed_in + 1)
    return HandOver(table, None, carry=carry)


def stand_at(table: SkatTable, seat: int, value: int) -> SkatTable:
    """A seat has bid or held this value."""
    return table.with_facts(attrs.evolve(table.facts, bid=value, bidder=seat))


def end_duel(table: SkatTable, bidder: int, *, winner: int) -> SkatPhase:
    """After middlehand's duel, rearhand bids to whoever is left."""
    rearhand = table.dealer
    if bidder != rearhand:
        return Bidding(table, rearhand, winner)
    if table.facts.bid:
        return win_auction(table, winner)
    return LastWord(table, winner, [PASS, *BIDS])


def win_auction(table: SkatTable, declarer: int) -> SkatPhase:
    """The declarer plays alone against the other two."""
    defenders = tuple(seat for seat in range(table.players) if seat != declarer)
    table = table.with_sides(((declarer,), defenders), public=True)
    table = table.with_facts(attrs.evolve(table.facts, declarer=declarer))
    return Declaring(table.announce(AuctionWon(declarer, table.facts.bid)))
