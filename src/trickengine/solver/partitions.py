"""The table of partition search, in which one result serves every position like it.

A result rests on its *deciding* cards: those that won a trick by their rank. It holds wherever
the leader and all suit lengths are the same, and in each suit the cards from the lowest deciding
one up lie in the same order with the same seats. The lower cards are just small cards.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from trickengine.solver.holdings import SuitBits

if TYPE_CHECKING:
    from mypy_extensions import i64


@final
class Partition:
    """Positions in which our side takes ``at_least`` and ``at_most`` so many more tricks.

    They have these owners for the ``fixed`` cards, which are closed up as in a ``Holding``. The
    partitions of one leader and shape form a chain. ``lead`` is the last one that worked in any.
    """

    __slots__ = ("at_least", "at_most", "fixed", "lead", "next", "owners0", "owners1", "owners2")

    def __init__(self) -> None:
        self.fixed: i64 = 0
        self.owners0: i64 = 0
        self.owners1: i64 = 0
        self.owners2: i64 = 0
        self.at_least: i64 = 0
        self.at_most: i64 = 0
        self.lead: i64 = 0
        self.next: Partition | None = None

    def find(self, owners0: i64, owners1: i64, owners2: i64, need: i64) -> Partition | None:
        """A partition in this chain that tells whether our side takes ``need`` tricks."""
        each, before = self, self
        while True:
            differ = owners0 ^ each.owners0 | owners1 ^ each.owners1 | owners2 ^ each.owners2
            if not differ & each.fixed and not each.at_least < need <= each.at_most:
                if before is not self:
                    # What has served moves to the front.
                    before.next, each.next, self.next = each.next, self.next, each
                return each
            following = each.next
            if following is None:
                return None
            before, each = each, following


def fixed_by(deciding: i64, live: i64, suits: list[SuitBits]) -> i64:
    """The closed-up bits of the cards from each suit's lowest deciding one up."""
    fixed: i64 = 0
    for suit in suits:
        marked = deciding & suit.cards
        if marked:
            small = live & suit.cards & (marked & -marked) - 1
            bit = suit.floor
            while small:
                small &= small - 1
                bit <<= 1
            fixed |= suit.cards & -bit
    return fixed


def deciding_in(fixed: i64, live: i64, suits: list[SuitBits]) -> i64:
    """The live cards that closed-up bits stand for."""
    deciding: i64 = 0
    for suit in suits:
        if fixed & suit.cards:
            cards = live & suit.cards
            bit = suit.floor
            while not fixed & bit:
                cards &= cards - 1
                bit <<= 1
            deciding |= cards
    return deciding
