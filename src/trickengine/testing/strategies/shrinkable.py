"""The states of a request, less the parts that Hypothesis has cut while it shrinks a failure."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from hypothesis import reject

from trickengine.engine import Rules, State
from trickengine.testing.generators.random_play import Player
from trickengine.testing.generators.replays import path_to
from trickengine.testing.outcomes.listing import outcome_of
from trickengine.testing.shrinking.cuts import Cut
from trickengine.testing.shrinking.shorter_games import Shortener, quickest_hand
from trickengine.testing.strategies.dice import Dice
from trickengine.testing.strategies.requests import Request


class Shrinkable:
    """Draws states, or ``whole`` games. However they are cut, they meet the request."""

    def __init__(self, request: Request, *, whole: bool) -> None:
        self._request = request
        self._whole = whole or request.phase == "over"
        self._draw = request.draw_game if whole else request.draw_state
        # Shrinking comes back to the same game, and to the same cuts, again and again.
        self._uncut = lru_cache(maxsize=8)(self._find_uncut)
        self._fitted = lru_cache(maxsize=32)(self._find_fitted)

    def draw(self, rules: Rules, dice: Dice, cuts: frozenset[Cut]) -> State:
        """One example."""
        uncut, shortener = self._uncut(rules, dice)
        if not cuts:
            return uncut
        state = shortener.without(cuts)
        if state is None or (state := self._fitted(state, uncut)) is None:
            # The uncut game would fail too, and Hypothesis would take it for the smaller one.
            reject()
        return state

    def _find_uncut(self, rules: Rules, dice: Dice) -> tuple[State, Shortener]:
        request = self._request
        state, start = self._draw(dice, rules), request.plain_start(rules)
        if not request.is_aimed:
            return state, Shortener(state, start)
        aim = request.aim(start)
        is_free = len(set(aim.layout.allowed)) == 1
        allowed = None if is_free else aim.layout.allowed
        return state, Shortener(state, start, aim.steps_in(state) or (), allowed)

    def _find_fitted(self, state: State, uncut: State) -> State | None:
        return next((each for each in self._played_on(state) if self._fits(each, uncut)), None)

    def _played_on(self, state: State) -> Iterable[State]:
        """What may follow a cut game, which the request may need to be further on."""
        if state.turn is None and state.step and (self._whole or self._request.is_aimed):
            hand: Iterable[State] = [state]
        else:
            hand = quickest_hand(state)
        if not self._whole:
            return hand
        *_, state = hand
        return [state if state.rules.is_open_ended else self._request.played_out(state, Player(0))]

    def _fits(self, state: State, uncut: State) -> bool:
        request = self._request
        if request.phase not in (None, state.phase):
            return False
        if not request.is_aimed:
            return True
        steps = request.aim(request.plain_start(state.rules)).steps_in(state)
        if steps is None:
            return False
        if request.outcome is None:
            return self._whole or request.goes_on or state.step == steps[-1]
        end = next((each for each in path_to(state)[steps[-1] :] if each.turn is None), None)
        if end is not None:
            return outcome_of(end) == request.outcome
        # Only the uncut hand is known to lead on to the outcome.
        return request.phase is not None and state.history == uncut.history[: state.step]
