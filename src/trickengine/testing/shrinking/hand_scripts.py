"""A hand as a script that can be cut, and played again on a deal that is fitted to what is left."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import groupby, pairwise, takewhile
from random import Random
from typing import NamedTuple

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Deal, Discard, Give, Play, State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import TrickPhase, tricks_of
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.engine.values.rulings import Ruling
from trickengine.fitting import Cue, Fitter, TooOpenError
from trickengine.fitting.demands import in_order
from trickengine.testing.examples.deal_for_script import could_take
from trickengine.testing.generators.deal_layout import DealRequest
from trickengine.testing.generators.random_play import MOST_ACTIONS
from trickengine.testing.generators.replays import actions_for, all_on_offer

# After the first attempt, all tricks but the last get new cards.
_ATTEMPTS = 3


class Scripted(NamedTuple):
    """An action. It ``is_fixed`` if a request asked for it, and ``is_call`` if a pass was open."""

    seat: int | None
    action: Action
    is_fixed: bool = False
    is_call: bool = False
    is_out_of_turn: bool = False


class HandScript(NamedTuple):
    """A hand so far, from its ``dealt`` state. The ``opening`` is all that precedes the tricks.

    It ``goes_on`` if the opening is to be finished, whatever is cut from it.
    """

    dealt: State
    opening: tuple[Scripted, ...]
    tricks: tuple[tuple[Scripted, ...], ...]
    goes_on: bool


def is_in_play(state: State) -> bool:
    """Whether tricks are being played."""
    return isinstance(state.current_phase, TrickPhase)


def script_of(hand: Sequence[State], fixed: Collection[int]) -> HandScript:
    """The script of a hand's states, from its deal on. ``fixed`` holds steps."""

    def scripted(before: State, after: State) -> Scripted:
        assert after.last_action is not None
        seat, action = after.last_action
        if seat is not None and action in before.out_of_turn(seat):
            return Scripted(seat, action, after.step in fixed, is_out_of_turn=True)
        return Scripted(seat, action, after.step in fixed, PASS in actions_for(before, seat))

    pairs = list(pairwise(hand))
    opening = [scripted(*pair) for pair in takewhile(lambda pair: not is_in_play(pair[0]), pairs)]
    runs = groupby(pairs[len(opening) :], lambda pair: _tricks_done(pair[0]))
    tricks = tuple(tuple(scripted(*pair) for pair in run) for _, run in runs)
    opened = hand[len(opening)]
    return HandScript(hand[0], tuple(opening), tricks, is_in_play(opened) or opened.turn is None)


def refitted(before: State, script: HandScript, allowed: list[int] | None) -> State | None:
    """The state after a script, on a deal near its own that meets ``allowed``; else ``None``."""
    shift = before.dealer - script.dealt.current_phase.table.dealer
    for attempt in range(_ATTEMPTS if script.tricks[1:] else 1):
        with suppress(IllegalActionError, TooOpenError):
            refit = _Refit(before, script, allowed, attempt, shift)
            # A failure may rest on what the seats of the last trick still held.
            if refit.drift and not attempt:
                with suppress(IllegalActionError, TooOpenError):
                    refit = _Refit(before, script, allowed, attempt, shift + refit.drift)
            return refit.state
    return None


class _Refit:
    """One attempt, with the hands moved on by ``shift`` seats, which leads to ``state``.

    ``drift`` is how many seats further the lead of the last trick turned out to lie. It raises
    ``IllegalActionError`` where it cannot go on.
    """

    def __init__(
        self, before: State, script: HandScript, allowed: list[int] | None, attempt: int, shift: int
    ) -> None:
        self._rng, self._shift, self.drift = Random(attempt), shift, 0
        request = DealRequest(before.rules, before.sizes_to_deal)
        request.allowed = allowed or request.allowed
        request.shuffle(_rotated(script.dealt.action, shift), self._rng)
        self._fitter = Fitter(before, request.allowed, request.cards, self._rng)
        self.state = self._fitter.state
        # The card turned up may be needed in a hand. Any other rethinking costs more than it finds.
        self._may_turn_another = bool(self.state.current_phase.table.turned)
        free = script.tricks[:-1] if attempt else ()
        kept = [m for trick in script.tricks for m in trick if m.is_fixed or trick not in free]
        self._needed = CardSet({card for move in kept for card in cards_named(move.action)})
        for move in script.opening:
            self._open_with(move)
        if script.goes_on:
            self._fill_up_to(None)
        for trick in script.tricks:
            self._play(trick, kept)

    def _take(self, move: Scripted) -> None:
        state, action, seat = self.state, move.action, None
        if isinstance(action, Ruling) or state.turn is None:
            self.state = state.apply(action)
            return
        if move.seat is not None and (move.is_out_of_turn or state.waiting_for[1:]):
            seat = (move.seat + self._shift) % state.rules.players
            seat = seat if move.is_out_of_turn or seat in state.waiting_for else state.turn
        # A card that goes face down is left open, for a later action may need it.
        is_open = isinstance(action, Discard | Give) and not move.is_fixed
        cue = Cue(action.verb, seat, guess=action) if is_open else Cue(action, seat)
        self.state = self._fitter.take(cue, rethink=self._may_turn_another)

    def _open_with(self, move: Scripted) -> None:
        """Take an action once its verb is on offer. One that is no longer needed is dropped."""
        if move.action != PASS and move.seat is not None:
            self._fill_up_to(move.action.verb)
        if move.is_fixed or move.seat is None or _offers(self.state, move.action.verb):
            self._take(move)

    def _fill_up_to(self, verb: str | None) -> None:
        for _ in range(MOST_ACTIONS):
            state = self.state
            if state.turn is None or is_in_play(state) or _offers(state, verb):
                return
            legal = actions_for(state, state.turn)
            self._take(Scripted(None, PASS if PASS in legal else legal[0]))

    def _play(self, trick: Sequence[Scripted], kept: Sequence[Scripted]) -> None:
        start = self.state
        leader = next((move.seat for move in trick if not move.is_out_of_turn), None)
        if start.turn is not None and leader is not None:
            self.drift = (start.turn - leader - self._shift) % start.rules.players
        for move in trick:
            # With more seats sitting out, a trick is over sooner.
            if _tricks_done(self.state) > _tricks_done(start):
                return
            if move in kept:
                self._take(move)
            elif not move.is_out_of_turn:
                self._take(Scripted(None, self._dull_card()))

    def _dull_card(self) -> Action:
        """A middling card that follows suit, so that the failure does not turn up here by luck."""
        state = self.state
        if state.turn is None or state.trick is None:
            raise IllegalActionError("wrong_phase", "The hand has gone past this action.")
        legal, led = actions_for(state, state.turn), state.trick.cards[:1]

        def spare(actions: Sequence[Action]) -> list[Play]:
            plays = [a for a in actions if isinstance(a, Play) and a.card not in self._needed]
            return [p for p in plays if not led or state.suit_of(p.card) == state.suit_of(led[0])]

        plays = spare(legal) or spare(could_take(self._fitter, "play *", state.turn, self._needed))
        plays.sort(key=lambda play: play.card.rank or 0)
        ends = len(plays) // 3
        return self._rng.choice(plays[ends : len(plays) - ends] or legal)


def _tricks_done(state: State) -> int:
    return len(tricks_of(state.current_phase))


def _offers(state: State, verb: str | None) -> bool:
    return any(action.verb == verb for action in all_on_offer(state))


def _rotated(deal: Deal, seats: int) -> list[Card]:
    """The cards of a deal, with each hand this many seats further on."""
    cut = -seats % len(deal.hands)
    return in_order(Deal(deal.hands[cut:] + deal.hands[:cut], deal.undealt))
