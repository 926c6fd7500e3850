"""Ready-made tuples of one action for each card of a hand."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import CARDS, index_of
from trickengine.cards.masks import JOKER_MASK, SUIT_MASKS, cards_in, size_of
from trickengine.engine.values.actions import Action, Discard, Give, Play

_MOST_KNOWN: Final = 30_000
_MOST_CARDS_KNOWN: Final = 3
# The joker sorts last, and goes with the spades.
_SUITS: Final = [*SUIT_MASKS[:3], SUIT_MASKS[3] | JOKER_MASK]


@final
class CardActions:
    """The actions of one kind, for any set of cards.

    Those of a few cards or of one suit are kept, until there are too many, and any others are
    joined from their suits. Threads that race write equal values.
    """

    def __init__(self, actions: list[Action]) -> None:
        self._actions: Final = actions
        self._known: Final[dict[int, tuple[Action, ...]]] = {}

    def of(self, mask: int) -> tuple[Action, ...]:
        """One action for each card of a mask of one pack, in the cards' order."""
        return self._known.get(mask) or self._build(mask)

    def _build(self, mask: int) -> tuple[Action, ...]:
        actions: tuple[Action, ...] = ()
        if size_of(mask) > _MOST_CARDS_KNOWN:
            for suit in _SUITS:
                holding = mask & suit
                if holding == mask:
                    break
                if holding:
                    actions = actions + self.of(holding)
        if not actions:
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            actions = tuple([self._actions[index_of(card)] for card in cards_in(mask)])
            self._known[mask] = actions
        return actions


PLAYS: Final = CardActions([Play(card) for card in CARDS])
DISCARDS: Final = CardActions([Discard(card) for card in CARDS])
GIVES: Final = CardActions([Give(card) for card in CARDS])
