"""Deals from a seed, and the check of deals that come from elsewhere.

The derivation here is frozen: saved games go on with the deals that it gives.
"""

from __future__ import annotations

from hashlib import blake2b
from typing import Any, Final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, cards_in, size_of
from trickengine.engine.actions import Deal
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.notation import dealt_twice, wrong_hand_count

# A byte picks fairly among n things only if it is below the last whole multiple of n.
_FAIR_BELOW: Final = [0] + [256 - 256 % count for count in range(1, 54)]


def _block(label: str) -> bytes:
    return blake2b(label.encode("utf-8", "surrogatepass")).digest()


def first_dealer(seed: str, players: int) -> int:
    """The seat that the seed chooses to deal first."""
    block = 0
    while True:
        for byte in _block(f"trickengine/dealer/{block}/{seed}"):
            if byte < _FAIR_BELOW[players]:
                return byte % players
        block += 1


def shuffle(pack: list[Card], players: int, hand_size: int, seed: str, number: int) -> Deal:
    """Draw from a sorted pack, card by card: each seat's hand in turn, then the undealt cards."""
    pool = pack.copy()
    left = len(pool)
    if not 0 < players * hand_size <= left:
        raise ValueError(f"{left} cards do not make {players} hands of {hand_size}.")
    hands: list[CardSet] = []
    undealt: list[Card] = []
    rest = left - players * hand_size
    hand_ends = left - hand_size
    hand = block = 0
    while left:
        for byte in _block(f"trickengine/deal/{number}/{block}/{seed}"):
            if byte >= _FAIR_BELOW[left]:
                continue
            card = pool.pop(byte % left)
            left -= 1
            if left > hand_ends:
                hand += card._bit
                continue
            if left < rest:
                undealt.append(card)
            else:
                hands.append(CardSet(None, hand + card._bit))
                hand_ends = left if left == rest else left - hand_size
                hand = 0
            if not left:
                break
        block += 1
    return Deal(tuple(hands), tuple(undealt))


def is_well_formed(deal: Any) -> bool:
    """Whether a deal's fields have the types that they are declared with.

    Compiled code that knew it for a ``Deal`` would raise on reading a field of another type.
    """
    hands: object = deal.hands
    undealt: object = deal.undealt
    if not isinstance(hands, tuple) or not isinstance(undealt, tuple):
        return False
    for hand in hands:
        if not isinstance(hand, CardSet):
            return False
    for card in undealt:  # noqa: SIM110 - the plain build runs a loop faster than all()
        if not isinstance(card, Card):
            return False
    return True


def check_deal(deal: Deal, pack: int, players: int, hand_size: int) -> None:
    """Refuse a deal unless it shares out exactly the pack, in hands of the right size."""
    hands = deal.hands
    if len(hands) != players:
        raise wrong_hand_count(len(hands), players)
    dealt = 0
    for seat, hand in enumerate(hands):
        mask = hand._mask
        if dealt & mask:
            raise dealt_twice(cards_in(dealt & mask)[0])
        if size_of(mask) != hand_size:
            raise _invalid(f"Each seat gets {hand_size} cards, but seat {seat} has {len(hand)}.")
        dealt |= mask
    for card in deal.undealt:
        if dealt & card._bit:
            raise dealt_twice(card)
        dealt |= card._bit
    if dealt & ~pack:
        raise _invalid(f"The pack of this game has no {CardSet(None, dealt & ~pack)}.")
    if dealt != pack:
        raise _invalid(
            f"A deal places every card, but this one lacks {CardSet(None, pack ^ dealt)}."
        )


def _invalid(message: str) -> IllegalActionError:
    return IllegalActionError("invalid_deal", message)
