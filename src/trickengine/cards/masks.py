"""Masks: sets of cards as integers, which is how the engine holds them.

Bit ``card.index`` says that a mask has the card, and the bit 53 places higher that it has a
second copy. So ``|``, ``&`` and ``==`` work on double packs as they do on sets, and a mask of one
pack is a small integer.

In a *labelled* mask the two copies are two cards, so the higher bit may stand alone. The hands of
a deal then share no bit, as trick play and sampling need. ``unlabelled`` forgets which is which.
"""

from __future__ import annotations

from typing import Final

from trickengine.cards.card import CARDS, Card

SECOND: Final = 53
"""How many places above a card's bit lies that of its second copy."""
ONE_PACK: Final = 0x1F_FFFF_FFFF_FFFF
JOKER_MASK: Final = 0x10_0000_0000_0000
SUIT_MASKS: Final = [0x1FFF << 13 * suit for suit in range(4)]


def size_of(mask: int) -> int:
    """How many cards a mask holds."""
    return mask.bit_count()


def bits_in(mask: int) -> list[int]:
    """Each bit of a mask on its own, from the lowest."""
    bits = []
    while mask:
        lowest = mask & -mask
        bits.append(lowest)
        mask ^= lowest
    return bits


def card_at(bit: int) -> Card:
    """The card that a single bit stands for."""
    return CARDS[(bit.bit_length() - 1) % SECOND]


def cards_in(mask: int) -> list[Card]:
    """The cards of a mask, in sorted order."""
    if mask > ONE_PACK:
        return sorted(cards_in(mask & ONE_PACK) + cards_in(mask >> SECOND))
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(CARDS[lowest.bit_length() - 1])
        mask ^= lowest
    return cards


def distinct(mask: int) -> int:
    """One copy of each card in a mask, which may be labelled."""
    return mask if mask <= ONE_PACK else (mask | mask >> SECOND) & ONE_PACK


def both_copies(mask: int) -> int:
    """Two copies of each card in a mask, which may be labelled."""
    cards = distinct(mask)
    return cards | cards << SECOND


def added(mask: int, cards: int) -> int:
    """The cards of both masks together. A third copy is dropped."""
    shared = mask & cards
    return mask | cards | (shared & ONE_PACK) << SECOND if shared else mask | cards


def removed(mask: int, cards: int) -> int:
    """A mask less one copy for each copy in ``cards``."""
    if mask <= ONE_PACK:
        return mask & ~cards
    twice = mask >> SECOND
    still_held = mask & ONE_PACK & ~cards | twice & ~(cards >> SECOND)
    return still_held | (twice & ~cards) << SECOND


def copies_in(pool: int, cards: int) -> int:
    """Copies of these cards from a labelled pool, as far as it has them. First copies go first."""
    first = cards & pool
    return first if first == cards else first | (cards & ~first & ONE_PACK) << SECOND & pool


def labelled(hands: tuple[int, ...]) -> tuple[int, ...]:
    """The hands, with the later of two that share a card holding its second copy."""
    taken = 0
    for hand in hands:
        if taken & hand:
            break
        taken |= hand
    else:
        return hands
    pool = both_copies(ONE_PACK)
    apart = []
    for hand in hands:
        copies = copies_in(pool, hand)
        apart.append(copies)
        pool ^= copies
    return tuple(apart)


def unlabelled(mask: int) -> int:
    """A labelled mask as an ordinary one."""
    return mask if mask <= ONE_PACK else added(mask & ONE_PACK, mask >> SECOND)
