"""What the strategies need to aim at an outcome."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from random import Random

from hypothesis import strategies as st

from trickengine.engine import Rules, State
from trickengine.engine.errors import TrickEngineError
from trickengine.testing.examples.deal_for_script import Aim
from trickengine.testing.generators.random_options import random_rules
from trickengine.testing.generators.random_play import Player
from trickengine.testing.outcomes.listing import RULED, check_outcome, is_ruled_out
from trickengine.testing.outcomes.search import hand_with_outcome

_MOST_VARIANTS = 200


class Finder:
    """Finds a hand with one outcome for each start. The start's seed alone decides which."""

    def __init__(self, aim: Callable[[State], Aim], outcome: str, phase: str | None) -> None:
        self._aim = aim
        self._outcome = outcome
        self._phase = phase
        self._possible: set[Rules] = set()
        # Shrinking comes back to the same start again and again.
        self.hand = lru_cache(maxsize=32)(self._hand)

    def _hand(self, start: State) -> list[State]:
        # Once it is known to be possible, a run of bad luck must not fail the user's test.
        patience = 20 if start.rules in self._possible else 1
        player = Player(start.seed)
        hand = hand_with_outcome(self._aim(start), self._outcome, player, self._phase, patience)
        self._possible.add(start.rules)
        return hand


def allowing(
    game: type[Rules], variants: st.SearchStrategy[Rules], outcome: str | None
) -> st.SearchStrategy[Rules]:
    """Those of a game's variants under which a hand can have this outcome."""
    if outcome is None or outcome in RULED:
        return variants
    rng = Random(0)
    some = (random_rules(game, rng) for _ in range(_MOST_VARIANTS))
    refusals = []
    for rules in some:
        try:
            check_outcome(rules, outcome)
        except TrickEngineError as refusal:
            refusals.append(refusal)
        else:
            return variants.filter(lambda rules: not is_ruled_out(rules, outcome))
    raise refusals[0]
