"""Deals from a seed, and the check of deals that come from elsewhere.

The derivation here is frozen: saved games go on with the deals that it gives.
"""

from __future__ import annotations

from hashlib import shake_256
from typing import Final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, cards_in, size_of
from trickengine.engine.actions import Deal
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.notation import dealt_twice

_PACKS: Final[dict[int, tuple[Card, ...]]] = {}
_MOST_PACKS: Final = 64


def _stream(label: str, seed: str, length: int) -> bytes:
    text = f"trickengine/{label}/{seed}"
    return shake_256(text.encode("utf-8", "surrogatepass")).digest(length)


def first_dealer(seed: str, players: int) -> int:
    """The seat that the seed chooses to deal first."""
    length = 4
    while True:
        for byte in _stream("dealer", seed, length):
            if byte < 256 - 256 % players:
                return byte % players
        length *= 2


def shuffled(pack: int, seed: str, number: int) -> list[Card]:
    """A Fisher-Yates shuffle that skips the bytes that would bias it."""
    in_order = _PACKS.get(pack)
    if in_order is None:
        if len(_PACKS) >= _MOST_PACKS:
            _PACKS.clear()
        in_order = _PACKS[pack] = tuple(cards_in(pack))
    # A longer digest begins with the shorter one, so starting over changes nothing.
    length = len(in_order) + 16
    while True:
        cards = list(in_order)
        left = len(cards)
        for byte in _stream(f"deal/{number}", seed, length):
            pick = byte % left
            if byte - pick + left <= 256:
                left -= 1
                card = cards[pick]
                cards[pick] = cards[left]
                cards[left] = card
                if left <= 1:
                    return cards
        length *= 2


def deal_from(cards: list[Card], players: int, hand_size: int) -> Deal:
    """Give each seat its cards in one block, from seat 0."""
    if not 0 < players * hand_size <= len(cards):
        raise ValueError(f"{len(cards)} cards do not make {players} hands of {hand_size}.")
    hands = []
    for seat in range(players):
        mask = 0
        for position in range(seat * hand_size, (seat + 1) * hand_size):
            mask |= cards[position]._bit
        hands.append(CardSet(None, mask))
    return Deal(tuple(hands), tuple(cards[players * hand_size :]))


def is_well_formed(deal: Deal) -> bool:
    """Whether a deal's fields have the types that they are declared with."""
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
        raise _invalid(f"A deal has {players} hands and then any undealt cards, not {len(hands)}.")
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
