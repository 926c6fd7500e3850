"""Ready-made tuples of one action for each card of a hand."""

from __future__ import annotations

import functools
from bisect import bisect
from itertools import pairwise
from typing import Final, final

from trickengine.cards.card import MOST_CARDS, STANDARD, Pack
from trickengine.cards.masks import size_of
from trickengine.engine.values.actions import Action, Discard, Give, Play
from trickengine.engine.values.recent import FEW, Recent

# Each suit is cut below the nine, so that a short pack has one part a suit. Then comes the joker.
_CUTS: Final = [0, 7, 13, 20, 26, 33, 39, 46, 52, 53]
# A hand with none of these is taken to be short, so that joining its parts is the quicker way.
_BELOW_NINE: Final = 0x7F | 0x7F << 13 | 0x7F << 26 | 0x7F << 39
_PLACES: Final[tuple[tuple[None, ...], ...]] = tuple([(None,) * n for n in range(MOST_CARDS + 1)])


@final
class _Part:
    """The cards from the index ``start`` to ``end``, with the actions of every set of them."""

    __slots__ = ("actions", "below", "start")

    def __init__(self, actions: list[Action], start: int, end: int) -> None:
        sets: list[tuple[Action, ...]] = [()]
        for action in actions[start:end]:
            sets += [(*lower, action) for lower in sets]
        self.actions: Final = tuple(sets)
        self.start: Final = start
        self.below: Final = (1 << start) - 1


@final
class CardActions:
    """The actions of one kind, for any set of cards.

    Those of a few neighbouring cards come from small tables. Larger ones would lose more in waiting
    for memory than they save.
    """

    def __init__(self, actions: list[Action], cuts: list[int]) -> None:
        parts = [_Part(actions, start, end) for start, end in pairwise(cuts)]
        # These two go by a bit's length, which is one more than its card's index.
        self._actions: Final = (actions[0], *actions)
        by_index = [parts[bisect(cuts, index) - 1] for index in range(len(actions))]
        self._parts: Final = (parts[0], *by_index)

    def of(self, mask: int) -> tuple[Action, ...]:
        """One action for each card of a mask of one pack, in the cards' order."""
        part = self._parts[mask.bit_length()]
        actions, rest = part.actions[mask >> part.start], mask & part.below
        while rest:
            part = self._parts[rest.bit_length()]
            if rest & part.below and mask & _BELOW_NINE:
                return self._one_by_one(mask)
            actions = part.actions[rest >> part.start] + actions
            rest &= part.below
        return actions

    def _one_by_one(self, mask: int) -> tuple[Action, ...]:
        """Compiled, this fills a tuple in one pass, which beats the many joins of a long pack."""
        actions, places = self._actions, _PLACES[size_of(mask)]
        return tuple(actions[(mask ^ (mask := mask & mask - 1)).bit_length()] for _ in places)


@final
class PackActions:
    """The actions for the cards of one pack, and the ``tricks`` lately played with them."""

    def __init__(self, pack: Pack) -> None:
        size = len(pack.cards)
        cuts = _CUTS if pack is STANDARD else [*range(0, size, 7), size]
        self.plays: Final = CardActions([Play(card) for card in pack.cards], cuts)
        self.discards: Final = CardActions([Discard(card) for card in pack.cards], cuts)
        self.gives: Final = CardActions([Give(card) for card in pack.cards], cuts)
        self.joker_leads: Final = {
            card.bit: tuple([Play(card, suit) for suit in pack.suits])
            for card in pack.cards
            if card.suit is None
        }
        self.tricks: Final = Recent(FEW)


_STANDARD_ACTIONS: Final = PackActions(STANDARD)
_own_actions: Final = functools.lru_cache(maxsize=64)(PackActions)


def actions_of(pack: Pack) -> PackActions:
    """The actions for the cards of a pack."""
    return _STANDARD_ACTIONS if pack is STANDARD else _own_actions(pack)
