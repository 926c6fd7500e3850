"""Worlds: samples for a search, which needs the present position but not the play that led to it.

A world is the very sample that ``view.sample`` would draw. Its deal and bidding are replayed, as a
game may keep secrets from them anywhere. Its tricks are not, where the kernel alone plays them.
"""

from __future__ import annotations

from random import Random
from typing import Any, Final, final

from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import added, copies_in, distinct, size_of
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import Phase
from trickengine.engine.knowledge.view import View
from trickengine.engine.match.state import State
from trickengine.engine.values.actions import Play
from trickengine.engine.values.events import Acted, ShowedVoid
from trickengine.fitting.sampling.leaning import Odds
from trickengine.fitting.sampling.sampler import has_view, sampler_for
from trickengine.primitives.trick_play import TrickPlay

# These hooks only count, or are checked below. Any other might tell a seat something.
_HARMLESS: Final = frozenset(
    ["card_worth", "worth", "head_start", "tally", "player_of", "after_opening_lead"]
)


@final
class World:
    """The present ``phase`` of a sample, and its ``state`` before the last ``skipped`` cards."""

    def __init__(self, phase: Phase, state: State, skipped: int) -> None:
        self.phase: Final = phase
        self.state: Final = state
        self.skipped: Final = skipped


@final
class Worlds:
    """Draws worlds for one view. The first is replayed whole, and shows what others may skip.

    A world's *opening* is its state before the last run of cards. ``acts`` are the view's actions,
    so that a state at step *n* is about to take ``acts[n - 1]``.
    """

    def __init__(self, view: View) -> None:
        acts = [event for event in view.seen if isinstance(event, Acted)]
        step = len(acts) + 1
        while step > 1 and isinstance(acts[step - 2].action, Play):
            step -= 1
        self.acts: Final = acts
        self.opening_step: Final = step
        self._view: Final = view
        self._sampler: Final = sampler_for(view)
        self._is_first = True
        self._plays: _Plays | None = None

    def draw(self, rng: Random, odds: Odds | None = None) -> World:
        """One more world, which leans toward any ``odds``."""
        drawn = self._sampler.draw_with_shortcut(rng, self.opening_step, self.reach, odds)
        return drawn if isinstance(drawn, World) else World(drawn.current_phase, drawn, 0)

    def opening(self, rng: Random, odds: Odds | None) -> State:
        """The opening of what will most likely be a world. It is cheap, as nothing is checked."""
        opening: State = self._sampler.draw_with_shortcut(rng, self.opening_step, _itself, odds)
        return opening

    def reach(self, state: State) -> World | None:
        """The world that an opening leads to, if the seat would have seen the same in it."""
        plays = self._plays
        for act in self.acts[state.step - 1 :]:
            if plays is not None and state.step == plays.start.step:
                world = plays.skip_from(state)
                if world is not None:
                    return world
            action: Any = act.action
            try:
                state = state.apply(action, seat=act.seat)
            except IllegalActionError:
                return None
        if not has_view(state, self._view):
            return None
        if self._is_first:
            self._is_first = False
            self._plays = _plays_to_skip(self._view, state)
        return World(state.current_phase, state, 0)


def _itself(state: State) -> State:
    return state


def _plays_to_skip(view: View, sample: State) -> _Plays | None:
    """The last cards of a sample that one kernel played, if no hook had a say in them."""
    now = sample.current_phase
    if not isinstance(now, TrickPlay) or not now.kernel.hooks.names <= _HARMLESS:
        return None
    start = sample
    while isinstance(start.action, Play):
        previous: Any = start.previous
        phase = previous.current_phase
        if not isinstance(phase, TrickPlay) or phase.kernel is not now.kernel:
            break
        start = previous
    return None if start is sample else _Plays(view, start, now, sample.step - start.step)


@final
class _Plays:
    """The ``count`` cards that lead from the state ``start`` of one sample to the view."""

    def __init__(self, view: View, start: State, now: TrickPlay, count: int) -> None:
        self.start: Final = start
        self._view: Final = view
        self._now: Final = now
        self._count: Final = count
        self._setting: Final = _setting(start, view.seat)
        self._played: Final = [0] * len(view.scores)
        self._voids: Final = [0] * len(view.scores)
        for event in view.seen[len(start.view(view.seat).seen) :]:
            if isinstance(event, Acted) and isinstance(event.action, Play):
                owner = event.seat if event.owner is None else event.owner
                self._played[owner] = added(self._played[owner], event.action.card.bit)
            elif isinstance(event, ShowedVoid):
                self._voids[event.seat] |= mask_of(event.cards)

    def skip_from(self, start: State) -> World | None:
        """Another sample after the same cards, if the seat is sure to have seen the same."""
        phase, view, now = start.current_phase, self._view, self._now
        if not isinstance(phase, TrickPlay) or phase.kernel.waits_for(phase.held):
            return None
        if _setting(start, view.seat) != self._setting:
            return None
        kernel, held = phase.kernel, phase.held
        for seat, hand in enumerate(kernel.hands):
            played = copies_in(hand & held, self._played[seat])
            held ^= played
            has_revoked = distinct(hand & held) & self._voids[seat]
            if has_revoked or size_of(played) != size_of(self._played[seat]):
                return None
        phase = TrickPlay(kernel, held, now.finished, now.seats, now.row, now.place, now.led)
        if view.rules.facts(phase.current_table()) != view.facts:
            return None
        if phase.turn == view.seat and phase.legal != view.in_turn().legal_actions():
            return None
        return World(phase, start, self._count)


def _setting(state: State, seat: int | None) -> tuple[object, ...]:
    """All that decides what a seat sees of the trick play from here on, given the cards played."""
    phase: Any = state.current_phase
    kernel, view = phase.kernel, state.view(seat)
    players = [kernel.rules.player_of(kernel.table, owner) for owner in phase.seats]
    rules = (kernel.hooks.names, kernel.ranks, kernel.exempt, players, phase.seats)
    known = (view.seen, view.hand, view.hand_sizes, view.trump, view.sides, view.trick, view.tricks)
    return rules, known
