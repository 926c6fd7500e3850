"""Alpha-beta on a ``BitLayout``, for card points, misère, double packs and rules of leading."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.cards.card import Card
from trickengine.primitives.duties import meet
from trickengine.primitives.trick_play import TrickPlay
from trickengine.solver.budget import BETWEEN_CHECKS, MOST_REMEMBERED, QUICK_POSITIONS, check_budget
from trickengine.solver.layout import SEAT_BITS, BitLayout, Seat, as_word

if TYPE_CHECKING:
    from mypy_extensions import i64

MOST_WORTH: Final = 1_000_000
_ENDLESS: Final = 1_000_000_000_000


@final
class _Card:
    """A card of the layout: its ``suit``, its ``copies`` with itself, and the cards ``above``."""

    __slots__ = ("above", "bit", "copies", "rank", "suit", "worth")

    def __init__(self, bit: i64, suit: i64, copies: i64, trumps: i64, worth: i64) -> None:
        lower: int = suit & bit - 1
        self.bit: Final[i64] = bit
        self.suit: Final[i64] = suit
        self.copies: Final[i64] = copies
        self.above: Final[i64] = (suit | trumps) & -bit & ~copies
        self.worth: Final[i64] = worth
        self.rank: Final[i64] = lower.bit_count()


@final
class _Bounds:
    """What our side still takes from a lead, and the ``lead`` that last worked there.

    ``allowed`` has the leads that the game allows, once it has been asked.
    """

    __slots__ = ("allowed", "at_least", "at_most", "lead")

    def __init__(self, at_most: i64) -> None:
        self.at_least: i64 = 0
        self.at_most: i64 = at_most
        self.lead: i64 = 0
        self.allowed: i64 = 0


@final
class PointCounter:
    """What ``side`` adds to its tally from a position that has a layout.

    A trick is worth the ``worths`` of its cards, by their index, from 0 to ``MOST_WORTH``. With
    ``None`` it is worth one. With ``is_to_lose``, the side keeps its tally down and the other side
    pushes it up. ``budget`` is how many positions it may still look at, and ``at_stake`` what
    all the tricks left are worth.
    """

    def __init__(
        self,
        phase: TrickPlay,
        side: tuple[int, ...],
        budget: int,
        worths: list[int] | None = None,
        *,
        is_to_lose: bool = False,
    ) -> None:
        layout = BitLayout(phase, side)
        fatal = phase.kernel.rules.stop_if_won_by(phase.table)
        self.budget: i64 = as_word(budget)
        self._layout: Final = layout
        self._is_to_lose: Final = is_to_lose
        self._trumps: Final[i64] = layout.trumps
        self._banned: Final[i64] = layout.banned
        # Otherwise any card may matter to a later lead, so no card can stand for another.
        self._goes_by_suit: Final = layout.leads_go_by_suit
        self._a_trick: Final[i64] = 1 if worths is None else 0
        self._fatal: Final[i64] = sum([1 << i for i, s in enumerate(phase.seats) if s in fatal])
        self._cards: Final = _cards_of(layout, worths)
        total: i64 = self._a_trick * layout.tricks
        for card in self._cards.values():
            total += card.worth
        self.at_stake: Final[int] = total
        self._by_length: Final = [self._cards.get(1 << i >> 1) for i in range(len(layout.faces))]
        self._bounds: Final[dict[int, _Bounds]] = {}
        self._standing_in: Final[dict[int, int]] = {}
        self._first_like: Final[dict[tuple[int, ...], int]] = {}

    def most(self, card: Card | None, guess: int) -> int:
        """What the side takes from here with perfect play, the trick under way included.

        With ``card``, the seat to move plays that one. A good ``guess`` saves time.
        """
        low: int = 0
        high: int = self.at_stake
        while low < high:
            goal = min(max(guess, low + 1), high)
            guess = self._bound(card, goal)
            low, high = (guess, high) if guess >= goal else (low, guess)
        return low

    def can_take(self, card: Card | None, need: int) -> bool:
        """Whether ``most`` would be at least ``need``."""
        return self._bound(card, need) >= need

    def _bound(self, card: Card | None, goal: int) -> int:
        """A lower bound on ``most`` if that reaches ``goal``, and else an upper bound."""
        layout = self._layout
        played = layout.played
        if card is not None:
            played = [*played, layout.bit(len(played), card)]
        leader = winner = layout.seats[0]
        live, pot = layout.cards, self._a_trick
        if not played:
            return self._from_lead(leader, live, self.at_stake, goal)
        led = best = self._cards[played[0]]
        for place, bit in enumerate(played):
            live ^= bit
            pot += self._cards[bit].worth
            if best.above & bit:
                best, winner = self._cards[bit], layout.seats[place]
        seat = layout.seats[len(played) - 1].left
        return self._go_on(seat, leader, winner, live, led.suit, best, pot, self.at_stake, goal)

    def _from_lead(self, seat: Seat, live: i64, rest: i64, goal: i64) -> i64:
        if goal <= 0 or goal > rest:
            return 0 if goal <= 0 else rest
        key = (self._key(live) if self._goes_by_suit else live) << SEAT_BITS | seat.place
        known = self._bounds.get(key)
        if known is None:
            if len(self._bounds) >= MOST_REMEMBERED:
                self._forget()
            known = self._bounds[key] = _Bounds(rest)
            self._bound_by_trumps(known, live)
        if known.at_least >= goal:
            return known.at_least
        if known.at_most < goal:
            return known.at_most
        value = self._lead(seat, known, live, rest, goal)
        if value >= goal:
            known.at_least = value
        else:
            known.at_most = value
        return value

    def _bound_by_trumps(self, known: _Bounds, live: i64) -> None:
        """Trumps above all of the other side's win their tricks, each hand's on different ones."""
        if self._fatal:
            return
        ours: i64 = 0
        for seat in self._layout.seats:
            ours |= seat.hand if seat.is_ours else 0
        trumps = live & self._trumps
        for_us = trumps & ours > trumps & ~ours
        against = trumps & (~ours if for_us else ours)
        if against:
            trumps &= self._card(against).above
        sure: i64 = 0
        most: i64 = 0
        for seat in self._layout.seats:
            cards = trumps & seat.hand
            tricks: i64 = 0
            while cards:
                card = self._card(cards)
                cards ^= card.bit
                sure += card.worth
                tricks += self._a_trick
            most = max(most, tricks)
        if for_us:
            known.at_least = sure + most
        else:
            known.at_most -= sure + most

    def _lead(self, seat: Seat, known: _Bounds, live: i64, rest: i64, goal: i64) -> i64:
        hand = seat.hand & live
        if not self._goes_by_suit:
            hand = known.allowed = known.allowed or self._ask_for_leads(hand, live)
        elif self._banned and not self._banned & ~live:
            hand = meet(hand, ~self._banned, 0)
        moves = self._distinct(hand, live)
        wants_more = seat.is_ours != self._is_to_lose
        found: i64 = -_ENDLESS if wants_more else _ENDLESS
        while moves:
            card = self._card(known.lead & moves or self._best_lead(seat, live, moves))
            moves ^= card.bit
            pot = self._a_trick + card.worth
            after = live ^ card.bit
            value = self._go_on(seat.left, seat, seat, after, card.suit, card, pot, rest, goal)
            if (value >= goal) == wants_more:
                known.lead = card.bit
                return value
            found = max(found, value) if wants_more else min(found, value)
        return found

    def _ask_for_leads(self, hand: i64, live: i64) -> i64:
        """Calling a hook takes about as long as a position that goes through the phases."""
        self.budget -= QUICK_POSITIONS
        check_budget(self.budget)
        return self._layout.leads(hand, live)

    def _go_on(
        self,
        seat: Seat,
        leader: Seat,
        winner: Seat,
        live: i64,
        led: i64,
        best: _Card,
        pot: i64,
        rest: i64,
        goal: i64,
    ) -> i64:
        """The bound once cards worth ``pot`` are in the trick. ``rest`` includes those."""
        self.budget -= 1
        if self.budget & BETWEEN_CHECKS == BETWEEN_CHECKS:
            check_budget(self.budget)
        if seat is leader:
            gain = pot if winner.is_ours else 0
            if self._fatal >> winner.place & 1:
                return gain
            return gain + self._from_lead(winner, live, rest - pot, goal - gain)
        moves = self._distinct(meet(seat.hand & live, led, 0), live | best.bit)
        wants_more = seat.is_ours != self._is_to_lose
        found: i64 = -_ENDLESS if wants_more else _ENDLESS
        while moves:
            bit = moves
            if moves & moves - 1:
                bit = self._best_reply(seat, leader, winner, live, led, best, moves)
            card = self._card(bit)
            moves ^= bit
            taker, top = winner, best
            if bit & best.above:
                taker, top = seat, card
            value = self._go_on(
                seat.left, leader, taker, live ^ bit, led, top, pot + card.worth, rest, goal
            )
            if (value >= goal) == wants_more:
                return value
            found = max(found, value) if wants_more else min(found, value)
        return found

    def _card(self, cards: int) -> _Card:
        """The highest of some cards."""
        card = self._by_length[cards.bit_length()]
        assert card is not None
        return card

    def _distinct(self, hand: i64, live: i64) -> i64:
        """One of each run of cards that are worth the same, and that no other card tells apart."""
        moves, rest, others = hand, hand, live & ~hand
        upper = self._card(rest)
        rest ^= upper.bit
        while rest:
            card = self._card(rest)
            rest ^= card.bit
            between = upper.copies | card.copies | upper.bit - card.bit
            is_alike = self._goes_by_suit and card.worth == upper.worth and card.suit == upper.suit
            if card.bit & upper.copies or (is_alike and not between & others):
                moves ^= upper.bit
            upper = card
        return moves

    def _best_lead(self, seat: Seat, live: i64, moves: i64) -> i64:
        """A lead that sends the trick the right way, and leaves the others few replies."""
        choice: i64 = 0
        most: i64 = -_ENDLESS
        while moves:
            card = self._card(moves)
            moves ^= card.bit
            score = self._promise(seat, seat, seat, live, card.suit, card, card)
            other = seat.left
            while other is not seat:
                replies: int = meet(other.hand & live, card.suit, 0)
                if other.is_ours != seat.is_ours:
                    score -= 8 * replies.bit_count()
                other = other.left
            if score > most:
                choice, most = card.bit, score
        return choice

    def _best_reply(
        self, seat: Seat, leader: Seat, winner: Seat, live: i64, led: i64, best: _Card, moves: i64
    ) -> i64:
        choice: i64 = 0
        most: i64 = -_ENDLESS
        while moves:
            card = self._card(moves)
            moves ^= card.bit
            if card.bit & best.above:
                score = self._promise(seat, leader, seat, live, led, card, card)
            else:
                score = self._promise(seat, leader, winner, live, led, best, card)
            if score > most:
                choice, most = card.bit, score
        return choice

    def _promise(
        self, seat: Seat, leader: Seat, winner: Seat, live: i64, led: i64, best: _Card, card: _Card
    ) -> i64:
        """How good a card looks, if each later seat takes the trick or ducks it as best it can."""
        other = seat.left
        while other is not leader:
            cards: i64 = meet(other.hand & live, led, 0)
            if self._is_to_lose:
                if not cards & ~best.above:
                    winner, best = other, self._card(cards & -cards)
            elif cards & best.above and other.is_ours != winner.is_ours:
                winner, best = other, self._card(cards)
            other = other.left
        takes = winner.is_ours == seat.is_ours
        if self._is_to_lose:
            return card.rank - card.worth if takes else 100 + card.rank + card.worth
        cost = card.rank + (12 if card.bit & self._trumps & ~led else 0)
        return 100 + 2 * card.worth - cost if takes else -2 * card.worth - cost

    def _key(self, live: i64) -> i64:
        """The same for all positions that differ only in cards that nothing tells apart."""
        key: i64 = 0
        for suit in self._layout.suits:
            cards: int = live & suit
            stand_in = self._standing_in.get(cards)
            if stand_in is None:
                stand_in = self._first_like.setdefault(self._description(cards, suit), cards)
                self._standing_in[cards] = stand_in
            key |= stand_in
        return key

    def _description(self, cards: i64, suit: int) -> tuple[int, ...]:
        """For each card of a suit: its worth, its owner, and whether a copy of it comes next."""
        description = [suit if cards else 0]
        while cards:
            card = self._card(cards)
            cards ^= card.bit
            owner = self._layout.seats[0]
            while not owner.hand & card.bit:
                owner = owner.left
            has_copy = 1 if cards & card.copies else 0
            description.append((card.worth << SEAT_BITS | owner.place) << 1 | has_copy)
        return tuple(description)

    def _forget(self) -> None:
        self._bounds.clear()
        self._standing_in.clear()
        self._first_like.clear()


def _cards_of(layout: BitLayout, worths: list[int] | None) -> dict[int, _Card]:
    cards = {}
    for position, face in enumerate(layout.faces):
        if face is not None:
            bit = 1 << position
            suit = next(suit for suit in layout.suits if suit & bit)
            copies = sum([1 << i for i, other in enumerate(layout.faces) if other == face])
            worth = 0 if worths is None else worths[face.index]
            cards[bit] = _Card(bit, suit, copies, layout.trumps, worth)
    return cards
