"""Determinization: the deals that a seat imagines, and how all act in them before the tricks."""

from collections.abc import Iterator
from random import Random
from typing import Any

from trickengine.engine import Acted, Action, Pass, Phase, Play, State, View
from trickengine.engine.hand.phase import each_seats_phase
from trickengine.engine.match.state import phase_of
from trickengine.primitives.trick_play import TrickPlay
from trickengine.search.auctions import is_auction
from trickengine.search.worlds import World, Worlds

_MOST_DRAWS = 6
# A long hand costs more to replay, and gets fewer. By then the play has told more than the bids.
_ACTIONS_REPLAYED = 90
_MOST_CLUES = 8
# How unlike the basic bot a seat was: it passed a bid, bid otherwise, or bid on a passing hand.
_TIMID, _DIFFERENT, _BOLD = 1, 2, 3


def determinizations(view: View, rng: Random) -> Iterator[World]:
    """Worlds that fit a view, without end, favouring those that explain the others' bids.

    Each is the one, of a few draws, in which the game's basic bot would most often have said
    what the other seats did say. So a bid that no hand explains rules nothing out.
    """
    worlds = Worlds(view)
    bot = view.rules.basic_bot()
    acts = [event for event in view.seen if isinstance(event, Acted)]
    draws = min(_ACTIONS_REPLAYED // max(len(acts), 1), _MOST_DRAWS)
    clues = _clues(acts, view.seat) if bot is not None and draws > 1 else []
    while True:
        best = worlds.draw(rng)
        fewest = _surprises(best, clues, bot, len(clues) * _BOLD)
        for _ in range(draws - 1):
            if not fewest:
                break
            world = worlds.draw(rng)
            surprises = _surprises(world, clues, bot, fewest)
            if surprises < fewest:
                best, fewest = world, surprises
        yield best


def _clues(acts: list[Acted], seat: int | None) -> list[tuple[int, int, Action]]:
    """How many actions ago each other seat said what aloud: bids before passes, latest first."""
    clues = [
        (len(acts) - index, act.seat, act.action)
        for index, act in enumerate(acts)
        if act.seat != seat and act.action is not None and not isinstance(act.action, Play)
    ]
    return sorted(clues, key=lambda clue: (isinstance(clue[2], Pass), clue[0]))[:_MOST_CLUES]


def _surprises(world: World, clues: list[tuple[int, int, Action]], bot: Any, enough: int) -> int:
    """How badly a world explains the clues. Counting stops at ``enough``."""
    past: list[Any] = [world.state]
    for _ in range(max([clue[0] for clue in clues], default=0) - world.skipped):
        past.append(past[-1].previous)
    count = 0
    for ago, seat, action in clues:
        expected = bot(past[ago - world.skipped].view(seat))
        if expected == action:
            continue
        if isinstance(action, Pass):
            count += _TIMID
        else:
            count += _BOLD if isinstance(expected, Pass) else _DIFFERENT
        if count >= enough:
            break
    return count


def until_play(state: State, seed: int) -> State:
    """The state once the tricks begin or the hand is over. Each seat acts on its own view."""
    bot = state.rules.basic_bot()
    rng = Random(seed) if bot is None else None
    while (seat := state.turn) is not None and not isinstance(phase_of(state), TrickPlay):
        if rng is None:
            action = bot(state.view(seat))
        else:
            action = _at_a_venture(each_seats_phase(phase_of(state))[0], rng)
        state = state.apply(action, seat=seat)
    return state


def _at_a_venture(phase: Phase, rng: Random) -> Action:
    # Bids by chance would end in hopeless contracts, and hide what a sound bid is worth.
    if Pass() in phase.legal and (rng.random() < 0.8 or is_auction(phase)):
        return Pass()
    action: Action = rng.choice(phase.legal)
    return action
