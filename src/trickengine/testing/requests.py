"""Drawing the states that a user asks for."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from random import Random

import attrs
from hypothesis import note
from hypothesis import strategies as st

from trickengine.engine import Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.testing.aiming import Aim, Step
from trickengine.testing.examples import as_python
from trickengine.testing.patterns import Cards
from trickengine.testing.players import TEMPERS, Player

SEEDS = st.integers(0, 2**32 - 1)
# Enough choices for the longest usual hand. Any further ones come from the seed.
_CHOICES = st.binary(min_size=80, max_size=80)
_EARLIER_HANDS = st.sampled_from([0, 0, 0, 0, 1, 1, 2, 3, 5, 8])
_OPEN_ENDED_HANDS = st.integers(1, 6)
_MOST_HANDS = 2000


def report(state: State, name: str = "state") -> None:
    """Have Hypothesis print this state as Python, should the test fail."""
    note(_Paste(state, name))


class _Paste:
    """Spelt out only if it is printed."""

    def __init__(self, state: State, name: str) -> None:
        self._state = state
        self._name = name

    def __repr__(self) -> str:
        return as_python(self._state).replace("state = ", f"{self._name} = ", 1)


@attrs.frozen
class Request:
    """The arguments of ``states`` or ``games``."""

    actions: Sequence[Step] | None
    hands: Mapping[int, Cards] | None
    lacks: Mapping[int, Cards] | None
    undealt: Cards | None
    dealer: int | None
    scores: Sequence[int] | None
    hands_scored: int
    phase: str | None = None
    _refusals: dict[Rules, TrickEngineError] = attrs.field(factory=dict, init=False)

    def __attrs_post_init__(self) -> None:
        if isinstance(self.actions, str):
            raise TrickEngineError(f"actions is a list, such as [{quote(self.actions)}].")

    def check(self, rules: Rules) -> None:
        """Refuse what is wrong whatever is drawn."""
        self._aim(self._start(rules, 0, 0))

    def draw_state(self, draw: st.DrawFn, rules: Rules) -> State:
        """A state in the first hand or, if nothing is aimed, perhaps in a later one."""
        if self.phase == "over":
            if rules.is_open_ended:
                raise TrickEngineError(f"{rules!r} has no end of its own, so it is never over.")
            return self.draw_game(draw, rules)
        start, player = self._draw_start(draw, rules)
        path: list[State] = []
        if self.actions is None and not (self.hands or self.lacks or self.undealt):
            before = _after_hands(start, draw(_EARLIER_HANDS), Random(start._match.start.seed))
            path = self._in_phase([before, *player.next_hand(before)])
        return _draw_from(draw, path or self._search(self._aimed_path, start, player))

    def draw_game(self, draw: st.DrawFn, rules: Rules) -> State:
        """The last state of a game."""
        start, player = self._draw_start(draw, rules)
        *_, state = self._search(self._first_hand, start, player)
        for _ in range(draw(_OPEN_ENDED_HANDS) - 1 if rules.is_open_ended else _MOST_HANDS):
            if state.is_over:
                break
            player = Player(player.rng.random())
            state = player.next_hand(state)[-1]
        if not (state.is_over or rules.is_open_ended):
            raise TrickEngineError(f"{rules!r} is still not over after {_MOST_HANDS} hands.")
        return state

    def _start(self, rules: Rules, seed: int, turns: int) -> State:
        dealer = (rules.players - 1 - turns) if self.dealer is None else self.dealer
        return rules.new_game(seed, dealer, self.scores, self.hands_scored)

    def _draw_start(self, draw: st.DrawFn, rules: Rules) -> tuple[State, Player]:
        seed = draw(SEEDS)
        turns = 0 if self.actions else draw(st.integers(0, rules.players - 1))
        temper = draw(st.integers(0, len(TEMPERS) - 1))
        return self._start(rules, seed, turns), Player(seed, temper, draw(_CHOICES))

    def _aim(self, start: State) -> Aim:
        return Aim(start, self.actions or (), self.hands, self.lacks, self.undealt)

    def _search(
        self, search: Callable[[State, Player], list[State]], start: State, player: Player
    ) -> list[State]:
        """A search that has failed is not made again, or shrinking the failure takes minutes."""
        if start.rules not in self._refusals:
            try:
                return search(start, player)
            except TrickEngineError as error:
                self._refusals[start.rules] = error
        raise copy.copy(self._refusals[start.rules])

    def _first_hand(self, start: State, player: Player) -> list[State]:
        state, player = next(self._aim(start).states(player))
        return list(player.rest_of_hand(state))

    def _aimed_path(self, start: State, player: Player) -> list[State]:
        goes_on = self.phase is not None or self.actions is None or ... in self.actions[-1:]
        reached: dict[str, None] = {}
        for state, finisher in self._aim(start).states(player):
            path = list(finisher.rest_of_hand(state)) if goes_on else [state]
            if wanted := self._in_phase(path):
                return wanted
            reached.update(dict.fromkeys(each.phase for each in path))
        raise TrickEngineError(
            f"The phase {quote(self.phase)} was never reached in this hand, "
            f"only: {', '.join(reached)}. The rules are {start.rules!r}."
        )

    def _in_phase(self, path: list[State]) -> list[State]:
        return [state for state in path if self.phase in (None, state.phase)]


def _draw_from(draw: st.DrawFn, path: list[State]) -> State:
    """A phase first and then a place in it, which stays put while earlier phases shrink."""
    phases = [list(run) for _, run in groupby(path, lambda state: state.phase)]
    run = draw(st.sampled_from([run for run in phases for _ in range(len(run).bit_length())]))
    return run[draw(st.integers(0, len(run) - 1))]


def _after_hands(state: State, count: int, rng: Random) -> State:
    """The game after some hands, stopping short of one that would end it."""
    for _ in range(count):
        following = Player(rng.random()).next_hand(state)[-1]
        if following.is_over:
            break
        state = following
    return state
