"""Bidding: rounds in which each seat speaks once, and auctions of rising bids."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from trickengine._native import mypyc_attr
from trickengine.engine.errors import IllegalActionError, unwritten
from trickengine.engine.hand.phase import NOBODY, A, Phase
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.actions import PASS, Action, Pass
from trickengine.primitives.choices import Choice
from trickengine.primitives.turns import around, left_of


@mypyc_attr(allow_interpreted_subclasses=True)
class Round(Choice[R_co, F, A]):
    """Each of ``seats`` speaks in turn.

    A subclass writes ``choices`` and ``close``, and may rule choices out in ``forbids``. Its
    ``after`` returns ``self.next_seat(table)`` to go on round the table, or any other phase to
    break off.
    """

    __slots__ = ("seats",)
    name: ClassVar[str] = "bidding"

    def __init__(self, table: Table[R_co, F], seats: tuple[int, ...]) -> None:
        Phase.__init__(self, table, seats[0], ())
        self.seats: Final = seats
        self.legal = self._allowed(self.choices(table, seats[0]))

    def choices(self, table: Table[Any, F], seat: int) -> Sequence[A]:
        """What a seat might say. It is called while the phase is being built."""
        raise unwritten(self, "choices")

    def close(self, table: Table[Any, F]) -> Phase[R_co, F]:
        """What follows once every seat has spoken."""
        raise unwritten(self, "close")

    def next_seat(self, table: Table[Any, F]) -> Phase[R_co, F]:
        """The turn of the next seat, or the close of the round."""
        return type(self)(table, self.seats[1:]) if len(self.seats) > 1 else self.close(table)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        return type(self)(table, self.seats)


@mypyc_attr(allow_interpreted_subclasses=True)
class Auction(Choice[R_co, F, A | Pass]):
    """From ``turn`` on, each seat passes or beats the standing bid, until all others have passed.

    Its third type is that of the bids. ``bids`` lists what may still be bid, lowest first. Unless
    a pass is final, a new bid lets every seat speak again. Seats that sit out do not speak. A
    subclass writes ``bid_made``, ``won`` and ``passed_out``, and may rule more out in ``forbids``.
    """

    __slots__ = ("_bidder", "_passed", "_standing", "bids", "pass_is_final")
    name: ClassVar[str] = "bidding"
    is_auction: ClassVar[bool] = True
    comes_round_again: ClassVar[bool] = True

    def __init__(
        self,
        table: Table[R_co, F],
        turn: int,
        bids: tuple[A, ...],
        pass_is_final: bool = True,
        _standing: A | None = None,
        _bidder: int = NOBODY,
        _passed: tuple[int, ...] = (),
    ) -> None:
        self.bids: Final = bids
        self.pass_is_final: Final = pass_is_final
        self._standing: Final = _standing
        self._bidder: Final = _bidder
        self._passed: Final = _passed
        choices: list[A | Pass] = [PASS, *bids]
        Choice.__init__(self, table, left_of(table, turn - 1), choices)

    def bid_made(self, table: Table[Any, F], seat: int, bid: A) -> Table[Any, F]:
        """The table after a bid, which is the place to update the game's facts."""
        return table

    def won(self, table: Table[Any, F], seat: int, bid: A) -> Phase[R_co, F]:
        """What follows when a bid stands."""
        raise unwritten(self, "won")

    def passed_out(self, table: Table[Any, F]) -> Phase[R_co, F]:
        """What follows when nobody bids."""
        raise unwritten(self, "passed_out")

    def after(self, action: A | Pass) -> Phase[R_co, F]:
        table, turn, bids = self.table, self.turn, self.bids
        standing, bidder, passed = self._standing, self._bidder, self._passed
        if isinstance(action, Pass):
            passed += (turn,)
        else:
            position = 0
            while bids[position] is not action:
                position += 1
            bids, standing, bidder = bids[position + 1 :], action, turn
            passed = passed if self.pass_is_final else ()
            table = self.bid_made(table, turn, action)
        for seat in around(table, turn):
            if seat != bidder and seat not in passed:
                return type(self)(table, seat, bids, self.pass_is_final, standing, bidder, passed)
        return self.passed_out(table) if standing is None else self.won(table, bidder, standing)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        bids, standing, bidder, passed = self.bids, self._standing, self._bidder, self._passed
        return type(self)(table, self.turn, bids, self.pass_is_final, standing, bidder, passed)

    def refusal(self, action: Action) -> IllegalActionError | None:
        error, standing = Choice.refusal(self, action), self._standing
        if error is not None or standing is None or action.verb != standing.verb:
            return error
        bid = str(standing).removeprefix(standing.verb).strip() or standing.verb
        return IllegalActionError("bid_too_low", f"Your bid must beat {bid}.", {"bid": standing})
