"""How Euchre's cards rank, and who sits with whom."""

from __future__ import annotations

from typing import Final

from trickengine.cards import JOKER, Card, Rank, Suit
from trickengine.primitives import Ranking


def _with_bowers(trump: Suit) -> Ranking:
    right, left = Card(Rank.JACK, trump), Card(Rank.JACK, trump.same_colour)
    return Ranking(
        trump,
        highest=[JOKER, right, left],
        as_trumps=[JOKER, left],
        titles={left: "the left bower"},
    )


RANKINGS: Final[dict[Suit | None, Ranking]] = {
    None: Ranking(),
    **{trump: _with_bowers(trump) for trump in Suit},
}


def suit_offered(up_card: Card | None) -> Suit:
    """The suit that an order makes trump. A joker stands for spades."""
    suit = None if up_card is None else up_card.suit
    return Suit.SPADES if suit is None else suit


def partner_of(seat: int) -> int:
    """The seat across the table."""
    return (seat + 2) % 4
