"""What self-play has taught: the weights of the rollout policy, and how hands tend to end.

``nox -s self_play`` writes them: ``policy.json`` here, and ``results.json`` in a game's folder.
"""

import functools
import json
from collections import Counter
from collections.abc import Iterator
from importlib import resources
from statistics import fmean
from typing import Any

from trickengine.engine import HandOver, Rules
from trickengine.search.determinization import declarer_in, until_play
from trickengine.search.game_files import on_file
from trickengine.search.network import Network
from trickengine.search.payoffs import gain
from trickengine.search.rollouts import RolloutPolicy

Results = Counter[tuple[int, ...]]
"""How often each list of points was scored, with the dealer's first."""

# Rules that are not on file get this many hands, over the square of the cards in their pack.
_WORK = 60_000
_MOST_HANDS = 100


@functools.cache
def policy_networks() -> list[Network]:
    """The learnt networks of a ``RolloutPolicy``."""
    text = (resources.files("trickengine.search") / "policy.json").read_bytes()
    return [Network(weights) for weights in json.loads(text)]


def play_hands(rules: Rules, hands: int, networks: list[Network]) -> Results:
    """The points of first hands in which the basic bot bids, and the rollout policy plays."""
    return Results(end.points for end in _ends(rules, hands, networks) if end.points is not None)


def _ends(rules: Rules, hands: int, networks: list[Network]) -> Iterator[HandOver]:
    policy = RolloutPolicy(networks)
    for seed in range(hands):
        state = until_play(rules.new_game(seed, dealer=0).deal(), seed)
        end = policy.finish(state.current_phase, declarer_in(state))
        if isinstance(end, HandOver):
            yield end


@functools.lru_cache(maxsize=16)
def usual_ends(rules: Rules) -> list[HandOver]:
    """The ends of a short run of first hands, each dealt by seat 0."""
    hands = min(_WORK // len(rules.pack) ** 2, _MOST_HANDS)
    return list(_ends(rules, max(hands, 1), policy_networks()))


def results_on_file(rules: Rules) -> dict[str, Any]:
    """How the hands of a built-in game ended, by the ``repr`` of the rules."""
    return on_file(type(rules).__module__, "results.json") or {}


@functools.lru_cache(maxsize=16)
def usual_results(rules: Rules) -> Results:
    """How hands end under these rules: from a long run on file, or else from a short one now."""
    rows = results_on_file(rules).get(repr(rules))
    if rows is not None:
        return Results({tuple(points): count for count, *points in rows})
    scored = [end.points for end in usual_ends(rules) if end.points is not None]
    return Results(scored or [(0,) * rules.players])


@functools.lru_cache(maxsize=16)
def usual_gain(rules: Rules) -> float:
    """How much a seat gains or loses in an ordinary hand."""
    results = usual_results(rules)
    seats = range(rules.players)
    gains = [fmean(abs(gain(rules, seat, points)) for seat in seats) for points in results]
    return (
        sum(g * count for g, count in zip(gains, results.values(), strict=True)) / results.total()
    )
