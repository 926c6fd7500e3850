"""How cards fall into suits, and which beats which, under one contract."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, final

from trickengine.cards.card import NO_GROUP, STANDARD, TRUMPS, Card, Pack
from trickengine.cards.cardset import CardSet, from_mask, mask_in, mask_of
from trickengine.cards.masks import cards_in, distinct
from trickengine.cards.rows import BITS, DIGIT, row_of
from trickengine.cards.suits import Rank, Suit

if TYPE_CHECKING:
    from mypy_extensions import i64

# Red and black alternate in a sorted hand.
_DISPLAY: Final = [Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS]


@final
class RankData:
    """A ranking as numbers, for the kernel and the searches.

    ``groups[card]`` is the group in which a card follows, ``members[group]`` the mask of a group,
    and ``strengths[led][card]`` is higher for the card that wins. ``powers[card]`` is its strength
    where its own group is led. Cards go by their index.
    """

    def __init__(
        self,
        pack: Pack,
        trump: Suit | None,
        highest: list[Card],
        suits: list[Suit | None],
        adopted: int,
        ranks: list[int],
    ) -> None:
        self.pack: Final = pack
        self.trump_group: Final = TRUMPS if trump is None else pack.group_of(trump)
        self.groups: Final = [
            _group(card, trump if adopted & card.bit else suits[card.index]) for card in pack.cards
        ]
        self.members: Final = [0] * len(pack.groups)
        for index, group in enumerate(self.groups):
            # Before a lead there is no group to follow.
            self.members[group] |= 0 if group == NO_GROUP else 1 << index
        self.trumps: Final = self.members[self.trump_group]
        self.highest: Final = mask_of(highest)
        self.strengths: Final = [
            _strengths(led, self.trump_group, self.groups, ranks, highest)
            for led in range(len(pack.groups))
        ]
        self.powers: Final = [
            self.strengths[TRUMPS if group == NO_GROUP else group][index]
            for index, group in enumerate(self.groups)
        ]
        self._above: Final = [-1] * len(pack.cards)

    def alike(self, group: int) -> int:
        """The mask of a group's cards, where those that follow in none make one too."""
        return self.members[group] if group != NO_GROUP else self.pack.every - sum(self.members)

    def above(self, card: Card) -> int:
        """The mask of the cards of its own group that beat a card."""
        mask = self._above[card.index]
        if mask < 0:
            power, rivals = self.powers[card.index], self.alike(self.groups[card.index])
            mask = mask_of([c for c in cards_in(rivals, self.pack) if self.powers[c.index] > power])
            self._above[card.index] = mask
        return mask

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


def _group(card: Card, suit: Suit | None) -> int:
    if suit is None:
        return NO_GROUP if card.suit is None else TRUMPS
    return card.origin.group_of(suit)


def _strengths(
    led: int, trumps: int, groups: list[int], ranks: list[int], highest: list[Card]
) -> list[int]:
    trump = max(20, *ranks)
    strengths = [
        trump + rank if group == trumps else rank if group == led != NO_GROUP else 0
        for group, rank in zip(groups, ranks, strict=True)
    ]
    for place, card in enumerate(highest):
        strengths[card.index] = max(100, 2 * trump + len(highest)) - place
    return strengths


@final
class Ranking:
    """The highest trump wins, or else the highest card of the suit led.

    ``order`` lists the ranks from the strongest, for all suits or in a mapping for some. Ranks
    that it leaves out come after, in the pack's order. ``highest`` lists special cards, strongest
    first, that beat all others whatever was led. ``as_trumps`` lists cards that leave their printed
    suit for the trump suit; with no trump suit they are a suit of their own. A joker has no suit,
    unless it joins a trump suit, or ``as_suit`` maps it to another, where it ranks first.
    ``titles`` gives the players' names for such cards, which errors then use. A game with its own
    ``pack`` gives it, and it reads all the text here. Building a ranking takes a moment, so make
    each one a constant.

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
        pack: CardSet | None = None,
        as_suit: Mapping[Card, Suit] | Mapping[str, Suit] | None = None,
    ) -> None:
        own = STANDARD if pack is None else pack.origin
        special = [own.card(c) for c in (highest.split() if isinstance(highest, str) else highest)]
        adopted = from_mask(distinct(mask_in(as_trumps, own)), own)
        orders = _orders(order, own)
        ranks = [_rank_number(card, orders) for card in own.cards]
        self._titles: Final = dict(titles or {})
        moved = {own.card(card): own.suit(suit) for card, suit in (as_suit or {}).items()}
        suits = [moved.get(card, card.suit) for card in own.cards]
        self._arguments: Final[Any] = (trump, special, adopted, self._titles, orders, pack, moved)
        self._data: Final = RankData(own, trump, special, suits, mask_of(adopted), ranks)
        self.trump: Final = trump
        self.highest: Final = from_mask(mask_of(set(special)), own)
        self._trumps: Final = from_mask(self._data.trumps, own)

    def suit_of(self, card: Card) -> Suit | None:
        """The suit that a card counts as, or ``None`` for a joker or a trump that has none."""
        data = self._data
        return data.pack.groups[data.groups[data.pack.card(card).index]]

    def cards_of(self, suit: Suit) -> CardSet:
        """Every card that counts as this suit."""
        data = self._data
        return from_mask(data.members[data.pack.group_of(suit)], data.pack)

    @property
    def trumps(self) -> CardSet:
        """Every card that follows a lead of trumps."""
        return self._trumps

    def strength(self, card: Card, led: Suit) -> int:
        """A number that is higher for the card that wins, and 0 for a card that cannot."""
        data = self._data
        return data.strengths[data.pack.group_of(led)][data.pack.card(card).index]

    def winner(self, cards: Sequence[Card], led: Suit) -> int:
        """The position of the winning card. Of two equal cards, the first wins."""
        return self._data.winner(row_of(tuple(cards)), self._data.pack.group_of(led))

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]:
        """The cards by suit, trumps first, each suit from high to low."""
        pack = self._data.pack
        suits = _DISPLAY if pack is STANDARD else list(pack.suits)
        first = 0 if self.trump is None else suits.index(self.trump)
        groups = [NO_GROUP, TRUMPS, *[pack.group_of(s) for s in suits[first:] + suits[:first]]]
        keyed = []
        for card in cards:
            group = self._data.groups[pack.card(card).index]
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


def _unpickled(
    trump: Any,
    highest: Any,
    as_trumps: Any,
    titles: Any,
    order: Any,
    pack: Any = None,
    as_suit: Any = None,
) -> Ranking:
    return Ranking(
        trump,
        highest=highest,
        as_trumps=as_trumps,
        titles=titles,
        order=order,
        pack=pack,
        as_suit=as_suit,
    )


def _orders(order: Any, pack: Pack) -> dict[Suit, list[Rank]]:
    """All the ranks of each suit, from the strongest."""
    usual = [] if isinstance(order, Mapping) else _ranks(order, pack)
    given = dict.fromkeys(pack.suits, usual)
    if isinstance(order, Mapping):
        given.update({pack.suit(suit): _ranks(ranks, pack) for suit, ranks in order.items()})
    orders = {}
    for suit, first in given.items():
        every: list[Any] = [card.rank for card in reversed(pack.cards) if card.suit is suit]
        orders[suit] = [r for r in first if r in every] + [r for r in every if r not in first]
    return orders


def _ranks(order: Any, pack: Pack) -> list[Rank]:
    words: Any = order
    if isinstance(order, str):
        words = order.replace("10", "T").replace(" ", "") if pack is STANDARD else order.split()
    ranks = [pack.rank(rank) for rank in words]
    if len(set(ranks)) < len(ranks):
        raise ValueError(f"The order of a ranking names a rank twice: {order!r}.")
    return ranks


def _rank_number(card: Card, orders: dict[Suit, list[Rank]]) -> int:
    """From 2 for the weakest of a suit. A card of no suit is above them all."""
    suit, rank = card.suit, card.rank
    if suit is None or rank is None:
        return max([len(ranks) for ranks in orders.values()], default=0) + 2
    return len(orders[suit]) + 1 - orders[suit].index(rank)
