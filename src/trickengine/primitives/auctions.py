"""Bidding: rounds in which each seat speaks once, and auctions of rising bids."""

from __future__ import annotations

from typing import Any, ClassVar, Final

from trickengine._native import mypyc_attr
from trickengine.engine.actions import PASS, Action, Pass
from trickengine.engine.definition import unwritten
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.phase import Phase
from trickengine.engine.table import Table

_JUST_PASS: Final[tuple[Action, ...]] = tuple([PASS])  # noqa: C409 - of variable length


@mypyc_attr(allow_interpreted_subclasses=True)
class Round(Phase):
    """Each of ``seats`` speaks in turn.

    A subclass writes ``choices`` and ``close``. Its ``after`` returns ``self.next_seat(table)``
    to go on round the table, or any other phase to break off.
    """

    __slots__ = ("seats",)
    name: ClassVar[str] = "bidding"

    def __init__(self, table: Table, seats: tuple[int, ...]) -> None:
        self.table = table
        self.turn = seats[0]
        self.legal = self.choices(table, seats[0])
        self._story = None
        self.seats: Final = seats

    def choices(self, table: Table, seat: int) -> tuple[Action, ...]:
        """What a seat may say. It is called while the phase is being built."""
        raise unwritten(self, "choices")

    def close(self, table: Table) -> Phase:
        """What follows once every seat has spoken."""
        raise unwritten(self, "close")

    def next_seat(self, table: Table) -> Phase:
        """The turn of the next seat, or the close of the round."""
        return type(self)(table, self.seats[1:]) if len(self.seats) > 1 else self.close(table)


@mypyc_attr(allow_interpreted_subclasses=True)
class Auction(Phase):
    """From ``turn`` on, each seat passes or beats the standing bid, until all others have passed.

    ``bids`` lists what may still be bid, lowest first. Unless a pass is final, a new bid lets
    every seat speak again. A subclass writes ``bid_made``, ``won`` and ``passed_out``.
    """

    __slots__ = ("_bidder", "_passed", "_standing", "bids", "pass_is_final")
    name: ClassVar[str] = "bidding"

    def __init__(
        self,
        table: Table,
        turn: int,
        bids: tuple[Action, ...],
        pass_is_final: bool = True,
        _standing: Action | None = None,
        _bidder: int = -1,
        _passed: int = 0,
    ) -> None:
        Phase.__init__(self, table, turn, _JUST_PASS + bids)
        self.bids: Final = bids
        self.pass_is_final: Final = pass_is_final
        self._standing: Final = _standing
        self._bidder: Final = _bidder
        self._passed: Final = _passed

    def bid_made(self, table: Table, seat: int, bid: Any) -> Table:
        """The table after a bid, which is the place to update the game's facts."""
        return table

    def won(self, table: Table, seat: int, bid: Any) -> Phase:
        """What follows when a bid stands."""
        raise unwritten(self, "won")

    def passed_out(self, table: Table) -> Phase:
        """What follows when nobody bids."""
        raise unwritten(self, "passed_out")

    def after(self, action: Any) -> Phase:
        table, turn, bids = self.table, self.turn, self.bids
        standing, bidder, passed = self._standing, self._bidder, self._passed
        if isinstance(action, Pass):
            passed |= 1 << turn
        else:
            position = 0
            while bids[position] is not action:
                position += 1
            bids, standing, bidder = bids[position + 1 :], action, turn
            passed = passed if self.pass_is_final else 0
            table = self.bid_made(table, turn, action)
        for step in range(1, table.players):
            seat = (turn + step) % table.players
            if seat != bidder and not passed >> seat & 1:
                return type(self)(table, seat, bids, self.pass_is_final, standing, bidder, passed)
        return self.passed_out(table) if standing is None else self.won(table, bidder, standing)

    def refusal(self, action: Action) -> IllegalActionError | None:
        standing = self._standing
        if standing is not None and action.verb == standing.verb:
            bid = str(standing).removeprefix(standing.verb).strip() or standing.verb
            return IllegalActionError("bid_too_low", f"Your bid must beat {bid}.")
        return None
