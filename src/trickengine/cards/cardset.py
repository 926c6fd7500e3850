"""Sets of cards, and packs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import Final, final

from trickengine.cards.card import CARDS, Card, as_card, suit_index
from trickengine.cards.errors import NotationError, quote
from trickengine.cards.masks import (
    JOKER_MASK,
    ONE_PACK,
    SUIT_MASKS,
    added,
    both_copies,
    cards_in,
    removed,
    size_of,
    unlabelled,
)
from trickengine.cards.suits import Rank, Suit


def mask_of(cards: object) -> int:
    """The mask of a set, a card, text or an iterable."""
    if isinstance(cards, CardSet):
        return cards._mask
    if isinstance(cards, Card):
        return cards._bit
    return _with_each(0, cards)


def _with_each(mask: int, cards: object) -> int:
    for card in _each(cards):
        more = added(mask, as_card(card)._bit)
        if more == mask:
            raise NotationError(f"A set holds at most two copies of {Card(card)}.")
        mask = more
    return mask


def from_mask(mask: int) -> CardSet:
    """The set of a mask."""
    return CardSet(None, mask)


def _each(cards: object) -> Iterable[object]:
    if isinstance(cards, str):
        return cards.split()
    if isinstance(cards, Card):
        return [cards]
    if not isinstance(cards, Iterable):
        raise NotationError(f"{quote(cards)} is not a set of cards.")
    return cards


@final
class CardSet:
    """An immutable set of cards, made from text or from any iterable of cards.

    It iterates in sorted order. Its operators take anything that it can be made from.

    >>> hand = CardSet("AS 9c 10♥")
    >>> print(hand - "AS")
    9C TH
    >>> "TH" in hand
    True

    For double packs it can hold a card twice, and does so if it is given twice. ``+`` adds a copy,
    and ``-`` takes one away. ``&`` and ``|`` keep the smaller and the larger number of copies.

    >>> print(hand + "AS" + CardSet("KS KS") - "KS")
    9C TH KS AS AS
    """

    __slots__ = ("_mask",)

    def __init__(self, cards: object = None, _mask: int = 0) -> None:
        self._mask: Final[int] = _mask if cards is None else mask_of(cards)

    def of_suit(self, suit: object) -> CardSet:
        """The cards of this printed suit."""
        return self._among(SUIT_MASKS[suit_index(Suit(suit))])

    def of_rank(self, *ranks: object) -> CardSet:
        """The cards of any of these ranks."""
        wanted = [Rank(rank) for rank in ranks]  # type: ignore[arg-type]
        return self._among(mask_of([card for card in CARDS if card.rank in wanted]))

    def _among(self, mask: int) -> CardSet:
        return CardSet(None, self._mask & (mask if self._mask <= ONE_PACK else both_copies(mask)))

    def isdisjoint(self, other: object) -> bool:
        """Whether the two have no card in common."""
        return not self._mask & mask_of(other)

    def __contains__(self, card: object) -> bool:
        return self._mask & as_card(card)._bit != 0

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self._mask))

    def __len__(self) -> int:
        return size_of(self._mask)

    def __bool__(self) -> bool:
        return self._mask != 0

    def __and__(self, other: object) -> CardSet:
        return CardSet(None, self._mask & mask_of(other))

    def __or__(self, other: object) -> CardSet:
        return CardSet(None, self._mask | mask_of(other))

    def __add__(self, other: object) -> CardSet:
        return CardSet(None, _with_each(self._mask, other))

    def __sub__(self, other: object) -> CardSet:
        return CardSet(None, removed(self._mask, mask_of(other)))

    def __xor__(self, other: object) -> CardSet:
        return CardSet(None, unlabelled(self._mask ^ mask_of(other)))

    def __rand__(self, other: object) -> CardSet:
        return CardSet(None, mask_of(other) & self._mask)

    def __ror__(self, other: object) -> CardSet:
        return CardSet(None, mask_of(other) | self._mask)

    def __rsub__(self, other: object) -> CardSet:
        return CardSet(None, removed(mask_of(other), self._mask))

    def __rxor__(self, other: object) -> CardSet:
        return self ^ other

    def __le__(self, other: object) -> bool:
        return not self._mask & ~mask_of(other)

    def __ge__(self, other: object) -> bool:
        return not mask_of(other) & ~self._mask

    def __lt__(self, other: object) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: object) -> bool:
        return self >= other and not self <= other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self._mask == other._mask
        is_set = isinstance(other, (set, frozenset)) and self._mask <= ONE_PACK
        return is_set and frozenset(cards_in(self._mask)) == other

    def __hash__(self) -> int:
        return hash(frozenset(cards_in(self._mask)))

    def __str__(self) -> str:
        return " ".join([str(card) for card in cards_in(self._mask)])

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet, (None, self._mask)


Set.register(CardSet)  # type: ignore[attr-defined,unused-ignore]


def pack(lowest_rank: object = 2, *, joker: object = False) -> CardSet:
    """The four suits from ``lowest_rank`` up to the ace, with or without a joker.

    >>> len(pack()), len(pack(9, joker=True)), len(pack(9) + pack(9))
    (52, 25, 48)
    """
    # Games make their pack whenever they are asked for it, and calling an enum is slow.
    is_number = type(lowest_rank) is int and 2 <= lowest_rank <= 14
    skipped: int = int(lowest_rank if is_number else Rank(lowest_rank)) - 2  # type: ignore[arg-type,call-overload]
    suit = 0x1FFF >> skipped << skipped
    return CardSet(None, suit | suit << 13 | suit << 26 | suit << 39 | (JOKER_MASK if joker else 0))
