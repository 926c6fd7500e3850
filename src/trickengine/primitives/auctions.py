"""Bidding: rounds in which each seat speaks once, and auctions of rising bids."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, ClassVar, Final

from trickengine._native import mypyc_attr
from trickengine.engine.errors import IllegalActionError, unwritten
from trickengine.engine.hand.phase import A, Phase
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.actions import PASS, Action, OpenBid, Pass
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

    def __init__(self, table: Table[R_co, F], seats: Sequence[int]) -> None:
        Phase.__init__(self, table, seats[0], ())
        self.seats: Final[tuple[int, ...]] = tuple(seats)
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
    A ladder of ``OpenBid`` has no top.

    ``standing`` is the bid to beat and ``bidder`` its seat, or both are ``None``. ``passed`` is the
    seats that are out. Where ``comes_round_again`` is false, each seat speaks only once. With
    ``last_seat_must_bid``, the seat that all others have left it to may not pass: it names its own
    bid again or a higher one, and that stands.
    """

    __slots__ = ("_ladder", "bidder", "bids", "pass_is_final", "passed", "standing")
    name: ClassVar[str] = "bidding"
    is_auction: ClassVar[bool] = True
    comes_round_again: ClassVar[bool] = True
    last_seat_must_bid: ClassVar[bool] = False

    def __init__(
        self,
        table: Table[R_co, F],
        turn: int,
        bids: Sequence[A],
        pass_is_final: bool = True,
        _standing: A | None = None,
        _bidder: int | None = None,
        _passed: tuple[int, ...] = (),
    ) -> None:
        Phase.__init__(self, table, left_of(table, turn - 1), ())
        self._ladder: Final = tuple(bids)
        self.pass_is_final: Final = pass_is_final
        self.standing: Final = _standing
        self.bidder: Final = _bidder
        self.passed: Final = _passed
        self.bids: Final[tuple[A, ...]] = self._open_bids()
        choices: list[A | Pass] = [*self.bids] if self._must_bid() else [PASS, *self.bids]
        self.legal = self._allowed(choices)

    def _open_bids(self) -> tuple[A, ...]:
        ladder, standing = self._ladder, self.standing
        if standing is None:
            return ladder
        may_repeat = self.turn == self.bidder
        if may_repeat or not self._rises_as_listed():
            return tuple(
                [b for b in ladder if (may_repeat and b is standing) or self.beats(b, standing)]
            )
        return ladder[_position(ladder, standing) + 1 :]

    def _rises_as_listed(self) -> bool:
        kind: Any = type(self)
        return kind.beats is _USUAL_BEATS

    def _must_bid(self) -> bool:
        return self.last_seat_must_bid and len(self.passed) + 1 == len(around(self.table, 0))

    def beats(self, bid: A, standing: A) -> bool:
        """Whether the seat on turn may make this bid over that: by default if it is listed later.

        Override it where bids are level with each other, or where a seat may hold an equal bid.
        """
        return self._ladder.index(bid) > self._ladder.index(standing)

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
        table, turn = self.table, self.turn
        standing, bidder, passed = self.standing, self.bidder, self.passed
        if isinstance(action, Pass):
            passed += (turn,)
        else:
            table = self.bid_made(table, turn, action)
            if self._must_bid():
                return self.won(table, turn, action)
            if not self.comes_round_again:
                passed += () if bidder is None else (bidder,)
            elif not self.pass_is_final:
                passed = ()
            standing, bidder = action, turn
        bids, is_final = self._ladder, self.pass_is_final
        if isinstance(action, OpenBid):
            bids = _moved_up(bids, action)
        elif not isinstance(action, Pass) and self._rises_as_listed():
            bids = bids[_position(bids, action) :]
        for seat in around(table, turn):
            if seat != bidder and seat not in passed:
                return type(self)(table, seat, bids, is_final, standing, bidder, passed)
        if standing is None or bidder is None:
            return self.passed_out(table)
        if self.last_seat_must_bid:
            return type(self)(table, bidder, bids, is_final, standing, bidder, passed)
        return self.won(table, bidder, standing)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        bids, standing, bidder, passed = self._ladder, self.standing, self.bidder, self.passed
        return type(self)(table, self.turn, bids, self.pass_is_final, standing, bidder, passed)

    def refusal(self, action: Action) -> IllegalActionError | None:
        error, standing = Choice.refusal(self, action), self.standing
        if error is None and isinstance(action, Pass):
            sentence, details = "All the others are out, so you must bid.", {"allowed": self.legal}
            return IllegalActionError("not_allowed", sentence, {"action": action, **details})
        if error is not None or standing is None or _is_higher(action, standing):
            return error
        ladder: tuple[Action, ...] = self._ladder
        if action.verb != standing.verb and action not in ladder:
            return None
        bid = str(standing)
        if action.verb == standing.verb and all(b.verb == action.verb for b in ladder):
            bid = bid.removeprefix(standing.verb).strip() or bid
        return IllegalActionError("bid_too_low", f"Your bid must beat {bid}.", {"bid": standing})


def _moved_up(ladder: tuple[Any, ...], bid: OpenBid) -> tuple[Any, ...]:
    """A ladder from this bid on, with the next few, and any other bids that beat them all."""
    places = [place for place, each in enumerate(ladder) if isinstance(each, OpenBid)]
    return (bid, *bid.ladder(bid.number + bid.step), *ladder[places[-1] + 1 :])


def _is_higher(bid: Action, standing: Action) -> bool:
    return (
        isinstance(bid, OpenBid) and isinstance(standing, OpenBid) and bid.number > standing.number
    )


def _position(bids: tuple[Action, ...], bid: Action) -> int:
    """By identity, as comparing bids is slow."""
    position = 0
    while bids[position] is not bid:
        position += 1
    return position


_USUAL_BEATS: Final[object] = Auction.beats
