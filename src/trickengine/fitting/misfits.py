"""The first action of a script that no deal allows."""

from bisect import bisect_left
from collections.abc import Callable, Sequence

from trickengine.cards import CardSet
from trickengine.cards.cardset import mask_of
from trickengine.engine import Play, State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import THE_TABLE, Phase, table_of
from trickengine.fitting.courses import MOST_BLIND_TRIES, TakenAction, Walk, Walker, no_such_card
from trickengine.fitting.demands import Lacks, Trace, excused
from trickengine.fitting.fitter import state_of
from trickengine.fitting.solver import Branches, Solution
from trickengine.primitives.duties import breach
from trickengine.primitives.trick_play import TrickPlay


class MisfitError(IllegalActionError):
    """The refusal of the action at ``position`` in a ``line``, counted from 0 and from the deal.

    Line 0 is the hand itself. It ``is_revoke`` if the seat holds the card, but every deal leaves it
    one that it had to play. ``phase``, ``seat``, ``trick`` and ``tricks`` are as just before the
    action. So is ``state``, unless an excused revoke stopped it sooner. It has made-up cards.
    """

    def __init__(
        self,
        refusal: IllegalActionError,
        state: State,
        phase: Phase,
        line: int,
        position: int,
        is_revoke: bool = False,
    ) -> None:
        super().__init__(refusal.code, str(refusal), refusal.details)
        self.state = state
        self.phase = phase
        self.seat = None if phase.turn == THE_TABLE else phase.turn
        self.trick = None if self.seat is None else table_of(phase).trick
        self.tricks = table_of(phase).tricks
        self.line = line
        self.position = position
        self.is_revoke = is_revoke


def first(count: int, fails: Callable[[int], bool]) -> int:
    """The first number that fails, as all after it do; ``count`` if none does."""
    return bisect_left(range(count), True, key=fails)


class Inquiry:
    """Finds the fault in a course, given the hand and the lines before it, which are ``sound``.

    A revoke shows only when the card that was kept back is played, tricks later. So the cards are
    placed first, as far as they can be, with no thought for following suit. The action at fault is
    the first that cannot be legal on those cards.
    """

    def __init__(
        self, walker: Walker, walk: Walk, trace: Trace, sound: tuple[Trace, Branches, int] | None
    ) -> None:
        self._walker, self._walk, self._sound = walker, walk, sound
        self._placeable = first(len(trace), lambda n: not self._solve(excused(trace[: n + 1], 0)))
        trace = trace[: self._placeable]
        self._turn = first(len(trace), lambda n: not self._solve(excused(trace, n + 1)))
        self._trace = trace

    def misfit(self, refusal: IllegalActionError | None, excuse_from: int | None) -> MisfitError:
        """The error. ``refusal`` is that of the action after the course, if it stopped short."""
        turns, number = self._walk.turns, self._turn
        line = 0 if self._sound is None else len(self._sound[1]) + 1
        reached = max(number if excuse_from is None else min(number, excuse_from + 1), 1)
        dealt, *earlier = self._up_to(reached, line)
        state = state_of(self._walker.before, [dealt])
        for position, turn in enumerate(earlier):
            # The demands leave out what a rule asks of a hand in secret.
            error = state.why_not(turn.action, seat=turn.seat)
            if isinstance(error, IllegalActionError):
                return MisfitError(error, state, state.current_phase, line, position)
            state = state_of(state, [turn])
        is_revoke = number < self._placeable
        if is_revoke:
            refusal = self._revoke(state)
        elif number == reached < len(turns):
            error = None if turns[number].is_open else state.why_not(turns[number].action)
            refusal = error if isinstance(error, IllegalActionError) else None
        position = number - 1 if refusal else min(number, len(turns) - 1) - 1
        phase = self._walker.cut(self._walk, position + 1).phase
        return MisfitError(refusal or no_such_card(), state, phase, line, position, is_revoke)

    def _up_to(self, count: int, line: int) -> Sequence[TakenAction]:
        """The first turns, under a deal that allows all that comes before the fault."""
        turns = self._walk.turns[:count]
        for tries in range(MOST_BLIND_TRIES):
            solution = self._solve(excused(self._trace, self._turn), by_chance=tries > 0)
            if walk := solution and self._walker.replayed(turns, solution, line):
                return walk.turns
        return turns

    def _solve(self, trace: Trace, *, by_chance: bool = False) -> Solution | None:
        solver, rng = self._walker.solver, self._walker.rng if by_chance else None
        if self._sound is None:
            return solver.solve(trace, rng=rng)
        main, lines, shared = self._sound
        return solver.solve(main, [*lines, (shared, trace[shared:])], rng=rng)

    def _revoke(self, state: State) -> IllegalActionError | None:
        """The engine's sentence, about only those cards that the seat is sure to hold."""
        number, phase = self._turn, state.current_phase
        action = self._walk.turns[number].action
        error = state.why_not(action)
        if not (isinstance(phase, TrickPlay) and isinstance(action, Play) and error):
            return None
        trace = excused(self._trace, number)
        earlier, later, seat = trace[:number], trace[number:], phase.owner()
        sure = CardSet(
            card
            for card in set(state.hand(seat))
            if not self._solve([*earlier, [Lacks(seat, card.bit), *later[0]], *later[1:]])
        )
        duty = next(duty for duty in phase.duties() if duty.code == error.code)
        must = ", and you must follow suit" if duty.code == "must_follow_suit" else ""
        sentence = f"{duty.sentence}{must}: every deal that fits the record leaves you one."
        return breach(action.card, mask_of(sure | action.card), phase.duties()) or (
            IllegalActionError(duty.code, sentence if must else duty.sentence)
        )
