"""What is pinned of a game, as JSON data. It holds no sentence and no bot's choice."""

import json

from trickengine import analysis

PROBES = ["pass", "play AS", "play 9S", "play QH", "play JK", "discard AS", "give AS", "end"]
PROBES += ["order", "call S", "bid 1", "bid 4", "bid 12S", "bury AS"]


def plain(data):
    return json.loads(json.dumps(data))


def without_new_keys(new, old):
    """``new``, less the keys that ``old`` lacks, at any depth."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_new_keys(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return [without_new_keys(*pair) for pair in zip(new, old, strict=True)]
    return new


def assert_keeps(new, old):
    kept = without_new_keys(plain(new), old)
    assert kept == old
    assert json.dumps(kept) == json.dumps(old), "True is not 1 in JSON."


def observe(state):
    """What every step shows."""
    seats = range(state.rules.players)
    return plain(
        {
            "phase": state.phase,
            "turn": state.turn,
            "legal": [str(action) for action in state.legal_actions()],
            "scores": state.scores,
            "events": [event.to_dict() for event in state.events],
            "heard": [[event.kind for event in state.events_for(seat)] for seat in (None, *seats)],
        }
    )


def refusals(state, texts):
    return {text: getattr(state.why_not(text), "code", None) for text in texts}


def solution(state):
    return {str(action): value for action, value in analysis.solve(state).items()}
