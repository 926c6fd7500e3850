"""States that fit a view, for any game, from the events that the seat saw.

Going forward through the events gives the cards that each pile may hold. One placing of all the
cards is drawn from those. Undoing the moves then leads back to a deal and the hidden actions,
and replaying these through ``apply`` proves that the seat would have seen the same.
"""

from __future__ import annotations

import functools
from random import Random
from typing import TYPE_CHECKING, Any, Final, final

from trickengine.cards.card import Card
from trickengine.cards.cardset import FULL_MASK, CardSet, cards_in, size_of
from trickengine.engine.actions import END, Deal, Play, cards_named
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.events import Acted, Dealt, HandScored, Moved, ShowedVoid
from trickengine.engine.placing import Placings, pick
from trickengine.engine.values import Pile

if TYPE_CHECKING:
    from trickengine.engine.state import State
    from trickengine.engine.view import View

_UNDEALT: Final = 0
_TURNED: Final = 1
_PLAYED: Final = 2
_FIRST_HAND: Final = 3
# The first try fits, unless a game tells seats things that moves and duties do not express.
_MOST_TRIES: Final = 20_000
_MOST_REPLAYS: Final = 2_000


def _count_placings(cards: int, sizes: tuple[int, ...], allowed: tuple[int, ...]) -> Placings:
    return Placings(cards, sizes, allowed)


_placings: Final = functools.lru_cache(maxsize=8)(_count_placings)


@final
class _Move:
    """``count`` cards, all within ``candidates``, went from one pile to another."""

    def __init__(
        self, source: int, target: int, count: int, candidates: int, resident: int
    ) -> None:
        self.source: Final = source
        self.target: Final = target
        self.count: Final = count
        self.candidates: Final = candidates
        # The cards that may have been in the target already.
        self.resident: Final = resident


@final
class Sampler:
    """Draws any number of states for one view."""

    def __init__(self, view: View) -> None:
        self._view: Final = view
        players: int = view.rules.players
        self._players: Final = players
        self._pack: Final[int] = view.rules.pack._mask
        self._sizes: Final = [0] * (_FIRST_HAND + 2 * players)
        self._allowed: Final = [0] * (_FIRST_HAND + 2 * players)
        self._moves: Final[list[_Move]] = []
        # Each action that was seen; for a hidden one, its verb and the move that spells it out.
        self._script: Final[list[tuple[Any, int]]] = []
        self._dealer: int = view.dealer
        self._scores: tuple[int, ...] = view.scores
        self._hands_scored: int = view.hands_scored
        self._is_dealt = False
        for event in view.seen:
            self._follow(event)

    def _follow(self, event: Any) -> None:
        if isinstance(event, Acted):
            action = event.action
            hidden = action is None
            self._script.append((event.verb, len(self._moves)) if hidden else (action, -1))
            if isinstance(action, Play):
                self._move(_FIRST_HAND + event.seat, _PLAYED, 1, action.card._bit, True)
        elif isinstance(event, ShowedVoid):
            self._allowed[_FIRST_HAND + event.seat] &= ~event.cards._mask
        elif isinstance(event, Moved):
            cards, among = event.cards, event.among
            source, target = self._pile(event.source), self._pile(event.target)
            if cards is not None:
                self._move(source, target, event.count, cards._mask, True)
            elif among is None:
                self._move(source, target, event.count, FULL_MASK, False)
            else:
                self._move(source, self._own_pile(event), event.count, among._mask, False)
        elif isinstance(event, Dealt):
            self._deal(event)
        elif isinstance(event, HandScored):
            points = event.result.points
            self._scores = tuple([score - points[s] for s, score in enumerate(self._scores)])
            self._hands_scored -= 1

    def _deal(self, event: Dealt) -> None:
        self._is_dealt = True
        self._dealer = event.dealer
        unseen = self._pack
        for hand in event.hands:
            if hand is not None:
                unseen &= ~hand._mask
        for seat, hand in enumerate(event.hands):
            self._sizes[_FIRST_HAND + seat] = event.hand_size
            self._allowed[_FIRST_HAND + seat] = unseen if hand is None else hand._mask
        self._sizes[_UNDEALT] = size_of(self._pack) - self._players * event.hand_size
        self._allowed[_UNDEALT] = unseen

    def _pile(self, pile: Pile) -> int:
        if pile.seat is None:
            return _UNDEALT if pile.kind == "undealt" else _TURNED
        return _FIRST_HAND + pile.seat + (self._players if pile.kind == "aside" else 0)

    def _own_pile(self, event: Moved) -> int:
        """Keep cards of a known kind apart from other discards, if they stay where they are."""
        for other in self._view.seen:
            if isinstance(other, Moved) and other.source == event.target:
                return self._pile(event.target)
        self._sizes.append(0)
        self._allowed.append(0)
        return len(self._sizes) - 1

    def _move(self, source: int, target: int, count: int, cards: int, is_seen: bool) -> None:
        allowed = self._allowed
        candidates = allowed[source] & cards
        self._moves.append(_Move(source, target, count, candidates, allowed[target]))
        if is_seen:
            for pile in range(len(allowed)):
                allowed[pile] &= ~cards
        allowed[target] |= candidates
        self._sizes[target] += count
        self._sizes[source] -= count
        if not self._sizes[source]:
            allowed[source] = 0

    def draw(self, rng: object) -> State:
        """One state, of which the view's seat has this very view."""
        if not isinstance(rng, Random):
            raise TrickEngineError(f"Sampling takes a random.Random, not {quote(rng)}.")
        view = self._view
        first = view.rules.new_game(
            rng.getrandbits(128), self._dealer, self._scores, self._hands_scored
        )
        placings: Placings = _placings(self._pack, tuple(self._sizes), tuple(self._allowed))
        tries = (_MOST_TRIES if placings.is_possible else 0) if self._is_dealt else 1
        replays = 0
        for _ in range(tries):
            actions = self._unwind(placings.draw(rng), rng) if self._is_dealt else []
            if actions is None:
                continue
            state = self._replay(first, actions, rng)
            if state is not None and state.view(view.seat) == view:
                return state
            replays += 1
            if replays == _MOST_REPLAYS:
                break
        raise TrickEngineError("No placing of the unseen cards was found that fits this view.")

    def _unwind(self, piles: list[int], rng: Random) -> list[Any] | None:
        """The deal and the actions that end in this placing, if there are any."""
        moved = [0] * len(self._moves)
        drawn: list[Card] = []
        for index in range(len(self._moves) - 1, -1, -1):
            move = self._moves[index]
            forced = piles[move.target] & ~move.resident
            free = piles[move.target] & move.candidates & ~forced
            lacking = move.count - size_of(forced)
            if forced & ~move.candidates or not 0 <= lacking <= size_of(free):
                return None
            cards = forced | pick(free, lacking, rng) if lacking else forced
            piles[move.target] ^= cards
            piles[move.source] |= cards
            moved[index] = cards
            if move.source == _UNDEALT:
                drawn = _in_any_order(cards, rng) + drawn
        bottom = piles[_UNDEALT]
        for card in drawn:
            bottom ^= card._bit
        hands = [CardSet(None, piles[_FIRST_HAND + seat]) for seat in range(self._players)]
        actions: list[Any] = [Deal(tuple(hands), tuple(drawn + _in_any_order(bottom, rng)))]
        for action, index in self._script:
            actions.append(action if index < 0 else (action, moved[index]))
        return actions

    def _replay(self, state: State, actions: list[Any], rng: Random) -> State | None:
        try:
            for action in actions:
                if isinstance(action, tuple):
                    action = self._hidden_action(state, action[0], action[1], rng)
                state = state.apply(action)
            return state.apply(END) if self._view.is_over and not state.is_over else state
        except TrickEngineError:
            return None

    def _hidden_action(self, state: State, verb: str, cards: int, rng: Random) -> Any:
        """A legal action with this verb and these cards, and with the effects that were seen."""
        fitting: list[Any] = [
            action
            for action in state.legal_actions()
            if action.verb == verb and cards_named(action)._mask == cards
        ]
        if len(fitting) == 1:
            return fitting[0]
        rng.shuffle(fitting)
        for action in fitting:
            seen = state.apply(action).view(self._view.seat).seen
            if seen == self._view.seen[: len(seen)]:
                return action
        raise TrickEngineError("No hidden action fits.")


def _in_any_order(mask: int, rng: Random) -> list[Card]:
    cards = cards_in(mask)
    rng.shuffle(cards)
    return cards
