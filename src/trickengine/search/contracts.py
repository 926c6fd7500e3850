"""Contracts that need more than quick play: a plan, the game's own bot, or the solver.

Quick play was learnt on everyday contracts, and follows no plan. What a contract asks for is read
from the goals that the game declares.
"""

from itertools import pairwise
from typing import Any

from trickengine.cards import Card
from trickengine.cards.masks import bits_in, size_of
from trickengine.cards.rows import BITS
from trickengine.engine import Phase, State
from trickengine.engine.game.strategy import basic_choice
from trickengine.engine.hand.claims import hand_out
from trickengine.engine.hand.phase import NOBODY
from trickengine.engine.values.contract import Goal
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.onlooker import FRIEND, Onlooker
from trickengine.search.rollouts import RolloutPolicy, card_index, plays
from trickengine.solver.double_dummy import TrickCounter
from trickengine.solver.point_counter import PointCounter


def tricks_left(phase: TrickPlay) -> int:
    """The tricks still to be finished."""
    return size_of(phase.kernel.hands[phase.owner()] & phase.held)


def is_all_or_nothing(phase: TrickPlay, declarer: int, policy: RolloutPolicy) -> bool:
    """Whether the declarer has to take everything or nothing, so that one slip decides."""
    if declarer == NOBODY:
        return False
    goal, tricks = phase.kernel.goal_of(declarer), len(phase.finished) + tricks_left(phase)
    if goal.at_most == 0:
        return not goal.or_all
    needed = goal.at_least or 0
    return needed >= tricks and needed >= policy.onlooker(phase, declarer).cards.total_worth


def played_by_basic(state: State) -> Phase:
    """What follows the tricks, once the game's basic bot has played them."""
    while isinstance(phase := state.current_phase, TrickPlay):
        action = basic_choice(state.view(phase.turn)) if len(phase.legal) > 1 else phase.legal[0]
        state = state.apply(action)
        if state.turn is None:
            return phase.after(action)
    return phase


def takes_too_much(phase: TrickPlay, declarer: int, end: Phase) -> bool:
    """Whether a declarer that had to take some, but not all, has gone over the limit."""
    if declarer == NOBODY:
        return False
    goal = phase.kernel.goal_of(declarer)
    if goal.at_most is None or goal.is_to_lose:
        return False
    return phase.kernel.rules.tally(end.table, goal.seats) > goal.at_most


def after_giving_away(start: TrickPlay, declarer: int, policy: RolloutPolicy) -> Phase:
    """The position once the declarer has lost on purpose what it cannot afford to take."""
    onlooker, goal = policy.onlooker(start, declarer), start.kernel.goal_of(declarer)
    total = onlooker.cards.total_worth or len(start.finished) + tricks_left(start)
    phase: Phase = start
    while isinstance(phase, TrickPlay) and plays(phase):
        onlooker.catch_up(phase)
        given = onlooker.all_taken - onlooker.taken_by(onlooker.aims[declarer].pool)
        if total - given <= (goal.at_most or 0):
            break
        # A partner goes along with the plan, but does not start it.
        is_ducking = phase.turn == declarer or (phase.turn in goal.seats and phase.row != 0)
        phase = phase.after((_gift if is_ducking else policy.choose)(phase, onlooker))
    return phase


def _gift(phase: TrickPlay, onlooker: Onlooker) -> Any:
    """The card that is likeliest to put something in the other side's trick."""
    number, seat = len(phase.finished) + 1, phase.turn
    unseen = [bit.bit_length() - 1 for bit in bits_in(onlooker.unseen(phase))]

    def generosity(action: Any) -> tuple[bool, int, int]:
        card, after = onlooker.cards.by_index[card_index(action)], phase.after(action)
        if not isinstance(after, TrickPlay):
            return False, 0, 0
        winner, row, led = after.kernel.winner, after.row, after.led
        if not phase.row:
            # The game says who would win, as a first trick may have rules of its own.
            above = sum([winner(number, row | other + 1 << BITS, led) for other in unseen])
            return above > 0, above * (1 + card.worth), 0
        holder = phase.seats[winner(number, row, led)] if row else after.finished[-1].winner
        relation = onlooker.relation(seat, holder, phase.table.sides_are_public)
        is_lost = holder != seat and relation != FRIEND
        return is_lost, card.worth if is_lost else -card.worth, size_of(card.higher)

    return max(plays(phase), key=generosity)


class PerfectEnds:
    """Ends of a hand in which perfect play says whether a goal is met, and other play by how much.

    That takes the solver one question, where the exact tally would take many. ``is_open`` is false
    if the tricks left cannot change whether the goal is met.
    """

    def __init__(self, phase: TrickPlay, goal: Goal, counter: TrickCounter | PointCounter) -> None:
        self._phase, self._goal, self._counter = phase, goal, counter
        # Reaching this tally makes a goal to take, and breaks one to lose.
        self._mark = (goal.at_most or 0) + 1 if goal.is_to_lose else goal.at_least or 0
        self._need = self._mark - self._tally(phase.current_table())
        self._narrow: tuple[Phase, Phase] | None = None
        has_two_limits = goal.at_most is not None and not goal.is_to_lose
        self.is_open = 0 < self._need <= counter.at_stake and not (has_two_limits or goal.or_all)

    def after(self, card: Card | None, played: Phase) -> Phase:
        """The end that was ``played`` if the solver agrees, and else the narrowest other one."""
        is_reached = self._counter.can_take(card, self._need)
        if is_reached == self._reaches(played):
            return played
        self._narrow = self._narrow or self._either_side_of_the_mark()
        return played if self._narrow is None else self._narrow[is_reached]

    def _either_side_of_the_mark(self) -> tuple[Phase, Phase] | None:
        phase = self._phase
        ends = (with_tricks(phase, self._goal.seats, n) for n in range(tricks_left(phase) + 1))
        return next((pair for pair in pairwise(ends) if self._reaches(pair[1])), None)

    def _reaches(self, end: Phase) -> bool:
        return self._tally(end.table) >= self._mark

    def _tally(self, table: Any) -> int:
        return self._phase.kernel.rules.tally(table, self._goal.seats)


def with_tricks(phase: TrickPlay, side: tuple[int, ...], tricks: int) -> Phase:
    """The end of the hand, had a side taken the next so many tricks, and no more."""
    ours = [seat for seat in phase.seats if seat in side][:1]
    theirs = [seat for seat in phase.seats if seat not in side][:1]
    return hand_out(phase, ours * tricks + theirs)
