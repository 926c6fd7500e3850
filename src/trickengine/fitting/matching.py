"""Matching cards to places, when each place may hold only some of them."""

from collections.abc import Sequence
from random import Random

from trickengine.cards.masks import bits_in


class Matching:
    """A different card of a labelled ``pack`` for each of the ``masks``, by augmenting paths.

    Cards stay where they are ``liked`` if they can. The others are taken low cards first, or by
    chance if there is an ``rng``. If there is no matching, ``stuck`` has some places that have too
    few cards between them.
    """

    def __init__(
        self, masks: Sequence[int], pack: int, liked: Sequence[int] = (), rng: Random | None = None
    ) -> None:
        self._masks = masks
        self._rng = rng
        self._free = pack
        self._tried = 0
        self._place_of: dict[int, int] = {}
        self.cards = [0] * len(masks)
        self.stuck: list[int] = []
        for place, bit in enumerate(liked):
            if bit & masks[place]:
                self._put(bit, place)
        for place in range(len(masks)):
            self._tried = ~pack
            if not self.cards[place] and not self._fill(place):
                self.stuck = [place, *(self._place_of[b] for b in bits_in(self._tried & pack))]
                break

    def _put(self, bit: int, place: int) -> None:
        self._free &= ~bit
        self._place_of[bit] = place
        self.cards[place] = bit

    def _fill(self, place: int) -> bool:
        """Take a free card, or one from a place that can be filled again."""
        mask = self._masks[place]
        while options := mask & self._free or mask & ~self._tried:
            bit = self._choose(options)
            self._tried |= bit
            if bit & self._free or self._fill(self._place_of[bit]):
                self._put(bit, place)
                return True
        return False

    def _choose(self, options: int) -> int:
        if self._rng is None:
            return options & -options
        bits, free = bits_in(options), self._free
        # A plain swap disturbs the fewest cards.
        swaps = [bit for bit in bits if bit & free or self._masks[self._place_of[bit]] & free]
        return self._rng.choice(swaps or bits)
