"""Ready-made tuples of one action for each card of a hand."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import CARDS, index_of
from trickengine.cards.masks import cards_in
from trickengine.engine.values.actions import Action, Discard, Give, Play

_SUIT: Final = 0x1FFF
_DIAMONDS: Final = 0x3FF_E000
_HEARTS: Final = 0x7F_FC00_0000
_SPADES_AND_JOKER: Final = 0x1F_FF80_0000_0000


@final
class CardActions:
    """The actions of one kind, for any set of cards.

    They are joined from a table for each suit, which fills as it is used. Threads that race write
    equal values.
    """

    def __init__(self, actions: list[Action]) -> None:
        self._actions: Final = actions
        self._known: Final[list[tuple[Action, ...] | None]] = [None] * (5 << 13)

    def of(self, mask: int) -> tuple[Action, ...]:
        """One action for each card of a mask of one pack, in the cards' order."""
        actions = self._in_suit(0, mask & _SUIT) if mask & _SUIT else ()
        if mask & _DIAMONDS:
            actions = actions + self._in_suit(1, mask >> 13 & _SUIT)
        if mask & _HEARTS:
            actions = actions + self._in_suit(2, mask >> 26 & _SUIT)
        if mask & _SPADES_AND_JOKER:
            actions = actions + self._in_suit(3, mask >> 39)
        return actions

    def _in_suit(self, suit: int, holding: int) -> tuple[Action, ...]:
        actions = self._known[suit * 8192 + holding]
        if actions is None:
            cards = cards_in(holding << 13 * suit)
            actions = tuple([self._actions[index_of(card)] for card in cards])
            self._known[suit * 8192 + holding] = actions
        return actions


PLAYS: Final = CardActions([Play(card) for card in CARDS])
DISCARDS: Final = CardActions([Discard(card) for card in CARDS])
GIVES: Final = CardActions([Give(card) for card in CARDS])
