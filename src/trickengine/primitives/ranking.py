"""How cards fall into suits, and which beats which, under one trump."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Final, final

from trickengine.cards.card import CARDS, Card, as_card
from trickengine.cards.cardset import CardSet, mask_of
from trickengine.cards.suits import SUITS, Suit

# Red and black alternate in a sorted hand.
_DISPLAY: Final = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
_TRUMP: Final = 20
_HIGHEST: Final = 100


@final
class Ranking:
    """The highest trump wins, or else the highest card of the suit led, with aces high.

    ``highest`` lists special cards, strongest first, that beat all others whatever was led.
    ``as_trumps`` lists cards that leave their printed suit for the trump suit. A joker that is
    not among those has no suit. ``titles`` gives the players' names for such cards, which errors
    then use. Building a ranking takes a moment, so cache it.

    >>> ranking = Ranking(Suit.HEARTS, highest=["JH", "JD"], as_trumps=["JD"])
    >>> ranking.suit_of(Card("JD"))
    Suit.HEARTS
    >>> ranking.winner((Card("AH"), Card("JD"), Card("AS")), Suit.HEARTS)
    1
    """

    def __init__(
        self,
        trump: Suit | None = None,
        *,
        highest: Sequence[Card | str] = (),
        as_trumps: Iterable[Card | str] = (),
        titles: Mapping[Card, str] | None = None,
    ) -> None:
        special = [as_card(c) for c in (highest.split() if isinstance(highest, str) else highest)]
        adopted = mask_of(as_trumps)
        suits = [trump if card._bit & adopted else card.suit for card in CARDS]
        self.trump: Final = trump
        self.highest: Final = CardSet(special)
        self._titles: Final = dict(titles or {})
        self._suits: Final = suits
        self._cards: Final = [
            CardSet([card for card in CARDS if suits[card._index] is suit]) for suit in SUITS
        ]
        self._strengths: Final = [_strengths(led, trump, suits, special) for led in SUITS]

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that a card counts as."""
        return self._suits[card._index]

    def cards_of(self, suit: Suit) -> CardSet:
        """Every card that counts as this suit."""
        return self._cards[suit._index]

    def strength(self, card: Card, led: Suit) -> int:
        """A number that is higher for the card that wins, and 0 for a card that cannot."""
        return self._strengths[led._index][card._index]

    def winner(self, cards: tuple[Card, ...], led: Suit) -> int:
        """The position of the winning card."""
        strengths = self._strengths[led._index]
        winner = best = position = 0
        for card in cards:
            if strengths[card._index] > best:
                winner = position
                best = strengths[card._index]
            position += 1  # noqa: SIM113 - quicker than enumerate
        return winner

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The cards by suit, trumps first, each suit from high to low."""
        first = 0 if self.trump is None else _DISPLAY.index(self.trump)
        suits = _DISPLAY[first:] + _DISPLAY[:first]
        keyed = []
        for card in cards:
            suit = self.suit_of(card)
            key = (-1, 0) if suit is None else (suits.index(suit), -self.strength(card, suit))
            keyed.append((key, card))
        return tuple([entry[1] for entry in sorted(keyed)])

    def _title(self, card: Card) -> str:
        title = self._titles.get(card)
        return "" if title is None else f" {card} is {title}."


def _strengths(
    led: Suit, trump: Suit | None, suits: list[Suit | None], highest: Sequence[Card]
) -> list[int]:
    strengths = [0] * len(CARDS)
    for card in CARDS:
        suit = suits[card._index]
        rank = int(card.rank or 15)
        if suit is led:
            strengths[card._index] = rank
        if suit is not None and suit is trump:
            strengths[card._index] = _TRUMP + rank
    for place, card in enumerate(highest):
        strengths[card._index] = _HIGHEST - place
    return strengths
