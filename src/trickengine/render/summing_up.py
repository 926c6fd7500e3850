"""A game as plain data."""

from collections.abc import Iterator
from typing import Any

from trickengine.engine import Deal, HandResult, State
from trickengine.engine.values.json_data import converter
from trickengine.engine.values.rulings import Ruling
from trickengine.records import Record
from trickengine.records.sources import Source, only_record_in


def summary(game: Source) -> dict[str, Any]:
    """The public course of one game, as ``trickengine replay --json`` prints it.

    A hand is listed from its deal on, finished or not, and its ``scores`` are the totals after it.
    Its ``outcome`` and ``points`` are ``None`` while it is unfinished.
    """
    record = only_record_in(game, "summary")
    state = record.state
    rulings, deals = [], 0
    for step, (_, action) in enumerate(state.history, 1):
        deals += isinstance(action, Deal)
        if isinstance(action, Ruling):
            rulings.append({"step": step, "hand": deals, "ruling": str(action)})
    return {
        "game": state.rules.name,
        "is_over": state.is_over,
        "scores": list(state.scores),
        "hands": list(_hands(record)),
        "players": list(record.players),
        "winners": list(state.winners),
        "rulings": rulings,
    }


def _hands(record: Record) -> Iterator[dict[str, Any]]:
    lines = (line for line in sheet_of(record.state) if not line["between_hands"])
    for line, state in zip(lines, ends_of_hands(record), strict=True):
        del line["between_hands"]
        winners = [trick.winner for trick in state.tricks]
        yield {"dealer": line.pop("dealer"), "trick_winners": winners, **line}


def ends_of_hands(record: Record) -> Iterator[State]:
    """The last state of each hand that was dealt, finished or not."""
    is_in_hand = False
    for state in record.states():
        is_in_hand |= state.last_action is not None and isinstance(state.last_action[1], Deal)
        if is_in_hand and (state.turn is None or state.step == record.state.step):
            yield state
            is_in_hand = False


def sheet_of(state: State) -> Iterator[dict[str, Any]]:
    """Each line of the score sheet as plain data, and then any hand that is under way."""
    for result in state.results:
        yield _line(result)
    if state.turn is not None:
        yield _line(state)


def _line(hand: HandResult | State) -> dict[str, Any]:
    result = hand if isinstance(hand, HandResult) else None
    return {
        "dealer": hand.dealer,
        "scores": list(hand.scores),
        "trump": hand.trump and str(hand.trump),
        "facts": converter.unstructure(hand.facts),
        "outcome": result and result.outcome,
        "tricks_won": list(hand.tricks_won),
        "points": result and list(result.points),
        "between_hands": result is not None and result.between_hands,
    }
