"""Sets of cards, and the standard pack."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Set
from typing import Any, Final, final

from trickengine._native import mypyc_attr
from trickengine.cards.card import MOST_CARDS, STANDARD, Card, Pack, mixed_packs
from trickengine.cards.errors import NotationError, quote
from trickengine.cards.masks import (
    LAYER,
    added,
    all_copies,
    cards_in,
    has_copies,
    removed,
    size_of,
    unlabelled,
)
from trickengine.cards.suits import Rank


def mask_of(cards: object) -> int:
    """The mask of a set, a card or an iterable, whatever its pack."""
    if isinstance(cards, CardSet):
        return cards._mask
    if isinstance(cards, Card):
        return cards._bit
    return _read(cards, STANDARD)._mask


def mask_in(cards: object, pack: Pack) -> int:
    """The mask of cards that have to be from a pack, by which their text is read."""
    if isinstance(cards, Card) and cards._pack is pack:
        return cards._bit
    found = cards if isinstance(cards, CardSet) else _read(cards, pack)
    if found._pack is not pack and found._mask:
        raise mixed_packs(found)
    return found._mask


def from_mask(mask: int, pack: Pack) -> CardSet:
    """The set of a mask."""
    return CardSet(None, mask, pack)


def _read(cards: object, pack: Pack) -> CardSet:
    """Text is read by this pack, unless a card of another comes first."""
    if isinstance(cards, CardSet):
        return cards
    if isinstance(cards, Card):
        return CardSet(None, cards._bit, cards._pack)
    # The usual kinds come first, as the test for any iterable is slow.
    is_usual = isinstance(cards, (list, tuple, str))
    if not (is_usual or isinstance(cards, Iterable)):
        raise NotationError(f"{quote(cards)} is not a set of cards.")
    mask = 0
    each: Any = cards.split() if isinstance(cards, str) else cards
    for given in each:
        if not mask and isinstance(given, Card):
            pack = given._pack
        card = pack.card(given)
        mask = added(mask, card._bit)
        if mask.bit_length() > LAYER * MOST_CARDS:
            raise NotationError(f"A set holds at most {MOST_CARDS} copies of {card}.")
    return CardSet(None, mask, pack)


@final
@mypyc_attr(free_list_len=1)
class CardSet:
    """An immutable set of cards, made from text or from any iterable of cards.

    It iterates in sorted order. Its operators take anything that it can be made from, and read text
    by the pack that the set is from.

    >>> hand = CardSet("AS 9c 10♥")
    >>> print(hand - "AS")
    9C TH
    >>> "TH" in hand
    True

    It holds a card as often as it is given it. ``+`` adds a copy, and ``-`` takes one away. ``&``
    and ``|`` keep the smaller and the larger number of copies.

    >>> print(hand + "AS" + CardSet("KS KS") - "KS")
    9C TH KS AS AS
    """

    __slots__ = ("_mask", "_pack")

    def __init__(self, cards: object = None, _mask: int = 0, _pack: Pack | None = None) -> None:
        if cards is not None:
            read = _read(cards, _pack or STANDARD)
            _mask, _pack = read._mask, read._pack
        elif _pack is None:
            # The pickles of 1.0 and 1.1 hold a mask whose second copies lie 53 places up.
            _mask, _pack = _mask & STANDARD.every | _mask >> 53 << LAYER, STANDARD
        self._mask: Final[int] = _mask
        self._pack: Final[Pack] = _pack

    def card(self, text: object) -> Card:
        """The card that has this text, in the pack that the set is from."""
        return self._pack.card(text)

    def of_suit(self, suit: object) -> CardSet:
        """The cards of this printed suit."""
        return self._among(self._pack.mask_of_suit(self._pack.suit(suit))) if self._mask else self

    def of_rank(self, *ranks: object) -> CardSet:
        """The cards of any of these ranks."""
        if not self._mask:
            return self
        wanted = [self._pack.rank(rank) for rank in ranks]
        return self._among(sum([card._bit for card in self._pack.cards if card.rank in wanted]))

    @property
    def origin(self) -> Pack:
        """Internal: the pack that it is from. An empty set goes with the cards of any."""
        return self._pack

    def _among(self, mask: int) -> CardSet:
        return CardSet(None, all_copies(mask, self._mask), self._pack)

    def _beside(self, other: object) -> CardSet:
        """The other side of an operator, as a set of the pack that the result is from."""
        theirs = other if isinstance(other, CardSet) else _read(other, self._pack)
        if theirs._pack is self._pack:
            return theirs
        if theirs._mask and self._mask:
            raise mixed_packs(theirs if self._pack is not STANDARD else self)
        is_theirs = theirs._mask or (not self._mask and self._pack is STANDARD)
        return theirs if is_theirs else CardSet(None, 0, self._pack)

    def isdisjoint(self, other: object) -> bool:
        """Whether the two have no card in common."""
        return not self._mask & self._beside(other)._mask

    def __contains__(self, card: object) -> bool:
        if isinstance(card, Card) and (card._pack is self._pack or not self._mask):
            return self._mask & card._bit != 0
        return self._mask & self._pack.card(card)._bit != 0

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_in(self._mask, self._pack))

    def __len__(self) -> int:
        return size_of(self._mask)

    def __bool__(self) -> bool:
        return self._mask != 0

    def __and__(self, other: object) -> CardSet:
        theirs = self._beside(other)
        return CardSet(None, self._mask & theirs._mask, theirs._pack)

    def __or__(self, other: object) -> CardSet:
        theirs = self._beside(other)
        return CardSet(None, self._mask | theirs._mask, theirs._pack)

    def __add__(self, other: object) -> CardSet:
        theirs = self._beside(other)
        return CardSet(None, added(self._mask, theirs._mask), theirs._pack)

    def __sub__(self, other: object) -> CardSet:
        theirs = self._beside(other)
        return CardSet(None, removed(self._mask, theirs._mask), theirs._pack)

    def __xor__(self, other: object) -> CardSet:
        theirs = self._beside(other)
        return CardSet(None, unlabelled(self._mask ^ theirs._mask), theirs._pack)

    def __rand__(self, other: object) -> CardSet:
        return self._beside(other).__and__(self)

    def __ror__(self, other: object) -> CardSet:
        return self._beside(other).__or__(self)

    def __rsub__(self, other: object) -> CardSet:
        return self._beside(other).__sub__(self)

    def __rxor__(self, other: object) -> CardSet:
        return self ^ other

    def __le__(self, other: object) -> bool:
        return not self._mask & ~self._beside(other)._mask

    def __ge__(self, other: object) -> bool:
        return not self._beside(other)._mask & ~self._mask

    def __lt__(self, other: object) -> bool:
        return self <= other and not self >= other

    def __gt__(self, other: object) -> bool:
        return self >= other and not self <= other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, CardSet):
            return self._mask == other._mask and (self._pack is other._pack or not self._mask)
        is_set = isinstance(other, (set, frozenset)) and not has_copies(self._mask)
        return is_set and frozenset(cards_in(self._mask, self._pack)) == other

    def __hash__(self) -> int:
        return hash(frozenset(cards_in(self._mask, self._pack)))

    def __str__(self) -> str:
        return " ".join([str(card) for card in cards_in(self._mask, self._pack)])

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"CardSet('{self}')" if self._pack is STANDARD else f"<CardSet {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        return CardSet, (str(self),) if self._pack is STANDARD else (str(self), 0, self._pack)


Set.register(CardSet)  # type: ignore[attr-defined,unused-ignore]


def pack(lowest_rank: object = 2, *, joker: object = False) -> CardSet:
    """The four suits from ``lowest_rank`` up to the ace, with or without a joker.

    >>> len(pack()), len(pack(9, joker=True)), len(pack(9) + pack(9))
    (52, 25, 48)
    """
    # Games make their pack whenever they are asked for it, and calling an enum is slow.
    is_number = type(lowest_rank) is int and 2 <= lowest_rank <= 14
    lowest: Any = lowest_rank if is_number else int(Rank(lowest_rank))
    skipped: int = lowest - 2
    suit = 0x1FFF >> skipped << skipped
    cards = suit | suit << 13 | suit << 26 | suit << 39
    return CardSet(None, cards | STANDARD.jokers if joker else cards, STANDARD)
