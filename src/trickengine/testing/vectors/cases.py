"""One hand as a test case."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from random import Random
from typing import Any

from trickengine.engine import Deal, State
from trickengine.engine.values import json_data
from trickengine.testing.generators.replays import actions_for, hand_so_far, interruptions
from trickengine.testing.vectors.refusals import Prober
from trickengine.testing.vectors.tags import tags_of

VERSION = 1

Case = dict[str, Any]


def case_of(start: State, end: State, prober: Prober, rng: Random) -> Case:
    """The hand that leads from a game's start to this end, as JSON data."""
    hand, rules, result = hand_so_far(end), start.rules, end.results[-1]
    deal: Deal = hand[0].action
    steps = [_step(state, following, prober, rng) for state, following in pairwise(hand)]
    codes = [f"code:{refused['code']}" for step in steps for refused in step["refused"]]
    return {
        "version": VERSION,
        "game": rules.name,
        "options": rules.to_dict(),
        "tags": sorted({*tags_of(hand), *codes}),
        "before": _standing(start),
        "deal": {"hands": [_texts(own) for own in deal.hands], "undealt": _texts(deal.undealt)},
        "steps": steps,
        "trick_winners": [trick.winner for trick in end.tricks],
        "outcome": result.outcome,
        "points": list(result.points),
        "after": {**_standing(end), "winners": list(end.winners)},
    }


def _standing(state: State) -> dict[str, Any]:
    carried = state.carry
    return {
        "dealer": state.dealer,
        "scores": list(state.scores),
        "hands_scored": state.hands_scored,
        "carried": None if carried is None else json_data.to_dict(carried),
    }


def _step(state: State, following: State, prober: Prober, rng: Random) -> dict[str, Any]:
    assert following.last_action is not None
    seat, action = following.last_action
    assert seat is not None
    waiting = {"waiting_for": list(state.waiting_for)} if len(state.waiting_for) > 1 else {}
    optional = [{"seat": each, "action": str(action)} for each, action in interruptions(state)]
    if action in state.out_of_turn(seat):
        waiting = {"waiting_for": list(state.waiting_for)}
    return {
        "turn": seat,
        **waiting,
        **({"out_of_turn": optional} if optional else {}),
        "legal": sorted(_texts(actions_for(state, seat))),
        "refused": [refused._asdict() for refused in prober.refused(state, seat, rng)],
        "action": str(action),
    }


def _texts(values: Iterable[object]) -> list[str]:
    return [str(value) for value in values]
