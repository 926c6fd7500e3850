"""Taking a game apart, and playing it again."""

from __future__ import annotations

from collections.abc import Iterable

from trickengine.engine import Action, Deal, Rules, State
from trickengine.engine.hand.phase import TrickPhase, each_seats_phase
from trickengine.engine.match.state import redo

Entry = tuple[int | None, Action]
"""An entry of a history: who acts, and how."""


def actions_for(state: State, seat: int | None) -> tuple[Action, ...]:
    """What one seat may do, without the cost of its view."""
    phases = each_seats_phase(state.current_phase)
    return next((phase.legal for phase in phases if phase.turn == seat), ())


def card_owner(state: State, seat: int) -> int:
    """Whose cards a seat that is to act uses: its own, unless it plays for another."""
    phase = state.current_phase
    return phase.owner() if isinstance(phase, TrickPhase) else seat


def is_dealt(state: State) -> bool:
    """Whether a game has had a deal. Rulings may come before the first."""
    return any(isinstance(step.action, Deal) for step in hand_so_far(state)[:1])


def hand_so_far(state: State, most: int | None = None) -> list[State]:
    """The state after each action of the latest hand, from its deal on; or the last few."""
    states: list[State] = []
    step: State | None = state
    while step is not None and step.step and len(states) != most:
        states.append(step)
        step = None if isinstance(step.action, Deal) else step.previous
    return states[::-1]


def hand_start(state: State, seed: str) -> State:
    """A new game that stands where this one did before its latest deal."""
    table = state.current_phase.table
    scores, hands_scored = table.scores, table.hands_scored
    rules: Rules = state.rules
    return rules.new_game(seed, table.dealer, scores, hands_scored, carried=state.carried)


def first_state(state: State, rules: Rules | None = None) -> State:
    """The start of this game, under its own rules or under others."""
    start = state.start
    return (rules or start.rules).new_game(
        start.seed, start.dealer, start.scores, start.hands_scored, carried=start.carried
    )


def take(state: State, seat: int | None, action: Action) -> State:
    """The state after an entry of a history, which may be that of a game with other cards.

    So the seat counts only where several could act.
    """
    return redo(state, seat if len(state.waiting_for) > 1 else None, action)


def after(state: State, history: Iterable[Entry]) -> State:
    """The state after all of these entries."""
    for seat, action in history:
        state = take(state, seat, action)
    return state


def path_to(state: State) -> list[State]:
    """Every state of a game, from its start."""
    path = [state]
    while (previous := path[-1].previous) is not None:
        path.append(previous)
    return path[::-1]
