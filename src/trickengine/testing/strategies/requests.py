"""Drawing the states that a user asks for."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from random import Random
from typing import TypeVar

import attrs
from hypothesis import note
from hypothesis import strategies as st

from trickengine.engine import Facts, Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.testing.examples.deal_for_script import Aim, Step
from trickengine.testing.examples.python_source import as_python
from trickengine.testing.generators.random_play import TEMPERS, Player
from trickengine.testing.generators.replays import new_game
from trickengine.testing.generators.wildcards import Cards
from trickengine.testing.outcomes.search import check_aim
from trickengine.testing.strategies.outcomes import Finder

T = TypeVar("T")

SEEDS = st.integers(0, 2**32 - 1)
# Enough for the longest usual hand, and for any game's options. The two share one size because
# Hypothesis copies one string over another, and turns a copy that does not fit into zeros.
BYTES = st.binary(min_size=88, max_size=88)
_DEALS = (0, *[1] * 14, 2, 2, 2, 2, 3, 3, 4, 4, 6, 9)
_OPEN_ENDED_DEALS = range(1, 7)
_MOST_RANDOM_HANDS = 30
_MOST_HANDS = 2000


def pick(values: Sequence[T], byte: int) -> T:
    """The value that a byte stands for. A smaller byte gives an earlier one."""
    return values[byte * len(values) // 256]


@attrs.frozen
class Dice:
    """All the chance in one example, cut from a single string of bytes.

    Given many small draws, Hypothesis spends most examples on copying one over another, which
    repeats the same deal. Each byte has one meaning, so the others stay put while it shrinks.
    """

    deals: int
    phase: int
    place: int
    dealer: int
    temper: int
    seed: int
    choices: bytes


def _dice(data: bytes) -> Dice:
    deals, phase, place, dealer, temper = data[:5]
    return Dice(deals, phase, place, dealer, temper, int.from_bytes(data[5:9], "big"), data[9:])


DICE = BYTES.map(_dice)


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
    carried: Facts | None
    phase: str | None = None
    outcome: str | None = None
    _finder: Finder = attrs.field(init=False)
    _refusals: dict[Rules, TrickEngineError] = attrs.field(factory=dict, init=False)

    @_finder.default
    def _new_finder(self) -> Finder:
        return Finder(self._aim, self.outcome or "", None if self.phase == "over" else self.phase)

    def __attrs_post_init__(self) -> None:
        if isinstance(self.actions, str):
            raise TrickEngineError(f"actions is a list, such as [{quote(self.actions)}].")

    def check(self, rules: Rules) -> None:
        """Refuse what is wrong whatever is drawn."""
        aim = self._aim(self._start(rules, 0, 0))
        if self.outcome is not None:
            check_aim(aim, self.outcome)

    def draw_state(self, dice: Dice, rules: Rules) -> State:
        """A state in the first hand or, if nothing is aimed, perhaps in a later one."""
        if self.phase == "over":
            if rules.is_open_ended:
                raise TrickEngineError(f"{rules!r} has no end of its own, so it is never over.")
            return self.draw_game(dice, rules)
        start, player = self._draw_start(dice, rules)
        if self.outcome is not None:
            hand = self._search(self._first_hand, start, player)
            return hand[-1] if self.phase is None else _draw_from(dice, self._in_phase(hand))
        path: list[State] = []
        if self.actions is None and not (self.hands or self.lacks or self.undealt):
            deals = pick(_DEALS, dice.deals)
            before = _after_hands(start, deals - 1, Random(dice.seed))
            hand = player.next_hand(before) if deals or self.phase is not None else []
            path = self._in_phase(hand) or self._in_phase([before])
        return _draw_from(dice, path or self._search(self._aimed_path, start, player))

    def draw_game(self, dice: Dice, rules: Rules) -> State:
        """The last state of a game."""
        start, player = self._draw_start(dice, rules)
        *_, state = self._search(self._first_hand, start, player)
        deals = pick(_OPEN_ENDED_DEALS, dice.deals) if rules.is_open_ended else _MOST_HANDS
        bot = None
        for number in range(1, deals):
            if state.is_over:
                break
            # Where a failed contract loses points, random play may never reach the target.
            if number >= _MOST_RANDOM_HANDS or max(state.scores) < min(start.scores):
                bot = rules.basic_bot()
            player = Player(player.rng.random(), bot=bot)
            state = player.next_hand(state)[-1]
        if not (state.is_over or rules.is_open_ended):
            raise TrickEngineError(f"{rules!r} is still not over after {_MOST_HANDS} hands.")
        return state

    def _start(self, rules: Rules, seed: int, turns: int) -> State:
        dealer = (rules.players - 1 - turns) if self.dealer is None else self.dealer
        return new_game(rules, seed, dealer, self.scores, self.hands_scored, self.carried)

    def _draw_start(self, dice: Dice, rules: Rules) -> tuple[State, Player]:
        turns = 0 if self.actions else pick(range(rules.players), dice.dealer)
        player = Player(dice.seed, pick(range(len(TEMPERS)), dice.temper), dice.choices)
        return self._start(rules, dice.seed, turns), player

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
        if self.outcome is not None:
            return self._finder.hand(start)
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


def _draw_from(dice: Dice, path: list[State]) -> State:
    """A phase first and then a place in it, which stays put while earlier phases shrink.

    The end of the hand counts as the last few places of the phase before it, from where a
    failure can shrink back into the play.
    """
    *earlier, last = path
    if last.turn is not None or not earlier:
        earlier.append(last)
    phases = [list(run) for _, run in groupby(earlier, lambda state: state.phase)]
    if last is not earlier[-1]:
        phases[-1] += [last] * (1 + len(phases[-1]) // 6)
    # A long phase is likelier, but a short one still gets its share.
    run = pick([run for run in phases for _ in range(round(len(run) ** 0.6))], dice.phase)
    return pick(run, dice.place)


def _after_hands(state: State, count: int, rng: Random) -> State:
    """The game after some hands, stopping short of one that would end it."""
    for _ in range(count):
        following = Player(rng.random()).next_hand(state)[-1]
        if following.is_over:
            break
        state = following
    return state
