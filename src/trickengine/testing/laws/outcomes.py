"""The laws that make a game's list of outcomes true."""

from __future__ import annotations

from trickengine.engine import Rules, State
from trickengine.testing.laws.trials import Breach, Trial
from trickengine.testing.outcomes.listing import RULED, is_ruled_out, outcome_of, writes_its_list
from trickengine.testing.outcomes.search import never_reached


def outcomes_are_listed(trial: Trial) -> None:
    """A game that lists its outcomes ends a hand in no other way, but for a ruling."""
    state, outcome = trial.state, outcome_of(trial.state)
    if outcome is not None and outcome not in RULED and is_ruled_out(state.rules, outcome):
        listed = state.rules.possible_outcomes()
        raise Breach(f"A hand ends as {outcome!r}, but possible_outcomes() gives only {listed}.")


class Coverage:
    """The listed outcomes that random games have yet to show, under their first few options."""

    def __init__(self, most_rules: int) -> None:
        self._most_rules = most_rules
        self._missing: dict[Rules, list[str]] = {}
        self._starts: dict[Rules, list[State]] = {}

    def note(self, state: State) -> None:
        """Take note of a state of a random game."""
        if state.turn is not None:
            return
        rules = state.rules
        if rules not in self._missing:
            if len(self._missing) == self._most_rules or not writes_its_list(type(rules)):
                return
            self._missing[rules], self._starts[rules] = list(rules.possible_outcomes()), [state]
        self._missing[rules] = [o for o in self._missing[rules] if o != outcome_of(state)]
        if state.hands_scored and not state.is_over:
            # An outcome may need a score, or a later hand.
            self._starts[rules].append(state)

    def unreachable(self) -> tuple[str, State] | None:
        """A sentence on an outcome that a search does not reach either, and its game."""
        for rules, missing in self._missing.items():
            starts = self._starts[rules]
            if left := never_reached(missing, starts):
                reason = f"possible_outcomes() lists {left[0]!r}, but no hand was found to end so."
                return reason, starts[0]
        return None
