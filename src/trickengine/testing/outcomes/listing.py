"""Which outcomes a game can have, as far as it says."""

from __future__ import annotations

from typing import get_args

from trickengine.engine import HandOver, Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.declared_words import declared_words, share_a_home, words_of_facts
from trickengine.engine.values.codes import CommonOutcome

THROWN_IN = "thrown_in"
RULED = tuple(word for word in get_args(CommonOutcome) if word != THROWN_IN)
"""The outcomes that only a ruling brings about."""


def outcome_of(state: State) -> str | None:
    """How the latest hand ended, or ``None`` if it has not."""
    phase = state.current_phase
    return phase.outcome if isinstance(phase, HandOver) else None


def writes_its_list(game: type[Rules]) -> bool:
    """Whether ``possible_outcomes`` was written for this game. A subclass may have outgrown it."""
    writer = next(cls for cls in game.__mro__ if "possible_outcomes" in vars(cls))
    return writer is not Rules and share_a_home(game, writer)


def is_ruled_out(rules: Rules, outcome: str) -> bool:
    """Whether a game says that play cannot end like this. One that lists nothing never does."""
    if outcome in rules.possible_outcomes():
        return False
    game = type(rules)
    # The facts do not tell whether a hand can be thrown in.
    return writes_its_list(game) or (outcome != THROWN_IN and bool(declared_words(game).outcomes))


def check_outcome(rules: Rules, outcome: object, *, has_ruling: bool = False) -> None:
    """Refuse an outcome for which there is no point in searching."""
    if not isinstance(outcome, str):
        raise TrickEngineError(f"outcome is a word, such as 'scored', not {quote(outcome)}.")
    if outcome in RULED:
        if not has_ruling:
            raise TrickEngineError(
                f"Only a ruling ends a hand as {quote(outcome)}: put one among the actions."
            )
    elif is_ruled_out(rules, outcome):
        if outcome in (*words_of_facts(type(rules)).outcomes, THROWN_IN):
            fault = f"No hand of {rules!r} can end as {quote(outcome)}"
        else:
            fault = f"{type(rules).__name__} has no outcome {quote(outcome)}"
        listed = ", ".join(rules.possible_outcomes())
        raise TrickEngineError(f"{fault}. Under these options its outcomes are: {listed}.")
