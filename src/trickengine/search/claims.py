"""Whether one seat can see to it that its side takes every trick that is left."""

from trickengine.engine.hand.phase import THE_TABLE, Phase, each_seats_phase, tricks_of
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.budget import QUICK_POSITIONS, OverBudgetError
from trickengine.search.double_dummy import TrickCounter, has_plain_tricks
from trickengine.search.layout import has_layout
from trickengine.search.point_counter import PointCounter


class ClaimSearch:
    """``seat`` chooses at its own turns. At all others, a partner's too, the worst is chosen."""

    def __init__(self, seat: int, budget: int) -> None:
        self._seat = seat
        self._budget = budget
        self._known: dict[object, bool] = {}

    def holds(self, phase: Phase) -> bool:
        """Whether the side takes all the tricks that are not yet over."""
        if phase.turn == THE_TABLE:
            return True
        if not isinstance(phase, TrickPlay) or phase.cards or phase.kernel.hooks.see_the_past:
            return self._try_each(each_seats_phase(phase)[0])
        position = (phase.kernel, phase.held, phase.owner())
        if position not in self._known:
            counted = self._counted(phase) if _can_count(phase) else None
            self._known[position] = self._try_each(phase) if counted is None else counted
        return self._known[position]

    def _try_each(self, phase: Phase) -> bool:
        is_ours, over = phase.turn == self._seat, len(tricks_of(phase))
        for action in phase.legal:
            self._budget -= 1
            if self._budget < 0:
                raise OverBudgetError
            following = phase.after(action)
            side = following.table.side_of(self._seat)
            is_kept = all(trick.winner in side for trick in tricks_of(following)[over:])
            if (is_kept and self.holds(following)) == is_ours:
                return is_ours
        return not is_ours

    def _counted(self, phase: TrickPlay) -> bool | None:
        """The answer, unless it turns on what a partner does.

        The claim holds if the seat's own hands take everything, and fails if the side cannot do
        so even together.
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
