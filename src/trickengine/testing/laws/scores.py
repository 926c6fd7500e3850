"""The laws of what a hand leaves behind: scores, winners and carried facts."""

from __future__ import annotations

from trickengine.engine import Award
from trickengine.testing.generators.replays import first_state
from trickengine.testing.laws.trials import Breach, Trial


def scores_add_up(trial: Trial) -> None:
    """The scores are whole numbers that follow from the score sheet, and partners share them."""
    state = trial.state
    if any(type(score) is not int for score in state.scores):
        raise Breach(f"The scores {state.scores} are not all whole numbers.")
    # An award between hands has no line on the sheet, so all are taken from the history.
    rows = [first_state(state).scores]
    rows += [result.points for result in state.results if result.outcome != "awarded"]
    rows += [action.points for _, action in state.history if isinstance(action, Award)]
    totals = tuple(map(sum, zip(*rows, strict=True)))
    if totals != state.scores:
        raise Breach(f"The scores are {state.scores}, but the score sheet adds up to {totals}.")
    for side in state.rules.sides or ():
        if len({state.scores[seat] for seat in side}) > 1:
            raise Breach(f"Seats {side} are partners, but the scores are {state.scores}.")
    if bool(state.winners) != state.is_over:
        raise Breach(f"The phase is {state.phase!r}, and the winners are {state.winners}.")
