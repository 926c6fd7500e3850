"""What the events that a seat saw say about where the cards lie.

Going forward through the events gives the cards that each pile may hold. Undoing the moves leads
from any placing of them back to a deal. All masks here are labelled, so the copies of a
card fall as in a real shuffle. Where it matters which copy was seen, the events are read once for
each answer.
"""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any, Final, final

from trickengine._native import let_python_run
from trickengine.cards.card import Card, Pack
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import (
    all_copies,
    bits_in,
    card_at,
    distinct,
    has_copies,
    removed,
    size_of,
    unlabelled,
)
from trickengine.engine.hand.deals import new_deal
from trickengine.engine.values.actions import Action, Deal, Play
from trickengine.engine.values.events import (
    Acted,
    Dealt,
    HandScored,
    Looked,
    Moved,
    Ruled,
    ShowedVoid,
    Shown,
    Stated,
    ThrownIn,
)
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.rulings import Award
from trickengine.fitting.sampling.conditions import Condition
from trickengine.fitting.sampling.constrained_deals import ConstrainedDeals, below, pick

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View

_UNDEALT: Final = 0
_TURNED: Final = 1
_PLAYED: Final = 2
_FIRST_HAND: Final = 3
_MOST_HISTORIES: Final = 200


@final
class _SeenMove:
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
class SeenAction:
    """An action of a seat or of the table. A hidden one has only its verb."""

    def __init__(self, seat: int | None, verb: str, action: Action | None) -> None:
        self.seat: Final = seat
        self.verb: Final = verb
        self.action: Final = action
        # Which moves took cards from the seat's hand in this step.
        self.partings: Final[list[int]] = []


@final
class Reading:
    """Where the events of a view say that the cards may lie, and the steps that led there."""

    def __init__(self, view: View, answers: tuple[bool, ...] = ()) -> None:
        self._view: Final = view
        # Each time that it is open which copy of a card was seen, whether it was a later one.
        self._answers: Final = answers
        self._questions = 0
        players: int = view.rules.players
        self._players: Final = players
        self._cards: Final[CardSet] = view.rules.pack
        self._pack: Final = mask_of(self._cards)
        self._has_copies: Final = has_copies(self._pack)
        self._sizes: Final = [0] * (_FIRST_HAND + 2 * players)
        self._allowed: Final = [0] * (_FIRST_HAND + 2 * players)
        self._kept_apart: Final[list[Pile]] = []
        self._rare_piles: Final[dict[Pile, int]] = {}
        self.moves: Final[list[_SeenMove]] = []
        self.conditions: Final[list[Condition]] = []
        self.steps: Final[list[SeenAction]] = []
        self.dealer: int = view.dealer
        self.scores: tuple[int, ...] = view.scores
        self.hands_scored: int = view.hands_scored
        self.is_dealt = False
        self._is_in_hand = False
        for event in view.seen:
            self._follow(event)
        self.deals: Final = ConstrainedDeals(self._pack, tuple(self._sizes), tuple(self._allowed))
        self.other_readings: Final[list[Reading]] = []
        for asked in range(len(answers), self._questions):
            let_python_run()
            other = Reading(view, answers + (False,) * (asked - len(answers)) + (True,))
            self.other_readings.extend([other, *other.other_readings])

    def _follow(self, event: Any) -> None:
        if isinstance(event, Acted):
            action = event.action
            self.steps.append(SeenAction(event.seat, event.verb, action))
            if isinstance(action, Play):
                owner = event.seat if event.owner is None else event.owner
                self._seen_move(_FIRST_HAND + owner, _PLAYED, action.card.bit)
        elif isinstance(event, ShowedVoid):
            self._allowed[_FIRST_HAND + event.seat] &= ~all_copies(mask_of(event.cards), self._pack)
        elif isinstance(event, Moved):
            self._follow_move(event)
        elif isinstance(event, (Shown, Looked)):
            if event.cards is not None:
                hand = _FIRST_HAND + event.seat
                self._seen_move(hand, hand, mask_of(event.cards))
        elif isinstance(event, Stated):
            self._follow_statement(event)
        elif isinstance(event, Dealt):
            self._follow_deal(event)
        elif isinstance(event, Ruled):
            ruling = event.ruling
            self.steps.append(SeenAction(None, ruling.verb, ruling))
            if isinstance(ruling, Award) and not self._is_in_hand:
                self._take_back(ruling.points)
        elif isinstance(event, HandScored):
            self._take_back(event.result.points)
            self.hands_scored -= 1
            self._is_in_hand = False
        elif isinstance(event, ThrownIn):
            self._is_in_hand = False

    def _take_back(self, points: tuple[int, ...]) -> None:
        self.scores = tuple([score - points[seat] for seat, score in enumerate(self.scores)])

    def _follow_deal(self, event: Dealt) -> None:
        self.is_dealt = self._is_in_hand = True
        self.dealer = event.dealer
        unseen = self._pack
        for hand in event.hands:
            if hand is not None:
                unseen &= ~mask_of(hand)
        sizes = event.sizes()
        for seat, hand in enumerate(event.hands):
            self._sizes[_FIRST_HAND + seat] = sizes[seat]
            self._allowed[_FIRST_HAND + seat] = unseen if hand is None else mask_of(hand)
        self._sizes[_UNDEALT] = size_of(self._pack) - sum(sizes)
        self._allowed[_UNDEALT] = unseen

    def _follow_statement(self, event: Stated) -> None:
        hand = _FIRST_HAND + event.seat
        condition = Condition(event.statement, hand, len(self.moves), self._pack)
        self._allowed[hand] &= ~condition.ruled_out()
        self.conditions.append(condition)

    def _follow_move(self, event: Moved) -> None:
        source, target = self._pile(event.source), self._pile(event.target)
        if self.steps and is_parting(event, self.steps[-1].seat):
            self.steps[-1].partings.append(len(self.moves))
        if event.cards is not None:
            cards = mask_of(event.cards)
            # Winnings that were seen, or claimed, are not followed from seat to seat.
            if event.source.kind == "won":
                cards = removed(cards, unlabelled(self._allowed[_PLAYED]))
                cards &= unlabelled(self._allowed[source])
            self._seen_move(source, _PLAYED if event.target.kind == "won" else target, cards)
        elif event.among is None:
            self._move(source, target, event.count, self._pack)
        else:
            among = all_copies(mask_of(event.among), self._pack)
            self._move(source, self._own_pile(event), event.count, among)

    def _pile(self, pile: Pile) -> int:
        if pile.seat is None:
            return _UNDEALT if pile.kind == "undealt" else _TURNED
        if pile.kind in ("hand", "aside"):
            return _FIRST_HAND + pile.seat + (self._players if pile.kind == "aside" else 0)
        if pile not in self._rare_piles:
            self._rare_piles[pile] = self._new_pile(Pile("aside", pile.seat))
        return self._rare_piles[pile]

    def _own_pile(self, event: Moved) -> int:
        """Keep cards of a known kind apart from other discards, if they stay where they are."""
        for other in self._view.seen:
            leaves = isinstance(other, Moved) and other.source == event.target
            if leaves or event.target.kind == "hand":
                return self._pile(event.target)
        return self._new_pile(Pile("aside", event.target.seat))

    def _new_pile(self, place: Pile) -> int:
        self._kept_apart.append(place)
        self._sizes.append(0)
        self._allowed.append(0)
        return len(self._sizes) - 1

    def _seen_move(self, source: int, target: int, cards: int) -> None:
        copies = self._copies(source, cards) if self._has_copies else cards
        self._move(source, target, size_of(cards), copies)
        for pile in range(len(self._allowed)):
            if pile != target:
                self._allowed[pile] = self._allowed[pile] & ~copies

    def _copies(self, source: int, cards: int) -> int:
        """Which copies of these cards were seen in a pile."""
        copies = 0
        for card in bits_in(distinct(cards)):
            count = size_of(all_copies(card, cards))
            if size_of(all_copies(card, self._allowed[source])) <= count:
                copies |= all_copies(card, self._allowed[source])
                continue
            for _ in range(count):
                if possible := all_copies(card, self._allowed[source] & ~copies):
                    copies |= self._one_copy(possible)
        return copies

    def _one_copy(self, possible: int) -> int:
        """The copy to take as seen, so that the others may still lie wherever any could."""
        by_piles: dict[int, int] = {}
        for copy in bits_in(possible):
            piles = sum([1 << pile for pile, cards in enumerate(self._allowed) if cards & copy])
            by_piles[piles] = by_piles.get(piles, 0) | copy
        narrowest = [p for p in by_piles if all(other == p or other & ~p for other in by_piles)]
        passed_over = 0
        while len(narrowest) > 1 and self._is_a_later_copy():
            passed_over |= by_piles[narrowest.pop(0)]
        # An earlier reading has the piles in which both could lie.
        for pile in range(len(self._allowed)):
            if narrowest[0] >> pile & 1:
                self._allowed[pile] = self._allowed[pile] & ~passed_over
        return bits_in(by_piles[narrowest[0]])[0]

    def _is_a_later_copy(self) -> bool:
        self._questions += 1
        return self._questions <= len(self._answers) and self._answers[self._questions - 1]

    def _move(self, source: int, target: int, count: int, cards: int) -> None:
        allowed = self._allowed
        candidates = allowed[source] & cards
        self.moves.append(_SeenMove(source, target, count, candidates, allowed[target]))
        for condition in self.conditions:
            is_known = size_of(candidates) == count
            may_stay = allowed[target] & ~candidates if is_known else allowed[target]
            condition.follow(source, target, candidates, may_stay)
        allowed[target] = allowed[target] | candidates
        self._sizes[target] = self._sizes[target] + count
        self._sizes[source] = self._sizes[source] - count
        if not self._sizes[source]:
            allowed[source] = 0

    def piles(self) -> list[Pile]:
        """Where each pile of ``deals`` lies. Played cards count as turned up, others as aside."""
        seats = range(self._players)
        hands, aside = [Pile("hand", s) for s in seats], [Pile("aside", s) for s in seats]
        return [Pile("undealt"), Pile("turned"), Pile("turned"), *hands, *aside, *self._kept_apart]

    def stated_deals(self) -> ConstrainedDeals:
        """Those of the ``deals`` in which the statements may be true. Counting them takes long."""
        sizes, allowed = tuple(self._sizes), tuple(self._allowed)
        return ConstrainedDeals(self._pack, sizes, allowed, self.conditions)

    def undo_moves(self, piles: list[int], rng: Random) -> list[int] | None:
        """Take the piles back to the deal. Return the cards of each move, if there is a way."""
        if not self.conditions:
            return self._undo_moves(piles, rng)
        # Where an unseen exchange followed a statement, only some histories make that true. Taking
        # the first that does keeps this placing as likely as one that has more of them.
        is_open = any(each.is_in_doubt(piles) for each in self.conditions)
        for _ in range(_MOST_HISTORIES if is_open else 1):
            dealt = list(piles)
            moved = self._undo_moves(dealt, rng)
            if moved is not None and self._were_true(dealt, moved):
                piles[:] = dealt
                return moved
        return None

    def _were_true(self, dealt: list[int], moved: list[int]) -> bool:
        for condition in self.conditions:
            hand = dealt[condition.pile]
            for index in range(condition.moves):
                move = self.moves[index]
                if (move.source == condition.pile) != (move.target == condition.pile):
                    hand ^= moved[index]
            if not condition.is_true_of(hand):
                return False
        return True

    def _undo_moves(self, piles: list[int], rng: Random) -> list[int] | None:
        moved = [0] * len(self.moves)
        for index in range(len(self.moves) - 1, -1, -1):
            move = self.moves[index]
            target = piles[move.target]
            forced = target & ~move.resident
            free = target & move.candidates & ~forced
            lacking = move.count - size_of(forced)
            if forced & ~move.candidates or not 0 <= lacking <= size_of(free):
                return None
            cards = forced | pick(free, lacking, rng) if lacking else forced
            piles[move.target] = target ^ cards
            piles[move.source] = piles[move.source] | cards
            moved[index] = cards
        return moved

    def deal(self, piles: list[int], moved: list[int], rng: Random) -> Deal:
        """The deal of piles that were taken back, with the cards that were drawn on top."""
        pack = self._cards.origin
        undealt: list[Card] = []
        rest = piles[_UNDEALT]
        for index, move in enumerate(self.moves):
            if move.source == _UNDEALT:
                undealt += _in_any_order(moved[index], pack, rng)
                rest ^= moved[index]
        hands = [
            from_mask(unlabelled(piles[_FIRST_HAND + seat]), pack) for seat in range(self._players)
        ]
        return new_deal(tuple(hands), tuple(undealt + _in_any_order(rest, pack, rng)))


def is_parting(move: Moved, seat: int | None) -> bool:
    """Whether a seat chose the cards of a move: from its hand, or to play them face down."""
    return move.target.kind == "trick" or (move.source.kind == "hand" and move.source.seat == seat)


def _in_any_order(mask: int, pack: Pack, rng: Random) -> list[Card]:
    cards = [card_at(bit, pack) for bit in bits_in(mask)]
    for last in range(len(cards) - 1, 0, -1):
        other = below(last + 1, rng.getrandbits)
        cards[last], cards[other] = cards[other], cards[last]
    return cards
