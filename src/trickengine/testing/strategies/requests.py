"""Drawing the states that a user asks for."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from random import Random

import attrs
from hypothesis import note

from trickengine.engine import Facts, Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.strategy import basic_choice
from trickengine.testing.examples.deal_for_script import Aim, ScriptEntry
from trickengine.testing.examples.python_source import as_python
from trickengine.testing.generators.random_play import TEMPERS, Player
from trickengine.testing.generators.wildcards import Cards
from trickengine.testing.outcomes.search import check_aim
from trickengine.testing.strategies.dice import Dice, pick
from trickengine.testing.strategies.outcomes import Finder

_DEALS = (0, *[1] * 14, 2, 2, 2, 2, 3, 3, 4, 4, 6, 9)
_OPEN_ENDED_DEALS = range(1, 7)
_MOST_RANDOM_HANDS = 30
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

    actions: Sequence[ScriptEntry] | None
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
        return Finder(self.aim, self.outcome or "", None if self.phase == "over" else self.phase)

    def __attrs_post_init__(self) -> None:
        if isinstance(self.actions, str):
            raise TrickEngineError(f"actions is a list, such as [{quote(self.actions)}].")

    @property
    def is_aimed(self) -> bool:
        """Whether anything is asked of the first hand."""
        asks_for_cards = bool(self.hands or self.lacks or self.undealt)
        return asks_for_cards or self.actions is not None or self.outcome is not None

    @property
    def goes_on(self) -> bool:
        """Whether a state may lie beyond the last of the actions."""
        return self.phase is not None or self.actions is None or ... in self.actions[-1:]

    def plain_start(self, rules: Rules) -> State:
        """The start with the default seed and dealer."""
        return self._start(rules, 0, 0)

    def check(self, rules: Rules) -> None:
        """Refuse what is wrong whatever is drawn."""
        aim = self.aim(self.plain_start(rules))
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
        if not self.is_aimed:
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
        return self.played_out(state, player, deals)

    def played_out(self, state: State, player: Player, deals: int = _MOST_HANDS) -> State:
        """The end of a game whose first hand is over, or its state after this many deals."""
        rules = state.rules
        lowest = min(self.plain_start(rules).scores)
        bot = None
        for number in range(1, deals):
            if state.is_over:
                break
            # Where a failed contract loses points, random play may never reach the target.
            if number >= _MOST_RANDOM_HANDS or max(state.scores) < lowest:
                bot = basic_choice if rules.basic_bot() else None
            player = Player(player.rng.random(), bot=bot)
            state = player.next_hand(state)[-1]
        if not (state.is_over or rules.is_open_ended):
            raise TrickEngineError(f"{rules!r} is still not over after {_MOST_HANDS} hands.")
        return state

    def _start(self, rules: Rules, seed: int, turns: int) -> State:
        dealer = (rules.players - 1 - turns) if self.dealer is None else self.dealer
        return rules.new_game(seed, dealer, self.scores, self.hands_scored, carried=self.carried)

    def _draw_start(self, dice: Dice, rules: Rules) -> tuple[State, Player]:
        turns = 0 if self.actions else pick(range(rules.players), dice.dealer)
        player = Player(dice.seed, pick(range(len(TEMPERS)), dice.temper))
        return self._start(rules, dice.seed, turns), player

    def aim(self, start: State) -> Aim:
        """The cards and the actions that are asked for."""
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
        state, player = next(self.aim(start).states(player))
        return list(player.rest_of_hand(state))

    def _aimed_path(self, start: State, player: Player) -> list[State]:
        reached: dict[str, None] = {}
        for state, finisher in self.aim(start).states(player):
            path = list(finisher.rest_of_hand(state)) if self.goes_on else [state]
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
