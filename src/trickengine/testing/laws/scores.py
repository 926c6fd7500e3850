"""The laws of what a hand leaves behind: scores, winners and carried facts."""

from __future__ import annotations

from trickengine.engine import HandOver, Rules
from trickengine.engine.errors import OptionError
from trickengine.testing.generators.replays import first_state
from trickengine.testing.laws.trials import Breach, Trial


def scores_add_up(trial: Trial) -> None:
    """The scores are whole numbers that follow from the score sheet, and partners share them."""
    state = trial.state
    if any(type(score) is not int for score in state.scores):
        raise Breach(f"The scores {state.scores} are not all whole numbers.")
    rows = [first_state(state).scores, *(result.points for result in state.results)]
    totals = tuple(map(sum, zip(*rows, strict=True)))
    if totals != state.scores:
        raise Breach(f"The scores are {state.scores}, but the score sheet adds up to {totals}.")
    for side in state.rules.sides or ():
        if len({state.scores[seat] for seat in side}) > 1:
            raise Breach(f"Seats {side} are partners, but the scores are {state.scores}.")


def winners_are_whole_sides(trial: Trial) -> None:
    """The winners are seats at the table, each once, and partners win together."""
    state = trial.state
    winners = set(state.winners)
    if len(winners & set(range(state.rules.players))) < len(state.winners):
        raise Breach(f"The winners {state.winners} are not distinct seats at this table.")
    for side in state.rules.sides or ():
        if 0 < len(winners.intersection(side)) < len(side):
            raise Breach(f"Seats {side} are partners, but the winners are {state.winners}.")


def winning_is_not_certain(trial: Trial) -> None:
    """Where all seats are one side, the best score is no test of who wins."""
    state, phase, rules = trial.state, trial.state.current_phase, trial.state.rules
    is_one_side = rules.players > 1 and len(rules.sides or ()) == 1
    is_named = isinstance(phase, HandOver) and phase.ends_game
    says_who = type(rules).winners_for is not Rules.winners_for
    if state.is_over and is_one_side and not (is_named or says_who):
        raise Breach(
            "All seats are one side, so they win whatever they score. Write winners_for, or end "
            "the game with HandOver(winners=...) or HandOver(nobody_wins=True)."
        )


def carried_facts_are_kept(trial: Trial) -> None:
    """A game can be taken up with what a hand carries, and the next hand opens with that."""
    state = trial.state
    rules, carry = state.rules, state.carry
    if carry is state.carried or state.is_over:
        return
    start = (state.seed, state.dealer, state.scores, state.hands_scored)
    try:
        taken_up = rules.new_game(*start, carried=carry).deal()
    except OptionError as error:
        raise Breach(f"The hand carries {carry!r}, which new_game refuses: {error}") from None
    if carry != type(carry)() and taken_up.facts == rules.new_game(*start).deal().facts:
        raise Breach(
            f"The hand carries {carry!r}, but the next opens with the same facts as without it. "
            "Build on table.facts in open_hand, and carry only what later hands use."
        )
