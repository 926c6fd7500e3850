"""Dealing cards to piles, uniformly, when each pile may hold only some of them."""

from __future__ import annotations

import math
from random import Random
from typing import Final, final

from trickengine._native import let_python_run
from trickengine.cards.card import MOST_CARDS
from trickengine.cards.masks import bits_in, size_of

_FACTORIALS: Final = [math.factorial(number) for number in range(MOST_CARDS + 1)]


def below(limit: int, rng: Random) -> int:
    """A uniform number from 0 to ``limit - 1``: ``randrange``, without its checks in Python."""
    bits = limit.bit_length()
    number = limit
    while number >= limit:
        number = rng.getrandbits(bits)
    return number


def pick(mask: int, count: int, rng: Random) -> int:
    """A uniform choice of ``count`` of the cards in a mask."""
    if count == size_of(mask):
        return mask
    cards = bits_in(mask)
    picked = 0
    for left in range(len(cards), len(cards) - count, -1):
        position = below(left, rng)
        picked |= cards[position]
        cards[position] = cards[left - 1]
    return picked


@final
class ConstrainedDeals:
    """Every way to put ``cards`` in piles of the given ``sizes``, each within its ``allowed`` mask.

    The ways are counted card by card, over how much room each pile has left, and one is drawn by
    walking the counts. So a draw is exact, and no slower when few deals are possible.
    """

    def __init__(self, cards: int, sizes: tuple[int, ...], allowed: tuple[int, ...]) -> None:
        self._sizes: Final = sizes
        open_piles = [pile for pile, size in enumerate(sizes) if size]
        once = 0
        twice = 0
        for pile in open_piles:
            twice |= once & allowed[pile]
            once |= allowed[pile]
        free = cards & twice
        # The cards that each pile may hold, but need not.
        self.open_cards: Final = [
            allowed[pile] & free if size else 0 for pile, size in enumerate(sizes)
        ]
        self._fixed: Final = [
            allowed[pile] & cards & ~free if size else 0 for pile, size in enumerate(sizes)
        ]
        rooms = [size - size_of(self._fixed[pile]) for pile, size in enumerate(sizes)]

        # Piles that may hold the same cards are counted as one, and split after the draw.
        groups: dict[int, list[int]] = {}
        for pile in open_piles:
            if rooms[pile] > 0:
                groups.setdefault(self.open_cards[pile], []).append(pile)
        self._groups: Final = list(groups.values())
        self._rooms: Final = rooms
        # The room left in all the groups is one number, with eight bits for each group.
        room = 0
        for group, piles in enumerate(self._groups):
            room |= sum([rooms[pile] for pile in piles]) << 8 * group
        self._room: Final = room
        masks = list(groups)
        anywhere = free
        for mask in masks:
            anywhere &= mask
        # The cards that any group may hold come last, where a formula counts their ways.
        self._anywhere: Final = bits_in(anywhere)
        choices = [
            ([group for group, mask in enumerate(masks) if mask & bit], bit)
            for bit in bits_in(free ^ anywhere)
        ]
        choices.sort(key=_fewest_first)
        self._choices: Final = choices
        self._counts: Final[dict[int, int]] = {}
        fits = not cards & ~once and min(rooms) >= 0 and sum(rooms) == size_of(free)
        self.is_possible: Final = fits and self._count(0, room) > 0

    def _count(self, position: int, room: int) -> int:
        count = self._counts.get(room, -1)
        if count >= 0:
            return count
        if position == len(self._choices):
            count = _FACTORIALS[len(self._anywhere)]
            for group in range(len(self._groups)):
                count //= _FACTORIALS[room >> 8 * group & 255]
        else:
            count = 0
            for group in self._choices[position][0]:
                if room >> 8 * group & 255:
                    count += self._count(position + 1, room - (1 << 8 * group))
        self._counts[room] = count
        if not len(self._counts) % 1024:
            let_python_run()
        return count

    def total(self) -> int:
        """How many deals there are. Call it only if ``is_possible``."""
        total = self._count(0, self._room)
        for piles in self._groups:
            cards = 0
            for pile in piles:
                cards += self._rooms[pile]
                total *= math.comb(cards, self._rooms[pile])
        return total

    def draw(self, rng: Random) -> list[int]:
        """One deal, as a mask for each pile. Call it only if ``is_possible``."""
        room = self._room
        ticket = below(self._count(0, room), rng)
        drawn = [0] * len(self._groups)
        for position, (groups, bit) in enumerate(self._choices):
            for group in groups:
                if room >> 8 * group & 255:
                    count = self._count(position + 1, room - (1 << 8 * group))
                    if ticket < count:
                        drawn[group] |= bit
                        room -= 1 << 8 * group
                        break
                    ticket -= count
        ways, left = self._count(len(self._choices), room), len(self._anywhere)
        for bit in self._anywhere:
            for group in range(len(drawn)):
                count = ways * (room >> 8 * group & 255) // left
                if ticket < count:
                    drawn[group] |= bit
                    room -= 1 << 8 * group
                    ways = count
                    break
                ticket -= count
            left -= 1
        deal = list(self._fixed)
        for group, piles in enumerate(self._groups):
            for pile in piles:
                share = pick(drawn[group], self._rooms[pile], rng)
                deal[pile] |= share
                drawn[group] ^= share
        return deal


def _fewest_first(choice: tuple[list[int], int]) -> tuple[int, list[int]]:
    return len(choice[0]), choice[0]
