"""Ready-made tuples of one action for each card of a hand."""

from __future__ import annotations

from typing import Final, final

from trickengine.cards.card import CARDS, COMPILED
from trickengine.cards.cardset import cards_in
from trickengine.engine.actions import Action, Discard, Give, Play

_MOST_KNOWN: Final = 30_000


@final
class Menu:
    """The actions of one kind, for any set of cards.

    They are joined from a table for each suit, which fills as it is used. ``known`` also holds
    whole small hands, and is emptied when full. Threads that race write equal values.
    """

    def __init__(self, actions: list[Action]) -> None:
        self._actions: Final = actions
        self._clubs: Final[list[tuple[Action, ...] | None]] = [None] * 0x2000
        self._diamonds: Final = self._clubs.copy()
        self._hearts: Final = self._clubs.copy()
        self._spades_and_joker: Final = self._clubs * 2
        self.known: Final[dict[int, tuple[Action, ...]]] = {}

    def of(self, mask: int) -> tuple[Action, ...]:
        """One action for each card, in the cards' order."""
        clubs = self._clubs[mask & 0x1FFF]
        diamonds = self._diamonds[mask >> 13 & 0x1FFF]
        hearts = self._hearts[mask >> 26 & 0x1FFF]
        spades = self._spades_and_joker[mask >> 39]
        if clubs is None or diamonds is None or hearts is None or spades is None:
            self._learn(mask)
            return self.of(mask)
        actions = clubs + diamonds + hearts + spades
        # Plain Python finds a hand in a dict sooner than it joins suits. Compiled code does not.
        if not COMPILED and len(actions) <= 4:
            if len(self.known) >= _MOST_KNOWN:
                self.known.clear()
            self.known[mask] = actions
        return actions

    def _learn(self, mask: int) -> None:
        for suit, table in enumerate(
            [self._clubs, self._diamonds, self._hearts, self._spades_and_joker]
        ):
            holding = mask >> 13 * suit & len(table) - 1
            cards = cards_in(holding << 13 * suit)
            table[holding] = tuple([self._actions[card._index] for card in cards])


PLAYS: Final = Menu([Play(card) for card in CARDS])
DISCARDS: Final = Menu([Discard(card) for card in CARDS])
GIVES: Final = Menu([Give(card) for card in CARDS])
