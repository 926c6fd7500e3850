"""A game as plain data."""

import itertools
from typing import Any

from trickengine.engine import Deal
from trickengine.records.sources import Source, only_record_in


def summary(game: Source) -> dict[str, Any]:
    """The public course of one game, as ``trickengine replay --json`` prints it.

    A hand is listed from its deal on, finished or not, and its ``scores`` are the totals after it.
    """
    record = only_record_in(game, "summary")
    hands: list[dict[str, Any]] = []
    moves = zip(itertools.pairwise(record.states()), record.state.history, strict=True)
    for (before, state), (_, action) in moves:
        if isinstance(action, Deal):
            hands.append({"dealer": before.dealer})
        if hands and (state.turn is None or state.step == record.state.step):
            winners = [trick.winner for trick in state.tricks]
            hands[-1].update(trick_winners=winners, scores=list(state.scores))
    state = record.state
    return {
        "game": state.rules.name,
        "is_over": state.is_over,
        "scores": list(state.scores),
        "hands": hands,
    }
