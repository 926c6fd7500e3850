"""Ready-made tuples of one action for each card of a hand."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import CARDS, index_of
from trickengine.cards.masks import JOKER_MASK, SUIT_MASKS, cards_in
from trickengine.engine.values.actions import Action, Discard, Give, Play

# A prime far from a power of two, which spreads masks well. A dict does not.
_SLOTS: Final = 65_437
# The joker sorts last, and goes with the spades.
_SUITS: Final = [*SUIT_MASKS[:3], SUIT_MASKS[3] | JOKER_MASK]


@final
class _Known:
    """The actions of one mask."""

    __slots__ = ("actions", "mask")

    def __init__(self, mask: int, actions: tuple[Action, ...]) -> None:
        self.mask: Final = mask
        self.actions: Final = actions


@final
class CardActions:
    """The actions of one kind, for any set of cards.

    Those of up to four cards or of one suit are kept, each until another needs its slot. Others
    are joined from their suits. Threads may share it, as a slot is replaced whole.
    """

    def __init__(self, actions: list[Action]) -> None:
        self._actions: Final = actions
        self._known: Final = [_Known(0, ())] * _SLOTS

    def of(self, mask: int) -> tuple[Action, ...]:
        """One action for each card of a mask of one pack, in the cards' order."""
        known = self._known[mask % _SLOTS]
        if known.mask == mask:
            return known.actions
        actions: tuple[Action, ...] = ()
        if _has_over_four(mask):
            for suit in _SUITS:
                holding = mask & suit
                if holding and holding != mask:
                    actions = actions + self.of(holding)
        if not actions:
            actions = tuple([self._actions[index_of(card)] for card in cards_in(mask)])
            self._known[mask % _SLOTS] = _Known(mask, actions)
        return actions


def _has_over_four(mask: int) -> bool:
    for _ in range(4):
        mask &= mask - 1
    return mask != 0


PLAYS: Final = CardActions([Play(card) for card in CARDS])
DISCARDS: Final = CardActions([Discard(card) for card in CARDS])
GIVES: Final = CardActions([Give(card) for card in CARDS])
