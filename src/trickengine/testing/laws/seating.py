"""The law of the direction of play, which is for displays alone."""

from __future__ import annotations

import attrs

from trickengine.engine import Rules, State
from trickengine.engine.values.caching import per_class
from trickengine.testing.generators.replays import first_state, path_to, take
from trickengine.testing.laws.trials import Breach, Trial


def seating_changes_no_play(trial: Trial) -> None:
    """An anticlockwise game goes just as it would clockwise."""
    rules = trial.state.rules
    if type(rules).anticlockwise is not True:
        return
    fields = [field for field in attrs.fields(type(rules)) if field.init]
    mirrored = _clockwise(type(rules))(**{f.alias: getattr(rules, f.name) for f in fields})
    other = first_state(trial.state, mirrored)
    for state in path_to(trial.state):
        if state.last_action is not None:
            other = take(other, *state.last_action)
        if _course(state) != _course(other):
            raise Breach(
                f"Step {state.step} would go otherwise if the game were not anticlockwise. Seats "
                "are numbered in the order of play, so no rule needs to know the direction."
            )


@per_class
def _clockwise(game: type[Rules]) -> type[Rules]:
    return type(game.__name__, (game,), {"__slots__": (), "anticlockwise": False})


def _course(state: State) -> object:
    return state.waiting_for, state.legal_actions(), state.dealer, state.scores, state.hand_sizes
