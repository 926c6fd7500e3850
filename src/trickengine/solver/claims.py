"""Whether one seat can see to it that the play comes out as its claim would."""

import contextlib

from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.claims import after_claim
from trickengine.engine.hand.phase import HandOver, Phase, each_seats_phase, tricks_of
from trickengine.primitives.trick_play import TrickPlay
from trickengine.solver.budget import QUICK_POSITIONS, OverBudgetError
from trickengine.solver.double_dummy import TrickCounter, has_plain_tricks
from trickengine.solver.layout import has_layout
from trickengine.solver.point_counter import PointCounter


def claim_stands(phase: TrickPlay, seat: int, budget: int) -> bool:
    """Whether the seat's side takes all the tricks left, and scores what ``Claim(seat)`` would.

    The claim gives every trick to the seat itself, which can matter, as beside a nil.
    """
    claimed = None
    with contextlib.suppress(IllegalActionError):
        claimed = _score(after_claim(phase, seat, None))
    return _ClaimSearch(seat, claimed, budget).holds(phase, is_sure=False)


def _score(end: HandOver) -> object:
    return end.points, end.carry, end.winners


class _ClaimSearch:
    """``seat`` chooses at its own turns. At all others, a partner's too, the worst is chosen."""

    def __init__(self, seat: int, claimed: object, budget: int) -> None:
        self._seat = seat
        self._claimed = claimed
        self._budget = budget
        self._known: dict[object, bool] = {}

    def holds(self, phase: Phase, *, is_sure: bool) -> bool:
        """Once the tricks are sure to be the seat's own, one line of play shows their score."""
        if isinstance(phase, HandOver):
            return self._claimed in (None, _score(phase))
        if not isinstance(phase, TrickPlay) or phase.cards or phase.kernel.hooks.see_the_past:
            return self._try_each(each_seats_phase(phase)[0], is_sure=is_sure)
        winners = sorted(trick.winner for trick in phase.finished)
        position = (phase.kernel, phase.held, phase.owner(), *winners)
        if position not in self._known:
            counted = self._counted(phase) if _can_count(phase) else None
            is_possible = counted is not False
            self._known[position] = is_possible and self._try_each(phase, is_sure=bool(counted))
        return self._known[position]

    def _try_each(self, phase: Phase, *, is_sure: bool) -> bool:
        is_ours, over = phase.turn == self._seat, len(tricks_of(phase))
        for action in phase.legal[:1] if is_sure and not is_ours else phase.legal:
            self._budget -= 1
            if self._budget < 0:
                raise OverBudgetError
            following = phase.after(action)
            side = following.table.side_of(self._seat)
            is_kept = all(trick.winner in side for trick in tricks_of(following)[over:])
            if (is_kept and self.holds(following, is_sure=is_sure)) == is_ours:
                return is_ours
        return not is_ours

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
        positions = (self._budget - 1) * QUICK_POSITIONS
        kind = TrickCounter if has_plain_tricks(phase) else PointCounter
        counter = kind(phase, seats, positions)
        takes_all = counter.can_take(None, counter.at_stake)
        self._budget = counter.budget // QUICK_POSITIONS
        return takes_all


def _can_count(phase: TrickPlay) -> bool:
    return not phase.kernel.waits_for(phase.held) and has_layout(phase)
