"""The numbers that stand for a game's cards and actions."""

from __future__ import annotations

from typing import Any, Final, final

from trickengine.cards.card import Card, Pack
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import cards_in, distinct
from trickengine.cards.suits import Suit
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.values.actions import Action, OpenBid, Play

UNIT: Final = 0.03125
"""What 1 is written as, in a number: 1/32, which keeps inputs small and loses nothing."""

Range = tuple[float, float]
"""The least and the most that a place in an observation holds."""
# These are not Final, as mypyc cannot read such a tuple from another module.
FLAG: Range = (0.0, 1.0)
ANY_NUMBER: Range = (-1024.0, 1024.0)
"""For a number that the rules give no limit, such as a score: 32,768 either way."""


@final
class Numbering:
    """Cards count from 0 in the order of the pack, and actions in the order given."""

    def __init__(self, rules: Any, actions: tuple[Action, ...]) -> None:
        self.pack: Final[Pack] = rules.pack.origin
        cards = cards_in(distinct(mask_of(rules.pack)), self.pack)
        self._game: Final[str] = type(rules).__name__
        self.rules: Final[Any] = rules
        self.players: Final[int] = rules.players
        self.cards: Final = len(cards)
        self._cards: Final = [cards.index(c) if c in cards else -1 for c in self.pack.cards]
        self._actions: Final = {action: number for number, action in enumerate(actions)}
        self._plays: Final = [self._actions.get(Play(card), -1) for card in self.pack.cards]

    def card(self, card: Card) -> int:
        """The number of a card of the pack."""
        number = self._cards[self.pack.card(card).index]
        if number < 0:
            raise TrickEngineError(f"The pack of {self._game} has no {card}.")
        return number

    def suit(self, suit: Suit) -> int:
        """The number of a suit of the pack."""
        return self.pack.suits.index(suit)

    def action(self, action: Any) -> int:
        """The id of an action."""
        is_card = type(action) is Play and action.suit is None
        number = self._plays[action.card.index] if is_card else self._actions.get(action, -1)
        if number < 0:
            raise TrickEngineError(
                f"'{action}' has no id. {self._game}.possible_actions() must list "
                f"every {type(action).__name__}."
            )
        return number

    def mark(self, actions: tuple[Any, ...], mask: Any) -> None:
        """Set a mask to 1 at the id of each action."""
        for action in actions:
            if not self.is_beyond_ids(action):
                mask[self.action(action)] = 1

    def is_beyond_ids(self, action: Any) -> bool:
        """Whether an action is one of the open bids, of which only the lowest can have ids."""
        return isinstance(action, OpenBid) and action not in self._actions


@final
class Sheet:
    """An observation while it is written, for the seat ``viewer``."""

    def __init__(self, numbering: Numbering, viewer: int, values: Any) -> None:
        self.numbering: Final = numbering
        self._viewer: Final = viewer
        self._values: Final = values

    def place(self, seat: int) -> int:
        """How many places to the viewer's left a seat sits."""
        return (seat - self._viewer) % self.numbering.players

    def flag(self, at: int) -> None:
        """Write a 1."""
        self._values[at] = 1.0

    def count(self, at: int) -> None:
        """Add 1."""
        self._values[at] += 1.0

    def number(self, at: int, number: float) -> None:
        """Write a number, in units."""
        if number != 0.0:
            self._values[at] = number * UNIT

    def count_cards(self, at: int, cards: object) -> None:
        """Add 1 for each of the cards, in the row that starts here."""
        for card in cards_in(mask_of(cards), self.numbering.pack):
            self.count(at + self.numbering.card(card))

    def flag_cards(self, at: int, cards: object) -> None:
        """Write a 1 for each of the cards, in the row that starts here."""
        for card in cards_in(mask_of(cards), self.numbering.pack):
            self.flag(at + self.numbering.card(card))
