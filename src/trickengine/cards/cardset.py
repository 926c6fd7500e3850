"""Sets of cards, held as bit masks, and packs."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import Final, final

from trickengine.cards.card import CARDS, Card, index_of
from trickengine.cards.errors import NotationError, quote
from trickengine.cards.suits import Rank, Suit

SUIT_MASKS: Final = (0x1FFF, 0x1FFF << 13, 0x1FFF << 26, 0x1FFF << 39)
JOKER_MASK: Final = 1 << 52
FULL_MASK: Final = (1 << 53) - 1


def cards_in(mask: int) -> list[Card]:
    """The cards of a mask, in sorted order."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(CARDS[lowest.bit_length() - 1])
        mask ^= lowest
    return cards


def size_of(mask: int) -> int:
    """How many cards a mask holds."""
    return mask.bit_count()


def mask_of(cards: object) -> int:
    """The mask of a set, a card, text or an iterable of cards."""
    if isinstance(cards, CardSet):
        return cards._mask
    if isinstance(cards, Card):
        return cards._bit
    if isinstance(cards, str):
        cards = cards.split()
    if not isinstance(cards, Iterable):
        raise NotationError(f"{quote(cards)} is not a set of cards.")
    mask = 0
    for card in cards:
        mask |= CARDS[index_of(card)]._bit
    return mask


@final
class CardSet:
    """An immutable set of cards, made from text or from any iterable of cards.

    It iterates in sorted order. Its operators take anything that it can be made from.

    >>> hand = CardSet("AS 9c 10♥")
    >>> print(hand - "AS")
    9C TH
    >>> "TH" in hand
    True
    """

    __slots__ = ("_mask",)

    def __init__(self, cards: object = None, _mask: int = 0) -> None:
        self._mask: Final[int] = _mask if cards is None else mask_of(cards)

    def of_suit(self, suit: object) -> CardSet:
        """The cards of this printed suit."""
        return CardSet(None, self._mask & SUIT_MASKS[Suit(suit)._index])

    def of_rank(self, *ranks: object) -> CardSet:
        """The cards of any of these ranks."""
        wanted = [Rank(rank) for rank in ranks]  # type: ignore[arg-type]
        return CardSet([card for card in cards_in(self._mask) if card.rank in wanted])

    def isdisjoint(self, other: object) -> bool:
        """Whether the two have no card in common."""
        return not self._mask & mask_of(other)

    def __contains__(self, card: object) -> bool:
        return self._mask & CARDS[index_of(card)]._bit != 0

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

    def __sub__(self, other: object) -> CardSet:
        return CardSet(None, self._mask & ~mask_of(other))

    def __xor__(self, other: object) -> CardSet:
        return CardSet(None, self._mask ^ mask_of(other))

    def __rand__(self, other: object) -> CardSet:
        return CardSet(None, mask_of(other) & self._mask)

    def __ror__(self, other: object) -> CardSet:
        return CardSet(None, mask_of(other) | self._mask)

    def __rsub__(self, other: object) -> CardSet:
        return CardSet(None, mask_of(other) & ~self._mask)

    def __rxor__(self, other: object) -> CardSet:
        return CardSet(None, mask_of(other) ^ self._mask)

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
        return isinstance(other, (set, frozenset)) and frozenset(cards_in(self._mask)) == other

    def __hash__(self) -> int:
        return hash(frozenset(cards_in(self._mask)))

    def __str__(self) -> str:
        return " ".join([str(card) for card in cards_in(self._mask)])

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"CardSet('{self}')"

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet, (str(self),)


Set.register(CardSet)  # type: ignore[attr-defined,unused-ignore]


def pack(lowest_rank: object = 2, *, joker: object = False) -> CardSet:
    """The four suits from ``lowest_rank`` up to the ace, with or without a joker.

    >>> len(pack()), len(pack(9, joker=True))
    (52, 25)
    """
    skipped = int(Rank(lowest_rank)) - 2  # type: ignore[arg-type]
    suit = 0x1FFF >> skipped << skipped
    return CardSet(None, suit | suit << 13 | suit << 26 | suit << 39 | (JOKER_MASK if joker else 0))
