"""A single card, and its place in the pack that it is from."""

from __future__ import annotations

import functools
from typing import Any, Final, final

from trickengine.cards.errors import NotationError, quote
from trickengine.cards.suits import SUITS, Colour, Rank, Suit, tidy

Design = tuple[str, Rank | None, Suit | None, str, str, Colour]
"""What is printed on a card: its text, rank, suit, name, symbol and colour."""

MOST_CARDS: Final = 128
# A card follows in a group: that of a suit, or one of these. A fifth suit has the group after them.
TRUMPS: Final = 4
"""Trumps that have no suit."""
NO_GROUP: Final = 5


@final
class Card:
    """A playing card, made from its text or from a rank and a suit.

    >>> Card("10♥") == Card(Rank.TEN, Suit.HEARTS)
    True
    >>> print(Card("jd"))
    JD

    Cards sort by suit and then by rank, which says nothing of their strength in a game. The cards
    of a game's own pack come from that pack, as in ``PACK.card("OE")``.
    """

    __slots__ = ("_bit", "_index", "_pack")

    def __init__(self, card: object, suit: object = None, _pack: Pack | None = None) -> None:
        if _pack is None:
            same = as_card(card if suit is None else _text_of(card, suit))
            card, _pack = same._index, same._pack
        index: int = card  # type: ignore[assignment]
        self._index: Final[int] = index
        self._bit: Final[int] = 1 << index
        self._pack: Final[Pack] = _pack

    @property
    def rank(self) -> Rank | None:
        """``None`` for a card of no suit, such as the joker."""
        return self._pack.rank_at[self._index]

    @property
    def suit(self) -> Suit | None:
        """The printed suit, or ``None`` for a joker. A game may count it as another."""
        return self._pack.suit_at[self._index]

    @property
    def name(self) -> str:
        """How it is read aloud, such as ``jack of diamonds``."""
        return self._pack.designs[self._index][3]

    @property
    def symbol(self) -> str:
        """The sign on its face, which is usually its suit's."""
        return self._pack.designs[self._index][4]

    @property
    def colour(self) -> Colour:
        """The colour in which it is drawn."""
        return self._pack.designs[self._index][5]

    @property
    def origin(self) -> Pack:
        """Internal: the pack that it is from."""
        return self._pack

    @property
    def index(self) -> int:
        """Internal: its place among the ``cards`` of its pack."""
        return self._index

    @property
    def bit(self) -> int:
        """Internal: the mask of one card."""
        return self._bit

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self._index == other._index and self._pack is other._pack

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Card):
            raise TypeError(f"A card sorts only among cards, not with {quote(other)}.")
        return self._index < other._index

    def __le__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._index <= other._index

    def __gt__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._index > other._index

    def __ge__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._index >= other._index

    def __hash__(self) -> int:
        return self._index

    def __str__(self) -> str:
        return self._pack.texts[self._index]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')" if self._pack is STANDARD else f"<Card {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        if self._pack is STANDARD:
            return Card, (str(self),)
        return Card, (self._index, None, self._pack)


@final
class Pack:
    """Each different card of a pack, in its place, and the reading of their text.

    How many copies a game plays with is up to its ``CardSet``. Packs compare by identity, which
    ``pack_with`` keeps.
    """

    def __init__(self, designs: tuple[Design, ...]) -> None:
        self.designs: Final = designs
        self.texts: Final = [design[0] for design in designs]
        self.rank_at: Final = [design[1] for design in designs]
        self.suit_at: Final = [design[2] for design in designs]
        self.suits: Final = tuple(dict.fromkeys([s for s in self.suit_at if s is not None]))
        self.ranks: Final = tuple({str(r): r for r in self.rank_at if r is not None}.values())
        groups: list[Suit | None] = [None] * (NO_GROUP + 1)
        groups[: min(len(self.suits), TRUMPS)] = self.suits[:TRUMPS]
        self.groups: Final = groups + list(self.suits[TRUMPS:])
        """The suit of each group."""
        self.every: Final = (1 << len(designs)) - 1
        self._masks: Final[dict[Suit | None, int]] = dict.fromkeys([None, *self.suits], 0)
        for index, suit in enumerate(self.suit_at):
            self._masks[suit] |= 1 << index
        self.jokers: Final = self._masks[None]
        """The mask of the cards that have no suit."""
        self.cards: tuple[Card, ...] = ()
        self.pairs: list[list[tuple[Card, ...]]] = []
        """Every tuple of up to two cards, by the second and the first. Place 0 is for no card."""
        self._by_text: dict[str, Card] = {}

    def fill(self) -> Pack:
        """Make the cards, which need their pack to exist."""
        self.cards = tuple([Card(index, None, self) for index in range(len(self.designs))])
        alone: list[tuple[Card, ...]] = [(), *[(card,) for card in self.cards]]
        self.pairs = [[first + second for first in alone] for second in alone]
        for card in self.cards:
            self._by_text[tidy(f"{card.rank or ''}{card.symbol}")] = card
        # A symbol that several cards share names none of them.
        for card in self.cards:
            text = tidy(f"{card.rank or ''}{card.symbol}")
            if card.rank is None or self._by_text.get(text) is not card:
                self._by_text.pop(text, None)
        self._by_text.update({str(card): card for card in self.cards})
        return self

    def card(self, card: object) -> Card:
        """A card of this pack, given the card or its text."""
        if isinstance(card, Card):
            if card._pack is not self:
                raise mixed_packs(card)
            return card
        if isinstance(card, str):
            found = self._by_text.get(card)
            if found is None:
                text = "".join(tidy(card).split())
                found = self._by_text.get(text) or self._by_text.get(text.replace("10", "T"))
            if found is not None:
                return found
        if self is STANDARD:
            hint = "write a rank and a suit, such as 9C, TH or AS, or JK for the joker"
        else:
            hint = f"those of this pack are written like {self.texts[0]} and {self.texts[-1]}"
        raise NotationError(f"{quote(card)} is not a card: {hint}.")

    def suit(self, suit: Any) -> Suit:
        """A suit of this pack, given the suit, or its letter, symbol or name."""
        if self is STANDARD and not isinstance(suit, Suit):
            return Suit(suit)
        text = tidy(suit) if isinstance(suit, str) else None
        for each in self.suits:
            if each is suit or (text and text in (str(each), each.name, tidy(each.symbol))):
                return each
        letters = ", ".join([str(each) for each in self.suits])
        raise NotationError(f"{quote(suit)} is not a suit of this pack, which has {letters}.")

    def rank(self, rank: Any) -> Rank:
        """A rank of this pack, given the rank or its text."""
        if self is STANDARD:
            return Rank(rank)
        text = tidy(str(rank)) if isinstance(rank, (str, int)) else ""
        for spelling in (text, text.replace("10", "T")):
            for each in self.ranks:
                if str(each) == spelling:
                    return each
        raise NotationError(f"{quote(rank)} is not a rank of this pack.")

    def members_of(self, kind: Any) -> list[Any]:
        """The values of an enum, where those of ``Suit`` and ``Rank`` are this pack's."""
        return list(self.suits if kind is Suit else self.ranks if kind is Rank else kind)

    def group_of(self, suit: Suit) -> int:
        """The group of a suit."""
        for group, each in enumerate(self.groups):
            if each is suit:
                return group
        return self.group_of(self.suit(suit))

    def mask_of_suit(self, suit: Suit) -> int:
        """The mask of the cards that have a suit printed on them."""
        return self._masks[suit]

    def __reduce__(self) -> tuple[object, ...]:
        return pack_with, (self.designs,)


def mixed_packs(cards: object) -> NotationError:
    """The error for cards that are put with those of another pack."""
    return NotationError(
        f"{quote(str(cards))} is from another pack. The cards of a game's own pack come from that "
        "pack, as in PACK.card('AS') or PACK & 'AS KS'."
    )


def _text_of(rank: Any, suit: Any) -> str:
    return f"{Rank(rank)}{STANDARD.suit(suit)}"


def usual_design(rank: Rank, suit: Suit, rank_name: str | None = None) -> Design:
    """A card that has nothing but its rank and suit to show."""
    is_court = Rank.TEN < rank <= Rank.ACE and not str(rank).isdecimal()
    word = rank_name or (rank.name.lower() if is_court else "10" if rank == 10 else str(rank))
    return f"{rank}{suit}", rank, suit, f"{word} of {suit.plural}", suit.symbol, suit.colour


def _new_pack(designs: tuple[Design, ...]) -> Pack:
    return Pack(designs).fill()


_packs: Final = functools.cache(_new_pack)


def pack_with(designs: tuple[Design, ...]) -> Pack:
    """The one pack that has these cards."""
    return _packs(designs)


_JOKER: Final[Design] = ("JK", None, None, "joker", "★", "black")
STANDARD: Final = pack_with((*[usual_design(r, suit) for suit in SUITS for r in Rank], _JOKER))
"""The 52 French cards and the joker."""
JOKER: Final = STANDARD.cards[52]


def as_card(card: object) -> Card:
    """A card of any pack, or a standard one from its text."""
    return card if isinstance(card, Card) else STANDARD.card(card)
