"""Taking a game apart, and playing it again."""

from __future__ import annotations

from collections.abc import Iterable

from trickengine.engine import Action, Deal, Rules, State
from trickengine.engine.hand.phase import TrickPhase, legal_for
from trickengine.engine.match.state import redo

Entry = tuple[int | None, Action]
"""An entry of a history: who acts, and how."""


def actions_for(state: State, seat: int | None) -> tuple[Action, ...]:
    """What one seat may do in its turn, without the cost of its view."""
    return legal_for(state.current_phase, seat)


def interruptions(state: State) -> list[tuple[int, Action]]:
    """All that any seat may do out of turn."""
    seats = range(state.rules.players)
    return [(seat, action) for seat in seats for action in state.out_of_turn(seat)]


def all_on_offer(state: State) -> list[Action]:
    """What any seat may do, in turn or out of it."""
    return [*state.legal_actions(), *[action for _, action in interruptions(state)]]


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

    So the seat counts only where several could act, or it acts out of turn.
    """
    return redo(state, seat if state.needs_seat(action) else None, action)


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
