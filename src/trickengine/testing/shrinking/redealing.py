"""Playing some parts of a hand again, with the cards dealt to wherever those now need them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain

from trickengine.cards import CardSet
from trickengine.engine import Action, Deal, Play, State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.values.actions import PASS, cards_named
from trickengine.engine.values.rulings import Ruling
from trickengine.fitting import Cue, Fitter
from trickengine.fitting.demands import in_order
from trickengine.testing.examples.deal_for_script import could_take
from trickengine.testing.generators.deal_layout import DealRequest
from trickengine.testing.generators.random_play import MOST_ACTIONS, Player
from trickengine.testing.generators.replays import actions_for, card_owner
from trickengine.testing.shrinking.hand_parts import HandParts, Move, is_in_play, tricks_done
from trickengine.testing.shrinking.quick_openings import first_sparing

# From these attempts on, more and more is chosen afresh: the cards given or discarded; all tricks
# but the last; and each card of that one that has been refused, as a heart may be early in a hand.
_FREE_OPENING, _FREE_TRICKS, _FREE_CARDS, _ATTEMPTS = 1, 2, 4, 7


def redealt(
    before: State, hand: HandParts, allowed: list[int] | None, *, to_the_tricks: bool
) -> State | None:
    """The state after these parts, or ``None`` if no deal was found for them.

    Gaps in the opening are filled, and so is its end if it must go ``to_the_tricks``.
    """
    shift = before.dealer - hand.dealt.before.dealer
    free: set[Move] = set()
    for attempt in range(_ATTEMPTS):
        if attempt == _FREE_TRICKS:
            free.update(*hand.tricks[:-1])
        replay = _Replay(before, hand, allowed, attempt, shift, free)
        try:
            state = replay.run(to_the_tricks)
        except IllegalActionError:
            if attempt + 1 >= _FREE_CARDS and replay.latest is not None:
                free.add(replay.latest)
            continue
        # A failure may rest on what the seats of the last trick still held.
        if replay.drift and not free:
            replay = _Replay(before, hand, allowed, attempt, shift + replay.drift, free)
            with suppress(IllegalActionError):
                return replay.run(to_the_tricks)
        return state
    return None


def rotated(deal: Deal, seats: int) -> Deal:
    """The same deal, with each hand this many seats further on."""
    cut = -seats % len(deal.hands)
    return Deal(deal.hands[cut:] + deal.hands[:cut], deal.undealt)


class _Replay:
    """One attempt, with the hands moved on by ``shift`` seats, and new cards for ``free`` moves.

    ``drift`` is how many seats further the lead of the last trick turned out to lie, and ``latest``
    the last move of the tricks that was tried.
    """

    def __init__(
        self,
        before: State,
        parts: HandParts,
        allowed: list[int] | None,
        attempt: int,
        shift: int,
        free: Collection[Move],
    ) -> None:
        self._parts = parts
        self._attempt = attempt
        self._player = Player(attempt)
        self._shift = shift
        self.drift = 0
        self.latest: Move | None = None
        layout = DealRequest(before.rules, before.hands_scored)
        layout.allowed = list(allowed or layout.allowed)
        layout.shuffle(in_order(rotated(parts.deal, shift)), self._player.rng)
        self._hand = Fitter(before, layout.allowed, layout.cards, self._player.rng)
        self._state = self._hand.state
        moves = [move for move in chain(*parts.tricks) if move not in free]
        fixed = [move for move in chain(parts.opening, *parts.tricks) if move.is_fixed]
        self._exact = {*fixed, *moves}
        self._needed = CardSet({card for move in self._exact for card in cards_named(move.action)})

    def run(self, to_the_tricks: bool) -> State:
        """Raises ``IllegalActionError`` where it cannot go on."""
        for move in self._parts.opening:
            self._open_with(move)
        for _ in range(MOST_ACTIONS if to_the_tricks else 0):
            if self._state.turn is None or is_in_play(self._state):
                break
            self._fill_gap()
        for trick in self._parts.tricks:
            self._play(trick)
        return self._state

    def _apply(self, action: Action, seat: int | None) -> None:
        if isinstance(action, Ruling) or self._state.turn is None:
            self._state = self._state.apply(action)
        else:
            self._state = self._hand.take(Cue(action, seat))

    def _open_with(self, move: Move) -> None:
        action = move.action
        for _ in range(MOST_ACTIONS):
            state = self._state
            if move.seat is None or any(a.verb == action.verb for a in state.legal_actions()):
                break
            if action == PASS:
                return
            self._fill_gap()
        seat = self._seat(move)
        if self._attempt >= _FREE_OPENING and not move.is_fixed and _is_from_hand(move):
            legal = actions_for(state, state.turn if seat is None else seat)
            alike = [each for each in legal if each.verb == action.verb]
            alike.sort(key=lambda each: each != action)
            action = first_sparing(alike or [action], self._needed)
        self._apply(action, seat)

    def _seat(self, move: Move) -> int | None:
        state = self._state
        if move.seat is None or len(state.waiting_for) < 2:
            return None
        seat = (move.seat + self._shift) % state.rules.players
        return seat if seat in state.waiting_for else state.turn

    def _fill_gap(self) -> None:
        state = self._state
        if state.turn is None or is_in_play(state):
            raise _too_late()
        legal = actions_for(state, state.turn)
        self._apply(PASS if PASS in legal else first_sparing(legal, self._needed), state.turn)

    def _play(self, trick: Sequence[Move]) -> None:
        start = self._state
        if start.turn is not None and trick[0].seat is not None:
            self.drift = (start.turn - trick[0].seat - self._shift) % start.rules.players
        for move in trick:
            # With more seats sitting out, a trick is over sooner.
            if tricks_done(self._state) > tricks_done(start):
                return
            self.latest = move
            if move in self._exact:
                self._apply(move.action, None)
            elif isinstance(move.action, Play):
                self._apply(self._dull_card(), None)

    def _dull_card(self) -> Action:
        """A middling card that follows suit, so that the failure does not turn up here by luck."""
        state = self._state
        if state.turn is None or state.trick is None:
            raise _too_late()
        legal, led = actions_for(state, state.turn), state.trick.cards[:1]

        def spare(actions: Sequence[Action]) -> list[Play]:
            plays = [a for a in actions if isinstance(a, Play) and a.card not in self._needed]
            return [p for p in plays if not led or state.suit_of(p.card) == state.suit_of(led[0])]

        plays = spare(legal) or spare(could_take(self._hand, "play *", state.turn, self._needed))
        if not plays:
            return first_sparing(legal, self._needed)
        plays.sort(key=lambda play: play.card.rank or 0)
        ends = len(plays) // 3
        return self._player.rng.choice(plays[ends : len(plays) - ends])


def _is_from_hand(move: Move) -> bool:
    if move.seat is None:
        return False
    return not move.before.hand(card_owner(move.before, move.seat)).isdisjoint(
        cards_named(move.action)
    )


def _too_late() -> IllegalActionError:
    return IllegalActionError("wrong_phase", "The hand has gone past this action.")
