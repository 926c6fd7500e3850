"""Which positions of a deal the cards in each hand came from, and what actions demand of them."""

from __future__ import annotations

from random import Random

from trickengine.cards import CardSet
from trickengine.cards.card import bit_of
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.masks import size_of
from trickengine.engine import Table
from trickengine.testing.generators.deal_layout import Layout


class Origins:
    """For each seat, the positions from which it has had cards. Each card is in the pack once.

    ``moved`` is the cards that actions have moved: where those lie no longer depends on the deal.
    """

    def __init__(self, layout: Layout, players: int, rng: Random) -> None:
        self._layout = layout
        self._rng = rng
        self._positions = [set[int]() for _ in range(players)]
        self.moved = CardSet()

    def note(self, table: Table) -> None:
        """Take note of the cards that have come into the hands."""
        position_of = {card: position for position, card in enumerate(self._layout.cards)}
        for seat, positions in enumerate(self._positions):
            positions.update(position_of[card] for card in table.hand(seat) - self.moved)

    def must_hold(self, seat: int, cards: CardSet) -> None:
        """Have the deal bring these cards to a seat."""
        elsewhere = set(range(len(self._layout.cards))) - self._positions[seat]
        self._layout.forbid(elsewhere, mask_of(cards - self.moved))

    def must_lack(self, seat: int, cards: CardSet) -> None:
        """Have the deal keep these cards from a seat."""
        self._layout.forbid(self._positions[seat], mask_of(cards - self.moved))

    def parted_with(self, seat: int, cards: CardSet) -> None:
        """A seat has used these cards."""
        self.must_hold(seat, cards)
        self.moved |= cards

    def within_reach(self, seat: int) -> CardSet:
        """The cards that another deal could bring to a seat."""
        mask, free = 0, CardSet(self._layout.cards)
        for position, allowed in enumerate(self._layout.allowed):
            if position in self._positions[seat]:
                mask |= allowed
            elif size_of(allowed) == 1:
                free -= from_mask(allowed)
        return (free & from_mask(mask)) - self.moved


class DoubleOrigins(Origins):
    """The same for a pack that has cards twice.

    That one seat holds a card does not keep it from the others. So a card that a seat needs is
    pinned to one of its positions, which is spent once the card is used.
    """

    def __init__(self, layout: Layout, players: int, rng: Random) -> None:
        super().__init__(layout, players, rng)
        self._positions = [set(layout.hand(seat)) for seat in range(players)]
        self._taken = {position for positions in self._positions for position in positions}

    def note(self, table: Table) -> None:
        cards = self._layout.cards
        for position in sorted(set(range(len(cards) - len(table.undealt))) - self._taken):
            for seat, positions in enumerate(self._positions):
                if cards[position] in table.hand(seat) - [cards[known] for known in positions]:
                    positions.add(position)
                    self._taken.add(position)
                    break

    def must_hold(self, seat: int, cards: CardSet) -> None:
        self._pin(seat, cards, may_move=True)

    def must_lack(self, seat: int, cards: CardSet) -> None:
        self._layout.forbid(self._positions[seat], mask_of(cards))

    def parted_with(self, seat: int, cards: CardSet) -> None:
        # A card that is in none of the seat's positions came from another hand.
        self._positions[seat] -= self._pin(seat, cards, may_move=False)

    def _pin(self, seat: int, cards: CardSet, *, may_move: bool) -> set[int]:
        layout, pinned = self._layout, set[int]()
        for card in cards:
            free = [
                p
                for p in sorted(self._positions[seat] - pinned)
                if layout.allowed[p] & bit_of(card)
            ]
            holding = [position for position in free if layout.cards[position] == card]
            if holding or (may_move and free):
                position = holding[0] if holding else self._rng.choice(free)
                layout.allowed[position] = bit_of(card)
                pinned.add(position)
        return pinned
