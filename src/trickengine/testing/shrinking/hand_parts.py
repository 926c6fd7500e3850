"""A game taken apart into hands, and each hand into its deal, its opening and its tricks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise, takewhile

import attrs

from trickengine.engine import Action, Deal, State
from trickengine.engine.hand.phase import TrickPhase, tricks_of
from trickengine.engine.match.state import phase_of


@attrs.frozen(eq=False)
class Move:
    """An action between its two states. It ``is_fixed`` if a request asked for it."""

    before: State
    after: State
    is_fixed: bool = False

    @property
    def seat(self) -> int | None:
        """Who acted."""
        assert self.after.last_action is not None
        return self.after.last_action[0]

    @property
    def action(self) -> Action:
        """What was done."""
        assert self.after.last_action is not None
        action: Action = self.after.last_action[1]
        return action


@attrs.frozen
class HandParts:
    """A hand, as far as it has been played. The ``opening`` is all that precedes the tricks."""

    dealt: Move
    opening: tuple[Move, ...]
    tricks: tuple[tuple[Move, ...], ...]

    @property
    def deal(self) -> Deal:
        """The cards."""
        deal = self.dealt.action
        assert isinstance(deal, Deal)
        return deal

    @property
    def opened(self) -> State:
        """The state after the opening."""
        return (self.dealt, *self.opening)[-1].after


def is_in_play(state: State) -> bool:
    """Whether tricks are being played."""
    return isinstance(phase_of(state), TrickPhase)


def tricks_done(state: State) -> int:
    """How many tricks of the latest hand are finished."""
    return len(tricks_of(phase_of(state)))


def hands_of(path: Sequence[State], fixed: Collection[int]) -> tuple[list[Move], list[HandParts]]:
    """The rulings before the first deal, and the hands. ``fixed`` holds steps, as of states."""
    runs: list[list[Move]] = [[]]
    for before, after in pairwise(path):
        move = Move(before, after, after.step in fixed)
        if isinstance(move.action, Deal):
            runs.append([])
        runs[-1].append(move)
    return runs[0], [_parts(*run) for run in runs[1:]]


def _parts(dealt: Move, *moves: Move) -> HandParts:
    opening = tuple(takewhile(lambda move: not is_in_play(move.before), moves))
    tricks = groupby(moves[len(opening) :], lambda move: tricks_done(move.before))
    return HandParts(dealt, opening, tuple(tuple(trick) for _, trick in tricks))
