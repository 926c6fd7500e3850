"""The deals that a seat imagines, and how the seats act in them before the tricks."""

from collections.abc import Iterator
from random import Random
from typing import Any

from trickengine.engine import Acted, Action, Pass, Play, State, View
from trickengine.engine.sampling import Sampler
from trickengine.primitives.tricks import TrickPlay

_DRAWS = 6


def worlds(view: View, rng: Random) -> Iterator[State]:
    """States that fit a view, without end, favouring those that explain the others' bids.

    Each is the one, of a few draws, in which the game's basic bot would most often have said
    what the other seats did say. So a bid that no hand explains rules nothing out.
    """
    sampler = Sampler(view)
    bot = view.rules.basic_bot()
    clues = [] if bot is None else _clues(view)
    while True:
        best = sampler.draw(rng)
        fewest = _surprises(best, clues, bot, len(clues) * 3)
        for _ in range(_DRAWS - 1):
            if not fewest:
                break
            world = sampler.draw(rng)
            surprises = _surprises(world, clues, bot, fewest)
            if surprises < fewest:
                best, fewest = world, surprises
        yield best


def _clues(view: View) -> list[tuple[int, Action]]:
    """What the others said aloud, with how many actions ago; the passes come last."""
    acts = [event for event in view.seen if isinstance(event, Acted)]
    clues = [
        (len(acts) - index, act.action)
        for index, act in enumerate(acts)
        if act.seat != view.seat and act.action is not None and not isinstance(act.action, Play)
    ]
    return sorted(clues, key=lambda clue: isinstance(clue[1], Pass))


def _surprises(world: Any, clues: list[tuple[int, Action]], bot: Any, enough: int) -> int:
    if not clues:
        return 0
    past = [world]
    for _ in range(max(clues, key=lambda clue: clue[0])[0]):
        past.append(past[-1].previous)
    count = 0
    for ago, action in clues:
        expected = bot(past[ago].view(past[ago].turn))
        if expected != action:
            count += 1 if isinstance(action, Pass) else 3 if isinstance(expected, Pass) else 2
            if count >= enough:
                break
    return count


def until_play(state: State, seed: int) -> State:
    """The state once the tricks begin or the hand is over. Each seat acts on its own view."""
    bot = state.rules.basic_bot()
    rng = Random(seed) if bot is None else None
    while state.turn is not None and not isinstance(state._phase, TrickPlay):
        if rng is None:
            state = state.apply(bot(state.view(state.turn)))
        else:
            state = state.apply(_at_a_venture(state.legal_actions(), rng))
    return state


def _at_a_venture(legal: tuple[Action, ...], rng: Random) -> Action:
    # Uniform choices would drive every auction up to a contract that nobody can make.
    return Pass() if Pass() in legal and rng.random() < 0.8 else rng.choice(legal)
