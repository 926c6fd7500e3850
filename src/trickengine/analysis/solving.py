"""Perfect play with all cards open."""

import contextlib
import functools
from collections.abc import Iterator
from typing import Any, Final, TypeVar

from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.hand.phase import Phase
from trickengine.engine.match.state import State
from trickengine.engine.values.actions import Action, Deal
from trickengine.engine.values.numbers import whole_number
from trickengine.primitives.trick_play import TrickPlay
from trickengine.solver.budget import OverBudgetError
from trickengine.solver.claims import claim_stands
from trickengine.solver.objectives import SidesChangeError
from trickengine.solver.perfect_play import final_tally, values

A = TypeVar("A", bound=Action)

BUDGET: Final = 1_000_000


class SolveError(TrickEngineError):
    """A position that ``solve``, ``solve_deal`` or ``claim_holds`` refuses.

    ``code`` says why: ``not_in_play``, ``not_two_sides``, ``too_large`` or ``no_table``.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


def solve(state: "State[Any, A, Any, Any]", *, budget: int = BUDGET) -> dict[A, int]:
    """For each legal action, the total with which the mover's side ends the hand.

    All cards are open, and both sides play perfectly. The total is of tricks, or of whatever the
    game counts in them, and includes what the side has already. The sides are the true ones,
    even while they are a secret. A side whose goal is to lose tricks keeps its total down. Where
    the seats of a side have different goals, as with a nil, no one total is at stake: the values
    are then the mover's points for the hand, less the best of the other side's.

    Raises ``SolveError`` outside trick play, unless there are exactly two sides, and once the
    search has looked at ``budget`` positions. Where the play is plain enough for a search on bit
    masks, 200 positions count as one.
    """
    phase, positions = _in_play("solve", state), _positions(budget)
    side_to_move(phase)
    with _within(positions):
        return dict(zip(state.legal_actions(), values(phase, positions), strict=True))


def solve_deal(
    state: "State[Any, Any, Any, Any]", *, budget: int = BUDGET
) -> dict[int, dict[str, int]]:
    """The table of the latest deal: for each declarer and contract, the total of that side.

    The game lists the contracts in ``trial_contracts``. Each is played as by ``solve`` from the
    first card, with a ``budget`` of its own, whatever was really bid and played.

    Raises ``SolveError`` as ``solve`` does, before the first deal, and for a game with no table.
    """
    dealt, positions = _latest_deal(_checked("solve_deal", state)), _positions(budget)
    contracts = dealt.rules.trial_contracts(dealt.dealer)
    if not contracts:
        raise SolveError("no_table", f"{type(dealt.rules).__name__} has no table of contracts.")
    table: dict[int, dict[str, int]] = {}
    for (declarer, name), actions in contracts.items():
        phase = _in_play("solve_deal", functools.reduce(State.apply, actions, dealt))
        side_to_move(phase)
        with _within(positions):
            total = final_tally(phase, phase.table.side_of(declarer), positions)
        table.setdefault(declarer, {})[name] = total
    return table


def claim_holds(state: "State[Any, Any, Any, Any]", seat: int, *, budget: int = BUDGET) -> bool:
    """Whether a seat's side takes all the remaining tricks, the one under way included.

    All cards are open. The seat chooses its own cards and those of a dummy that it plays. Every
    other card, a partner's too, is the worst for it. The hand must also score as ``Claim(seat)``
    would, which gives the tricks to that very seat: beside a nil, it matters who takes them. It
    works in any game, with any number of sides.

    Raises ``SolveError`` outside trick play, and after looking at ``budget`` positions.
    """
    phase, positions = _in_play("claim_holds", state), _positions(budget)
    claimant, players = whole_number(seat), phase.table.players
    if claimant is None or not 0 <= claimant < players:
        raise TrickEngineError(f"The seats are 0 to {players - 1}, not {quote(seat)}.")
    with _within(positions):
        return claim_stands(phase, claimant, positions)


def _checked(job: str, state: object) -> State:
    if not isinstance(state, State):
        raise TrickEngineError(f"{job} needs a State, which has every card, not {quote(state)}.")
    return state


def _latest_deal(state: State) -> State:
    while (last := state.last_action) is not None and (previous := state.previous) is not None:
        if isinstance(last[1], Deal):
            return state
        state = previous
    raise SolveError("not_in_play", "No cards have been dealt yet.")


def _in_play(job: str, given: object) -> TrickPlay:
    state = _checked(job, given)
    phase = state.current_phase
    if not isinstance(phase, TrickPlay):
        raise SolveError(
            "not_in_play", f"Only trick play can be solved, and the phase is '{state.phase}'."
        )
    return phase


def _positions(budget: object) -> int:
    positions = whole_number(budget)
    if positions is None or positions < 1:
        raise TrickEngineError(f"budget must be a whole number from 1 up, not {quote(budget)}.")
    return positions


@contextlib.contextmanager
def _within(positions: int) -> Iterator[None]:
    """Turn the reasons for which a search gives up into a ``SolveError``."""
    try:
        yield
    except SidesChangeError:
        raise SolveError("not_two_sides", "The sides can still change in this hand.") from None
    except OverBudgetError:
        raise SolveError(
            "too_large",
            f"This position is too large for a budget of {positions:,} positions. "
            "Solve it later in the hand, or raise the budget.",
        ) from None


def side_to_move(phase: Phase) -> tuple[int, ...]:
    """The mover's true side. Raises ``SolveError`` unless there are exactly two sides."""
    sides = phase.table.sides or ()
    ours = [side for side in sides if phase.turn in side]
    if len(sides) != 2 or not ours:
        found = f"this hand has {len(sides)}" if ours else "the sides are not settled"
        raise SolveError("not_two_sides", f"Perfect play needs exactly two sides, and {found}.")
    return ours[0]
