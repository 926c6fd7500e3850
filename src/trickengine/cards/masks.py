"""Masks: sets of cards as integers, which is how the engine holds them.

Bit ``card.index`` says that a mask has the card. Each further copy has the bit a *layer* higher. So
``|``, ``&`` and ``==`` work on packs with copies as they do on sets, and a mask of the standard
pack is a small integer. A mask does not say which pack it is of.

In a *labelled* mask the copies are different cards, so a higher bit may stand alone. The hands of
a deal then share no bit, as trick play and sampling need. ``unlabelled`` forgets which is which.
"""

from __future__ import annotations

from typing import Final

from trickengine.cards.card import Card, Pack

LAYER: Final = 128
"""How many places above a card's bit lies that of its next copy."""
ONE_PACK: Final = (1 << LAYER) - 1
# The largest integer that compiled code holds in a machine word.
_SMALL: Final = 0x3FFF_FFFF_FFFF_FFFF
_SIZES: Final = bytes(map(int.bit_count, range(0x4000)))


def size_of(mask: int) -> int:
    """How many cards a mask holds."""
    if mask > 0xFF_FFFF_FFFF_FFFF:
        return mask.bit_count()
    # Compiled, that call takes five times as long as these.
    sizes = _SIZES
    low = sizes[mask & 0x3FFF] + sizes[mask >> 14 & 0x3FFF]
    return low + sizes[mask >> 28 & 0x3FFF] + sizes[mask >> 42]


def has_copies(mask: int) -> bool:
    """Whether a mask holds any card twice."""
    return mask > _SMALL and mask > ONE_PACK


def bits_in(mask: int) -> list[int]:
    """Each bit of a mask on its own, from the lowest."""
    bits = []
    while mask:
        lowest = mask & -mask
        bits.append(lowest)
        mask ^= lowest
    return bits


def card_at(bit: int, pack: Pack) -> Card:
    """The card that a single bit stands for."""
    return pack.cards[(bit.bit_length() - 1) % LAYER]


def cards_in(mask: int, pack: Pack) -> list[Card]:
    """The cards of a mask, in sorted order."""
    if mask > _SMALL and mask > ONE_PACK:
        return sorted(cards_in(mask & ONE_PACK, pack) + cards_in(mask >> LAYER, pack))
    cards, by_index = [], pack.cards
    while mask:
        lowest = mask & -mask
        cards.append(by_index[lowest.bit_length() - 1])
        mask ^= lowest
    return cards


def distinct(mask: int) -> int:
    """One copy of each card in a mask, which may be labelled."""
    while mask > _SMALL and mask > ONE_PACK:
        mask = mask & ONE_PACK | mask >> LAYER
    return mask


def all_copies(cards: int, pool: int) -> int:
    """Every copy of these cards in a pool. Either mask may be labelled."""
    cards = distinct(cards)
    if pool <= _SMALL:
        return pool & cards
    copies = cards
    for _ in range((pool.bit_length() - 1) // LAYER):
        copies = copies << LAYER | cards
    return pool & copies


def added(mask: int, cards: int) -> int:
    """The cards of both masks together."""
    if not mask & cards:
        return mask | cards
    while cards:
        carried = cards & ONE_PACK
        while carried:
            mask, carried = mask | carried, (mask & carried) << LAYER
        cards >>= LAYER
    return mask


def removed(mask: int, cards: int) -> int:
    """A mask less one copy for each copy in ``cards``."""
    if mask <= _SMALL or mask <= ONE_PACK:
        return mask & ~cards
    while cards:
        fewer = all_copies(cards & ONE_PACK, mask)
        mask = mask ^ fewer | fewer >> LAYER
        cards >>= LAYER
    return mask


def copies_in(pool: int, cards: int) -> int:
    """Copies of these cards from a labelled pool, as far as it has them. Lower copies go first."""
    if cards & pool == cards:
        return cards
    found = 0
    while cards:
        wanted = cards & ONE_PACK
        while 0 < wanted & -wanted <= pool:
            taken = wanted & pool & ~found
            found |= taken
            wanted = (wanted ^ taken) << LAYER
        cards >>= LAYER
    return found


def labelled(hands: tuple[int, ...]) -> tuple[int, ...]:
    """The hands, with the later of two that share a card holding its higher copy."""
    taken = 0
    for hand in hands:
        if taken & hand:
            break
        taken |= hand
    else:
        return hands
    taken = 0
    apart = []
    for hand in hands:
        apart.append(added(taken, hand) ^ taken)
        taken |= apart[-1]
    return tuple(apart)


def unlabelled(mask: int) -> int:
    """A labelled mask as an ordinary one."""
    if mask <= _SMALL or mask <= ONE_PACK:
        return mask
    return added(unlabelled(mask >> LAYER), mask & ONE_PACK)
