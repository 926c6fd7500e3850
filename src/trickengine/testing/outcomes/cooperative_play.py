"""Trick play in which all the seats help some of them to take the tricks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection
from random import Random

from trickengine.cards import Card
from trickengine.cards.rows import row_of
from trickengine.engine import Play, State
from trickengine.engine.hand.phase import tricks_of
from trickengine.primitives import Ranking
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import Entry, take

_MOST_LEADS = 4


def strengths(ranking: Ranking, pack: Collection[Card]) -> dict[Card, int]:
    """Roughly how likely each card is to win a trick: by its place in its suit, trumps higher."""
    above: Counter[object] = Counter()
    trumps, strength = ranking.trumps, {}
    for card in ranking.sort(set(pack)):
        suit = ranking.suit_of(card)
        strength[card] = len(pack) // 8 * (card in trumps) - above[suit]
        above[suit] += 1
    return strength


class Cooperation:
    """Plays out a hand so that the ``takers`` win every trick that they can.

    With no takers the cards are played at random. With ``only_cards``, nothing else that a game
    offers during the tricks is chosen.
    """

    def __init__(
        self, takers: Collection[int], strength: dict[Card, int], player: Player, only_cards: bool
    ) -> None:
        self._takers = takers
        self._strength = strength
        self._player = player
        self._rng: Random = player.rng
        self._only_cards = only_cards

    def end_of_hand(self, state: State) -> State:
        """The state in which the hand is over."""
        for _ in range(MOST_ACTIONS):
            if state.turn is None:
                break
            state = self._step(state)
        # A hand that is still going gets the usual error.
        *_, last = self._player.rest_of_hand(state)
        return last

    def _step(self, state: State) -> State:
        phase = state.current_phase
        plays = [action for action in phase.legal if isinstance(action, Play)]
        if not (plays and isinstance(phase, TrickPlay)):
            return take(state, *self._player.move(state))
        if entry := self._interruption(state):
            return take(state, *entry)
        if len(plays) < len(phase.legal) and not self._only_cards:
            action = self._player.choose(phase.legal)
            if not isinstance(action, Play):
                return state.apply(action)
        if not self._takers:
            return state.apply(self._rng.choice(plays))
        if phase.place:
            return self._rest_of_trick(state)
        self._rng.shuffle(plays)
        for lead in plays[:_MOST_LEADS]:
            following = self._rest_of_trick(state.apply(lead))
            tricks = tricks_of(following.current_phase)
            if len(tricks) == len(phase.finished) or tricks[-1].winner in self._takers:
                break
        return following

    def _rest_of_trick(self, state: State) -> State:
        while isinstance(phase := state.current_phase, TrickPlay) and phase.place:
            plays = [action for action in phase.legal if isinstance(action, Play)]
            if not plays:
                return take(state, *self._player.move(state))
            entry = self._interruption(state)
            state = take(state, *entry) if entry else state.apply(self._follow(phase, plays))
        return state

    def _interruption(self, state: State) -> Entry | None:
        return None if self._only_cards else self._player.interruption(state)

    def _follow(self, phase: TrickPlay, plays: list[Play]) -> Play:
        """Takers win as cheaply as is safe. The others shed their best card that loses."""
        if len(plays) == 1:
            return plays[0]
        cards, number = phase.cards, len(phase.finished) + 1

        def helps(play: Play) -> bool:
            best = phase.kernel.winner(number, row_of((*cards, play.card)), phase.led)
            return phase.seats[best] in self._takers

        plays = sorted(plays, key=lambda play: self._strength.get(play.card, 0))
        if phase.owner() not in self._takers:
            return next(filter(helps, reversed(plays)), plays[0])
        is_safe = all(seat in self._takers for seat in phase.seats[phase.place :])
        is_winning = phase.seats[phase.kernel.winner(number, phase.row, phase.led)] in self._takers
        return next(filter(helps, plays if is_safe or is_winning else reversed(plays)), plays[0])
