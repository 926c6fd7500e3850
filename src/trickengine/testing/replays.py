"""Taking a game apart, and playing it again."""

from __future__ import annotations

from collections.abc import Iterable

from trickengine.engine import Action, Deal, Rules, State
from trickengine.engine.match.state import action_of, phase_of, start_of


def hand_so_far(state: State, most: int | None = None) -> list[State]:
    """The state after each action of the latest hand, from its deal on; or the last few."""
    states: list[State] = []
    step: State | None = state
    while step is not None and step.step and len(states) != most:
        states.append(step)
        step = None if isinstance(action_of(step), Deal) else step.previous
    return states[::-1]


def hand_start(state: State, seed: str) -> State:
    """A new game that stands where this one did before its latest deal."""
    table = phase_of(state).table
    start: State = state.rules.new_game(seed, table.dealer, table.scores, table.hands_scored)
    return start


def first_state(state: State, rules: Rules | None = None) -> State:
    """The start of this game, under its own rules or under others."""
    start = start_of(state)
    return (rules or start.rules).new_game(
        start.seed, start.dealer, start.scores, start.hands_scored
    )


def after(state: State, actions: Iterable[Action | str]) -> State:
    """The state after all of these actions."""
    for action in actions:
        state = state.apply(action)
    return state


def actions_of(state: State) -> list[Action]:
    """Every action of a game."""
    return [action for _, action in state.history]


def path_to(state: State) -> list[State]:
    """Every state of a game, from its start."""
    path = [state]
    while (previous := path[-1].previous) is not None:
        path.append(previous)
    return path[::-1]
