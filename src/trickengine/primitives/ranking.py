"""How cards fall into suits, and which beats which, under one contract."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, final

from trickengine.cards.card import CARDS, JOKER, Card, as_card, suit_at, suit_index
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import distinct
from trickengine.cards.rows import BITS, DIGIT, row_of
from trickengine.cards.suits import SUITS, Rank, Suit

if TYPE_CHECKING:
    from mypy_extensions import i64

# A card follows in a group: the index of a suit, or one of these.
TRUMPS: Final = 4
"""Trumps that have no suit."""
NO_GROUP: Final = 5

# Red and black alternate in a sorted hand.
_DISPLAY: Final = [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]
_JOKERS_RANK: Final = 15
_TRUMP: Final = 20
_HIGHEST: Final = 100


@final
class RankData:
    """A ranking as numbers, for the kernel and the searches.

    ``groups[card]`` is the group in which a card follows, ``members[group]`` the mask of a group,
    and ``strengths[led][card]`` is higher for the card that wins. Cards go by their index.
    """

    def __init__(
        self, trump: Suit | None, highest: list[Card], adopted: CardSet, ranks: list[int]
    ) -> None:
        self.trump_group: Final = TRUMPS if trump is None else suit_index(trump)
        self.groups: Final = [_group(card, trump, card in adopted) for card in CARDS]
        self.members: Final = [
            mask_of([card for index, card in enumerate(CARDS) if self.groups[index] == group])
            for group in range(TRUMPS + 1)
        ]
        # Before a lead there is no group to follow.
        self.members.append(0)
        self.trumps: Final = self.members[self.trump_group]
        self.highest: Final = mask_of(highest)
        self.strengths: Final = [
            _strengths(led, self.trump_group, self.groups, ranks, highest)
            for led in range(TRUMPS + 1)
        ]

    def winner(self, row: int, led: int) -> int:
        """The position of the card that wins a row. Of two equal cards, the first wins."""
        strengths = self.strengths[led]
        winner: i64 = 0
        best: i64 = 0
        position: i64 = 0
        while row:
            digit: i64 = row & DIGIT
            strength: i64 = strengths[digit - 1]
            if strength > best:
                winner = position
                best = strength
            position += 1
            row >>= BITS
        return winner


def _group(card: Card, trump: Suit | None, is_adopted: bool) -> int:
    suit = trump if is_adopted else card.suit
    if suit is None:
        return NO_GROUP if card == JOKER else TRUMPS
    return suit_index(suit)


def _strengths(
    led: int, trumps: int, groups: list[int], ranks: list[int], highest: list[Card]
) -> list[int]:
    strengths = [
        _TRUMP + rank if group == trumps else rank if group == led else 0
        for group, rank in zip(groups, ranks, strict=True)
    ]
    for place, card in enumerate(highest):
        strengths[card.index] = _HIGHEST - place
    return strengths


@final
class Ranking:
    """The highest trump wins, or else the highest card of the suit led.

    ``order`` lists the ranks from the strongest, for all suits or in a mapping for some. Ranks
    that it leaves out come after, aces high. ``highest`` lists special cards, strongest first,
    that beat all others whatever was led. ``as_trumps`` lists cards that leave their printed suit
    for the trump suit; with no trump suit they are a suit of their own. A joker has no suit,
    unless it joins a trump suit. ``titles`` gives the players' names for such cards, which errors
    then use. Building a ranking takes a moment, so make each one a constant.

    >>> ranking = Ranking(Suit.HEARTS, highest=["JH", "JD"], as_trumps=["JD"])
    >>> ranking.suit_of(Card("JD"))
    Suit.HEARTS
    >>> ranking.winner((Card("AH"), Card("JD"), Card("AS")), Suit.HEARTS)
    1
    >>> Ranking(order="A T K Q J").winner((Card("KS"), Card("TS")), Suit.SPADES)
    1
    """

    def __init__(
        self,
        trump: Suit | None = None,
        *,
        highest: Sequence[Card | str] = (),
        as_trumps: Iterable[Card | str] = (),
        titles: Mapping[Card, str] | None = None,
        order: Iterable[Rank | int | str] | Mapping[Suit, Iterable[Rank | int | str]] = (),
    ) -> None:
        special = [as_card(c) for c in (highest.split() if isinstance(highest, str) else highest)]
        adopted = from_mask(distinct(mask_of(as_trumps)))
        orders = _orders(order)
        ranks = [_rank_number(card, orders) for card in CARDS]
        self._titles: Final = dict(titles or {})
        self._arguments: Final[Any] = (trump, special, adopted, self._titles, orders)
        self._data: Final = RankData(trump, special, adopted, ranks)
        self.trump: Final = trump
        self.highest: Final = CardSet(set(special))
        self._trumps: Final = from_mask(self._data.trumps)

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that a card counts as, or ``None`` for a joker or a trump that has none."""
        group = self._data.groups[card.index]
        return None if group in (NO_GROUP, TRUMPS) else suit_at(group)

    def cards_of(self, suit: Suit) -> CardSet:
        """Every card that counts as this suit."""
        return from_mask(self._data.members[suit_index(suit)])

    @property
    def trumps(self) -> CardSet:
        """Every card that follows a lead of trumps."""
        return self._trumps

    def strength(self, card: Card, led: Suit) -> int:
        """A number that is higher for the card that wins, and 0 for a card that cannot."""
        return self._data.strengths[suit_index(led)][card.index]

    def winner(self, cards: Sequence[Card], led: Suit) -> int:
        """The position of the winning card. Of two equal cards, the first wins."""
        return self._data.winner(row_of(tuple(cards)), suit_index(led))

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The cards by suit, trumps first, each suit from high to low."""
        first = 0 if self.trump is None else _DISPLAY.index(self.trump)
        groups = [NO_GROUP, TRUMPS, *map(suit_index, _DISPLAY[first:] + _DISPLAY[:first])]
        keyed = []
        for card in cards:
            group = self._data.groups[card.index]
            strength = 0 if group == NO_GROUP else self._data.strengths[group][card.index]
            keyed.append((groups.index(group), -strength, card))
        return tuple([entry[2] for entry in sorted(keyed)])

    @property
    def data(self) -> RankData:
        """Internal: what a ranking compiles to."""
        return self._data

    def title_of(self, card: Card) -> str | None:
        """Internal: the players' name for a card, if the ranking has one."""
        return self._titles.get(card)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, self._arguments


def _unpickled(trump: Any, highest: Any, as_trumps: Any, titles: Any, order: Any) -> Ranking:
    return Ranking(trump, highest=highest, as_trumps=as_trumps, titles=titles, order=order)


def _orders(order: Any) -> dict[Suit, list[Rank]]:
    """All thirteen ranks of each suit, from the strongest."""
    if isinstance(order, Mapping):
        given = {Suit(suit): _all_ranks(ranks) for suit, ranks in order.items()}
        return {suit: given.get(suit) or _all_ranks(()) for suit in SUITS}
    return dict.fromkeys(SUITS, _all_ranks(order))


def _all_ranks(order: Any) -> list[Rank]:
    words: Any = order.replace("10", "T").replace(" ", "") if isinstance(order, str) else order
    ranks = [Rank(rank) for rank in words]
    if len(set(ranks)) < len(ranks):
        raise ValueError(f"The order of a ranking names a rank twice: {order!r}.")
    return ranks + [rank for rank in reversed(Rank) if rank not in ranks]


def _rank_number(card: Card, orders: dict[Suit, list[Rank]]) -> int:
    """From 2 for the weakest of a suit up to 14."""
    suit, rank = card.suit, card.rank
    return _JOKERS_RANK if suit is None or rank is None else 14 - orders[suit].index(rank)
