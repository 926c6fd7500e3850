"""Whether one seat can see to it that the play comes out as its claim would."""

import contextlib
from typing import Final, final

from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.claims import after_claim
from trickengine.engine.hand.phase import HandOver, Phase, tricks_of
from trickengine.engine.values.actions import Action
from trickengine.primitives.trick_play import TrickPlay
from trickengine.solver.budget import QUICK_POSITIONS, Budget, check_budget
from trickengine.solver.double_dummy import TrickCounter, has_plain_tricks
from trickengine.solver.layout import has_layout
from trickengine.solver.point_counter import PointCounter
from trickengine.solver.tree_search import Objective, TreeSearch


def claim_stands(phase: TrickPlay, seat: int, budget: int) -> bool:
    """Whether the seat's side takes all the tricks left, and scores what ``Claim(seat)`` would.

    The claim gives every trick to the seat itself, which can matter, as beside a nil.
    """
    if seat in phase.table.sitting_out:
        return False
    claimed = None
    with contextlib.suppress(IllegalActionError):
        claimed = _score(after_claim(phase, seat, None))
    shared = Budget(budget)
    return TreeSearch(_ForClaim(seat, claimed, shared), shared).value(phase, 0.0, 1.0) > 0


def _score(end: HandOver) -> object:
    return end.points, end.carry, end.winners, end.ends_game


@final
class _ForClaim(Objective):
    """1 if the claim comes true. Every other seat, a partner too, plays against that."""

    def __init__(self, seat: int, claimed: object, budget: Budget) -> None:
        super().__init__((seat,))
        self._seat: Final = seat
        self._claimed: Final = claimed
        self._budget: Final = budget
        # Whether the tricks were sure to be the seat's own, at each lead of the line.
        self._is_sure: Final[dict[int, bool]] = {}

    def at_end(self, end: Phase) -> float:
        assert isinstance(end, HandOver)
        return 1.0 if self._claimed in (None, _score(end)) else 0.0

    def take_step(self, before: Phase, phase: Phase) -> bool:
        new = tricks_of(phase)[len(tricks_of(before)) :]
        return all(trick.winner in phase.table.side_of(self._seat) for trick in new)

    def key(self, phase: TrickPlay) -> object:
        if phase.kernel.hooks.see_the_past:
            return None
        winners = sorted([trick.winner for trick in phase.finished])
        return phase.kernel, phase.held, phase.owner(), tuple(winners)

    def actions(self, phase: Phase) -> tuple[Action, ...]:
        """Once the tricks are sure to be the seat's own, one line of play shows their score."""
        if not isinstance(phase, TrickPlay) or phase.kernel.hooks.see_the_past:
            return phase.legal
        over = len(phase.finished)
        if not phase.row:
            counted = self._counted(phase) if _can_count(phase) else None
            if counted is False:
                return ()
            self._is_sure[over] = counted is True
        is_moot = phase.turn != self._seat and self._is_sure.get(over, False)
        return phase.legal[:1] if is_moot else phase.legal

    def _counted(self, phase: TrickPlay) -> bool | None:
        """Whether the side takes the tricks, unless that turns on what a partner does.

        It does if the seat's own hands take everything, and not if the side cannot do so even
        together.
        """
        rules, table = phase.kernel.rules, phase.table
        side = tuple(seat for seat in phase.seats if seat in table.side_of(self._seat))
        own = tuple(seat for seat in side if rules.player_of(table, seat) == self._seat)
        if self._take_all(phase, own):
            return True
        return None if own != side and self._take_all(phase, side) else False

    def _take_all(self, phase: TrickPlay, seats: tuple[int, ...]) -> bool:
        if len(seats) in (0, len(phase.seats)):
            return bool(seats)
        # Laying the position out costs a step of its own.
        positions = (self._budget.left - 1) * QUICK_POSITIONS
        kind = TrickCounter if has_plain_tricks(phase) else PointCounter
        counter: TrickCounter | PointCounter = kind(phase, seats, positions)
        takes_all = counter.can_take(None, counter.at_stake)
        self._budget.left = counter.budget // QUICK_POSITIONS
        # The jump may have passed the count at which the budget is checked.
        check_budget(self._budget.left)
        return takes_all


def _can_count(phase: TrickPlay) -> bool:
    return not phase.kernel.waits_for(phase.held) and has_layout(phase)
