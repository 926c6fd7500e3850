"""Ready-made tuples of one action for each card of a hand."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import CARDS
from trickengine.cards.cardset import JOKER_MASK, SUIT_MASKS, cards_in
from trickengine.engine.actions import Action, Discard, Give, Play

_PARTS: Final = [*SUIT_MASKS, JOKER_MASK]
_MOST_KNOWN: Final = 60_000


@final
class Menu:
    """The actions of one kind, for any set of cards.

    ``known`` remembers small hands and single suits, which come up again and again, and is
    emptied when it is full. Threads that race to fill an entry write equal values.
    """

    def __init__(self, actions: list[Action]) -> None:
        self._actions: Final = actions
        self.known: Final[dict[int, tuple[Action, ...]]] = {}

    def of(self, mask: int) -> tuple[Action, ...]:
        """One action for each card, in the cards' order."""
        known = self.known
        actions = known.get(mask)
        if actions is not None:
            return actions
        if len(known) > _MOST_KNOWN:
            known.clear()
        joined: tuple[Action, ...] = ()
        for suit in _PARTS:
            part = mask & suit
            if part:
                actions = known.get(part)
                if actions is None:
                    actions = tuple([self._actions[card._index] for card in cards_in(part)])
                    known[part] = actions
                joined += actions
        if len(joined) <= 4:
            known[mask] = joined
        return joined


PLAYS: Final = Menu([Play(card) for card in CARDS])
DISCARDS: Final = Menu([Discard(card) for card in CARDS])
GIVES: Final = Menu([Give(card) for card in CARDS])
