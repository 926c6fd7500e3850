"""Playing a game at random, with the laws checked on the way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from trickengine.engine import Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.values.actions import END
from trickengine.testing.examples.example_states import checked
from trickengine.testing.generators.random_options import random_rules
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import take
from trickengine.testing.generators.twins import Revealed
from trickengine.testing.laws import LAWS, BrokenLawError, first_breach
from trickengine.testing.laws.outcomes import Coverage
from trickengine.testing.laws.shrinking import shortest

_STATES_FOR_EACH_EFFORT = 40
# Most games stop early, which keeps replays cheap. One goes on, and most often to its end.
_HANDS_IN_SHORT_GAMES = (1, 1, 2, 4)
_MOST_HANDS_IN_LONG_GAME = 16


def check_game(
    rules: Rules | type[Rules],
    *,
    effort: int = 100,
    seed: int | str = 0,
    revealed: Revealed | None = None,
) -> None:
    """Check every law on random games, and raise ``BrokenLawError`` for the first broken one.

    Given a game's class, each game has options drawn at random. The class need not be registered,
    and Hypothesis is not needed. The time grows in step with ``effort``, and the same ``seed``
    repeats the same check.

    A seat is taken to know its own cards and those that were shown or face up. If the rules tell
    it more, as by facts that name a widow once the hand is over, ``revealed(state, seat)`` gives
    the further cards of which it may know something.
    """
    if type(effort) is not int or effort < 1:
        raise TrickEngineError(f"effort must be a whole number from 1, not {quote(effort)}.")
    if not (isinstance(rules, type) and issubclass(rules, Rules)):
        checked(rules)
    rng = Random(f"check {seed}")
    met: Counter[object] = Counter()
    coverage = Coverage(most_rules=1 + effort // 25)
    for state in islice(_random_states(rules, rng, effort), effort * _STATES_FOR_EACH_EFFORT):
        # A situation that is still new gets every law, so that a rare one is not passed over.
        situation = _situation(state)
        met[situation] += 1
        is_new = met[situation] <= 1 + effort // 100
        laws = [law for law in LAWS if is_new or rng.random() < law.share]
        broken = first_breach(laws, state, revealed, thorough=False)
        if broken is not None:
            raise shortest(broken, revealed)
        coverage.note(state)
    if (unreachable := coverage.unreachable()) is not None:
        raise BrokenLawError("listed_outcomes_occur", *unreachable)


def check_state(state: State, *, revealed: Revealed | None = None) -> None:
    """Check every law on one state, for every seat, as ``check_game`` does on many."""
    if not isinstance(state, State):
        raise TrickEngineError(f"{quote(state)} is not a state.")
    broken = first_breach(LAWS, state, revealed, thorough=True)
    if broken is not None:
        raise broken


def _random_states(game: Rules | type[Rules], rng: Random, effort: int) -> Iterator[State]:
    for number in count():
        rules = random_rules(game, rng) if isinstance(game, type) else game
        state = rules.new_game(rng.getrandbits(32))
        yield state
        hands = rng.choice(_HANDS_IN_SHORT_GAMES)
        if number % 50 == 1:
            hands = min(_MOST_HANDS_IN_LONG_GAME, 1 + effort // 4)
        for _ in range(hands):
            if state.is_over:
                break
            player, state = Player(rng.random()), state.deal()
            yield state
            for _ in range(MOST_ACTIONS):
                if state.turn is None:
                    break
                state = take(state, *player.move(state))
                yield state
        if END in state.legal_actions():
            yield state.apply(END)


def _situation(state: State) -> object:
    try:
        kinds = frozenset(type(event) for event in state.events)
    except Exception:
        return None
    return state.phase, type(state.action), kinds, len(state.sitting_out)
