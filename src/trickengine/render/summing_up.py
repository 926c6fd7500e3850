"""A game as plain data."""

import itertools
from collections.abc import Iterator
from typing import Any

from trickengine.engine import Deal, HandScored, State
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
        "hands": [hand_data(dealer, end) for dealer, end in hand_ends(record)],
        "players": list(record.players),
        "winners": list(state.winners),
        "rulings": rulings,
    }


def hand_ends(record: Record) -> Iterator[tuple[int, State]]:
    """The dealer of each hand, and the state in which it ended or stands now."""
    dealer = None
    moves = zip(itertools.pairwise(record.states()), record.state.history, strict=True)
    for (before, state), (_, action) in moves:
        if isinstance(action, Deal):
            dealer = before.dealer
        if dealer is not None and (state.turn is None or state.step == record.state.step):
            yield dealer, state
            dealer = None


def hand_data(dealer: int, state: State) -> dict[str, Any]:
    """What is public of the latest hand of a state."""
    scored = (e.result for e in state.events if isinstance(e, HandScored))
    result = None if state.turn is not None else next(scored, None) or state.results[-1]
    return {
        "dealer": dealer,
        "trick_winners": [trick.winner for trick in state.tricks],
        "scores": list(state.scores),
        "trump": state.trump and str(state.trump),
        "facts": converter.unstructure(state.facts),
        "outcome": result and result.outcome,
        "tricks_won": list(state.tricks_won),
        "points": result and list(result.points),
    }
