"""States that fit a view, for any game, from the events that the seat saw.

Going forward through the events gives the cards that each pile may hold. One deal of all the
cards to the piles is drawn from those. Undoing the moves then leads back to the first deal and
the hidden actions, and replaying these through ``apply`` proves that the seat would have seen the
same. All masks here are labelled, so the copies of a double pack fall as in a real shuffle.
Where it matters which copy was seen, the events are read once for each answer.
"""

from __future__ import annotations

import functools
from random import Random
from typing import TYPE_CHECKING, Any, Final, final

from trickengine.cards.card import Card, bit_of
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.masks import (
    ONE_PACK,
    SECOND,
    bits_in,
    both_copies,
    card_at,
    size_of,
    unlabelled,
)
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.knowledge.constrained_deals import ConstrainedDeals, pick
from trickengine.engine.values.actions import END, Action, Deal, Play, cards_named
from trickengine.engine.values.events import (
    Acted,
    Dealt,
    HandScored,
    Looked,
    Moved,
    Ruled,
    ShowedVoid,
    Shown,
    ThrownIn,
)
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.rulings import Award

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View
    from trickengine.engine.match.state import State

_UNDEALT: Final = 0
_TURNED: Final = 1
_PLAYED: Final = 2
_FIRST_HAND: Final = 3
# The first try fits, unless a game tells seats things that moves and duties do not express.
_MOST_TRIES: Final = 20_000
_MOST_REPLAYS: Final = 2_000


def _count_deals(cards: int, sizes: tuple[int, ...], allowed: tuple[int, ...]) -> ConstrainedDeals:
    return ConstrainedDeals(cards, sizes, allowed)


_deals: Final = functools.lru_cache(maxsize=8)(_count_deals)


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
class _Step:
    """An action of a seat or of the table. A hidden one has only its verb."""

    def __init__(self, seat: int | None, verb: str, action: Action | None) -> None:
        self.seat: Final = seat
        self.verb: Final = verb
        self.action: Final = action
        # Which moves took cards from the seat's hand in this step.
        self.partings: Final[list[int]] = []


@final
class Sampler:
    """Draws any number of states for one view."""

    def __init__(self, view: View, _answers: tuple[bool, ...] = ()) -> None:
        self._view: Final = view
        # Each time that either copy of a card may have been seen, whether it was the second.
        self._answers: Final = _answers
        self._questions = 0
        players: int = view.rules.players
        self._players: Final = players
        self._pack: Final = mask_of(view.rules.pack)
        self._sizes: Final = [0] * (_FIRST_HAND + 2 * players)
        self._allowed: Final = [0] * (_FIRST_HAND + 2 * players)
        self._moves: Final[list[_Move]] = []
        self._steps: Final[list[_Step]] = []
        self._dealer: int = view.dealer
        self._scores: tuple[int, ...] = view.scores
        self._hands_scored: int = view.hands_scored
        self._is_dealt = False
        self._is_in_hand = False
        for event in view.seen:
            self._follow(event)
        self.other_readings: Final[list[Sampler]] = []
        for asked in range(len(_answers), self._questions):
            other = Sampler(view, _answers + (False,) * (asked - len(_answers)) + (True,))
            self.other_readings.extend([other, *other.other_readings])

    def _follow(self, event: Any) -> None:
        if isinstance(event, Acted):
            action = event.action
            self._steps.append(_Step(event.seat, event.verb, action))
            if isinstance(action, Play):
                owner = event.seat if event.owner is None else event.owner
                self._seen_move(_FIRST_HAND + owner, _PLAYED, bit_of(action.card))
        elif isinstance(event, ShowedVoid):
            self._allowed[_FIRST_HAND + event.seat] &= ~self._all_copies(mask_of(event.cards))
        elif isinstance(event, Moved):
            self._follow_move(event)
        elif isinstance(event, (Shown, Looked)):
            if event.cards is not None:
                hand = _FIRST_HAND + event.seat
                self._seen_move(hand, hand, mask_of(event.cards))
        elif isinstance(event, Dealt):
            self._follow_deal(event)
        elif isinstance(event, Ruled):
            ruling = event.ruling
            self._steps.append(_Step(None, ruling.verb, ruling))
            if isinstance(ruling, Award) and not self._is_in_hand:
                self._take_back(ruling.points)
        elif isinstance(event, HandScored):
            self._take_back(event.result.points)
            self._hands_scored -= 1
            self._is_in_hand = False
        elif isinstance(event, ThrownIn):
            self._is_in_hand = False

    def _take_back(self, points: tuple[int, ...]) -> None:
        self._scores = tuple([score - points[seat] for seat, score in enumerate(self._scores)])

    def _follow_deal(self, event: Dealt) -> None:
        self._is_dealt = self._is_in_hand = True
        self._dealer = event.dealer
        unseen = self._pack
        for hand in event.hands:
            if hand is not None:
                unseen &= ~mask_of(hand)
        for seat, hand in enumerate(event.hands):
            self._sizes[_FIRST_HAND + seat] = event.hand_size
            self._allowed[_FIRST_HAND + seat] = unseen if hand is None else mask_of(hand)
        self._sizes[_UNDEALT] = size_of(self._pack) - self._players * event.hand_size
        self._allowed[_UNDEALT] = unseen

    def _follow_move(self, event: Moved) -> None:
        source, target = self._pile(event.source), self._pile(event.target)
        if self._steps and event.source == Pile("hand", self._steps[-1].seat):
            self._steps[-1].partings.append(len(self._moves))
        if event.cards is not None:
            self._seen_move(source, target, mask_of(event.cards))
        elif event.among is None:
            self._move(source, target, event.count, self._pack)
        else:
            among = self._all_copies(mask_of(event.among))
            self._move(source, self._own_pile(event), event.count, among)

    def _all_copies(self, cards: int) -> int:
        return cards if self._pack <= ONE_PACK else both_copies(cards)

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

    def _seen_move(self, source: int, target: int, cards: int) -> None:
        copies = cards if self._pack <= ONE_PACK else self._copies(source, cards)
        self._move(source, target, size_of(cards), copies)
        for pile in range(len(self._allowed)):
            if pile != target:
                self._allowed[pile] &= ~copies

    def _copies(self, source: int, cards: int) -> int:
        """Which copies of these cards were seen in a pile."""
        copies = 0
        for first in bits_in(cards & ONE_PACK):
            both = both_copies(first)
            possible = self._allowed[source] & both
            copies |= self._one_copy(first) if possible == both != cards & both else possible
        return copies

    def _one_copy(self, first: int) -> int:
        """The copy to take as seen, so that the other may still lie wherever either could."""
        second = first << SECOND
        places = [allowed & (first | second) for allowed in self._allowed]
        if first not in places:
            return first
        if second not in places:
            return second
        self._questions += 1
        if self._questions > len(self._answers) or not self._answers[self._questions - 1]:
            return first
        # The other reading has the piles in which both could lie.
        for pile, place in enumerate(places):
            if place != first:
                self._allowed[pile] &= ~first
        return second

    def _move(self, source: int, target: int, count: int, cards: int) -> None:
        allowed = self._allowed
        candidates = allowed[source] & cards
        self._moves.append(_Move(source, target, count, candidates, allowed[target]))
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
        start = (rng.getrandbits(128), self._dealer, self._scores, self._hands_scored)
        carried = {} if view.carried is None else {"carried": view.carried}
        first = view.rules.new_game(*start, **carried)
        readings = [each for each in [self, *self.other_readings] if each.is_possible()]
        weights = [each.deals().total() for each in readings] if len(readings) > 1 else []
        tries = (_MOST_TRIES if readings else 0) if self._is_dealt else 1
        replays = 0
        for _ in range(tries):
            reading: Sampler = rng.choices(readings, weights)[0] if weights else readings[0]
            piles = reading.deals().draw(rng) if self._is_dealt else []
            moved = reading.undo_moves(piles, rng)
            if moved is None:
                continue
            state = self._replay(first, piles, moved, rng)
            if state is not None and state.view(view.seat) == view:
                return state
            replays += 1
            if replays == _MOST_REPLAYS:
                break
        raise TrickEngineError("No placing of the unseen cards was found that fits this view.")

    def deals(self) -> ConstrainedDeals:
        """The placings that fit this reading of the events."""
        deals: ConstrainedDeals = _deals(self._pack, tuple(self._sizes), tuple(self._allowed))
        return deals

    def is_possible(self) -> bool:
        """Whether any placing fits."""
        return not self._is_dealt or self.deals().is_possible

    def undo_moves(self, piles: list[int], rng: Random) -> list[int] | None:
        """Take the piles back to the deal. Return the cards of each move, if there is a way."""
        moved = [0] * len(self._moves)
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
        return moved

    def _deal(self, piles: list[int], moved: list[int], rng: Random) -> Deal:
        undealt: list[Card] = []
        rest = piles[_UNDEALT]
        for move, cards in zip(self._moves, moved, strict=True):
            if move.source == _UNDEALT:
                undealt += _in_any_order(cards, rng)
                rest ^= cards
        hands = [from_mask(unlabelled(piles[_FIRST_HAND + seat])) for seat in range(self._players)]
        return Deal(tuple(hands), tuple(undealt + _in_any_order(rest, rng)))

    def _replay(
        self, state: State, piles: list[int], moved: list[int], rng: Random
    ) -> State | None:
        try:
            if self._is_dealt:
                state = state.apply(self._deal(piles, moved, rng))
            for step in self._steps:
                action = step.action or self._hidden_action(state, step, moved, rng)
                seat = step.seat
                state = state.apply(action) if seat is None else state.apply(action, seat=seat)
            return state.apply(END) if self._view.is_over and not state.is_over else state
        except TrickEngineError:
            return None

    def _hidden_action(self, state: State, step: _Step, moved: list[int], rng: Random) -> Action:
        """A legal action with the step's verb, that moves its cards and has the effects seen."""
        parted = 0
        for index in step.partings:
            parted |= moved[index]
        parted = unlabelled(parted)
        legal = state.legal_actions() if step.seat == state.turn else ()
        if len(state.waiting_for) > 1:
            legal = state.view(step.seat).legal_actions()
        alike: list[Action] = [action for action in legal if action.verb == step.verb]
        fitting = [action for action in alike if mask_of(cards_named(action)) == parted]
        if len(fitting) == 1:
            return fitting[0]
        fitting = fitting or alike
        rng.shuffle(fitting)
        for action in fitting:
            after = state.apply(action, seat=step.seat)
            seen = after.view(self._view.seat).seen
            if _parted_with(after, step.seat) == parted and seen == self._view.seen[: len(seen)]:
                return action
        raise TrickEngineError("No hidden action fits.")


def _parted_with(state: State, seat: int | None) -> int:
    """The cards that the last action took from a seat's hand."""
    cards = from_mask(0)
    for event in state.events:
        if isinstance(event, Moved) and event.source == Pile("hand", seat):
            cards += event.cards
    return mask_of(cards)


def _in_any_order(mask: int, rng: Random) -> list[Card]:
    cards = [card_at(bit) for bit in bits_in(mask)]
    rng.shuffle(cards)
    return cards
