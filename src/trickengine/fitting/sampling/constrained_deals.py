"""Dealing cards to piles, uniformly, when each pile may hold only some of them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Final, final

from trickengine._native import let_python_run
from trickengine.cards.card import MOST_CARDS
from trickengine.cards.masks import bits_in, size_of, unlabelled
from trickengine.engine.errors import TrickEngineError
from trickengine.fitting.sampling.conditions import BROKEN, Condition, Progress

_FACTORIALS: Final = [math.factorial(number) for number in range(MOST_CARDS + 1)]
# Four seats that each declare a run in Belote take a spectator a tenth of this.
_MOST_COUNTS = 2_000_000


def below(limit: int, getrandbits: Callable[[int], int]) -> int:
    """A uniform number from 0 to ``limit - 1``: ``randrange``, without its checks in Python."""
    bits = limit.bit_length()
    number = limit
    while number >= limit:
        number = getrandbits(bits)
    return number


def pick(mask: int, count: int, rng: Random) -> int:
    """A uniform choice of ``count`` of the cards in a mask."""
    if count == size_of(mask):
        return mask
    cards = bits_in(mask)
    picked, getrandbits = 0, rng.getrandbits
    for left in range(len(cards), len(cards) - count, -1):
        position = below(left, getrandbits)
        picked |= cards[position]
        cards[position] = cards[left - 1]
    return picked


@final
class ConstrainedDeals:
    """Every way to put ``cards`` in piles of the given ``sizes``, each within its ``allowed`` mask.

    The ways are counted card by card, over how much room each pile has left, and one is drawn by
    walking the counts. So a draw is exact, and no slower when few deals are possible. Under
    ``conditions`` they are also counted over how far those are met, and all ways meet them.
    """

    def __init__(
        self,
        cards: int,
        sizes: tuple[int, ...],
        allowed: tuple[int, ...],
        conditions: Sequence[Condition] = (),
    ) -> None:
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
        progress = Progress(conditions, self._fixed, free) if conditions else None
        self._progress: Final = progress

        # Piles that may hold the same cards are counted as one, and split after the draw.
        groups: dict[tuple[int, object], list[int]] = {}
        for pile in open_piles:
            if rooms[pile] > 0:
                may_hold = self.open_cards[pile]
                bearing = None if progress is None else progress.bearing_of(pile, may_hold)
                groups.setdefault((may_hold, bearing), []).append(pile)
        self._groups: Final = list(groups.values())
        self._rooms: Final = rooms
        # The room left in all the groups is one number, with eight bits for each group.
        # Above those it has the stage of the conditions.
        stage = 0 if progress is None else progress.start
        room = stage << 8 * len(groups)
        for group, piles in enumerate(self._groups):
            room |= sum([rooms[pile] for pile in piles]) << 8 * group
        self._room: Final = room
        masks = [key[0] for key in groups]
        anywhere = free if progress is None else free & ~progress.cards
        for mask in masks:
            anywhere &= mask
        # The cards that any group may hold come last, where a formula counts their ways.
        self._anywhere: Final = bits_in(anywhere)
        choices = [
            ([group for group, mask in enumerate(masks) if mask & bit], bit)
            for bit in bits_in(free ^ anywhere)
        ]
        choices.sort(key=_fewest_first if progress is None else _in_sequence)
        self._choices: Final = choices
        self._counts: Final[dict[int, int]] = {}
        fits = not cards & ~once and min(rooms) >= 0 and sum(rooms) == size_of(free)
        self.is_possible: Final = fits and stage != BROKEN and self._count(0, room) > 0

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
            groups, bit = self._choices[position]
            for group in groups:
                if (left := self._room_after(room, group, bit)) >= 0:
                    count += self._count(position + 1, left)
        self._counts[room] = count
        if not len(self._counts) % 1024:
            let_python_run()
            if self._progress is not None and len(self._counts) > _MOST_COUNTS:
                raise TrickEngineError(
                    "The statements about the hands are too intricate to sample."
                )
        return count

    def _room_after(self, room: int, group: int, bit: int) -> int:
        """The room once a card is put in a group, which is below 0 if it cannot go there."""
        if not room >> 8 * group & 255:
            return -1
        room -= 1 << 8 * group
        if self._progress is None:
            return room
        shift = 8 * len(self._groups)
        stage = room >> shift
        return room + (self._progress.after(stage, bit, self._groups[group][0]) - stage << shift)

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
        ticket = below(self._count(0, room), rng.getrandbits)
        drawn = [0] * len(self._groups)
        for position, (groups, bit) in enumerate(self._choices):
            for group in groups:
                if (after := self._room_after(room, group, bit)) >= 0:
                    count = self._count(position + 1, after)
                    if ticket < count:
                        drawn[group] = drawn[group] | bit
                        room = after
                        break
                    ticket -= count
        ways, left = self._count(len(self._choices), room), len(self._anywhere)
        for bit in self._anywhere:
            for group in range(len(drawn)):
                count = ways * (room >> 8 * group & 255) // left
                if ticket < count:
                    drawn[group] = drawn[group] | bit
                    room -= 1 << 8 * group
                    ways = count
                    break
                ticket -= count
            left -= 1
        deal = list(self._fixed)
        for group, piles in enumerate(self._groups):
            for pile in piles:
                share = pick(drawn[group], self._rooms[pile], rng)
                deal[pile] = deal[pile] | share
                drawn[group] = drawn[group] ^ share
        return deal


def _fewest_first(choice: tuple[list[int], int]) -> tuple[int, list[int]]:
    return len(choice[0]), choice[0]


def _in_sequence(choice: tuple[list[int], int]) -> tuple[int, int]:
    """Suit by suit and rank by rank, so that a run is settled before the next is begun."""
    return unlabelled(choice[1]), choice[1]
