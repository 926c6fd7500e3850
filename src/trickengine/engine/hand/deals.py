"""Deals from a seed, and the check of deals that come from elsewhere.

The derivation here is frozen: saved games go on with the deals that it gives.
"""

from __future__ import annotations

from hashlib import blake2b
from typing import TYPE_CHECKING, Any, Final

from trickengine.cards.card import MOST_CARDS, Card, Pack
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import card_at, removed, unlabelled
from trickengine.engine.errors import IllegalActionError, listed
from trickengine.engine.values.actions import Deal
from trickengine.engine.values.caching import builder_of
from trickengine.engine.values.notation import deal_card, wrong_hand_count
from trickengine.engine.values.refusals import invalid_deal

if TYPE_CHECKING:
    from mypy_extensions import i64

# A byte picks fairly among n things only if it is below the last whole multiple of n.
_FAIR_BELOW: Final = [0] + [256 - 256 % count for count in range(1, MOST_CARDS + 1)]
new_deal: Final = builder_of(Deal)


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


def hand_sizes(rules: Any, hands_scored: int, dealer: int) -> tuple[int, ...]:
    """How many cards each seat is dealt, from seat 0."""
    size, players = rules.hand_size(hands_scored), rules.players
    if not isinstance(size, (tuple, list)):
        return (size,) * players  # type: ignore[no-any-return]
    if len(size) != players or min(size) < 0:
        raise ValueError(
            f"hand_size gives {size}, which is not a size for each of {players} seats."
        )
    return tuple([size[(seat - dealer - 1) % players] for seat in range(players)])


def shuffle(bits: list[int], pack: Pack, sizes: tuple[int, ...], seed: str, number: int) -> Deal:
    """Draw card by card: each seat's hand in turn, then the undealt cards.

    ``bits`` has a labelled bit for each card, in the order of the cards.
    """
    players, total, fewest = len(sizes), 0, MOST_CARDS
    for size in sizes:
        total, fewest = total + size, min(fewest, size)
    if not 0 < total <= len(bits):
        each = str(sizes[0]) if fewest == max(sizes) else listed(map(str, sizes), "and")
        raise ValueError(
            f"{len(bits)} cards do not make {players} hands of {each}. "
            "A pack that has each card twice is written pack() + pack()."
        )
    if not fewest:
        rest = shuffle(bits, pack, tuple([size for size in sizes if size]), seed, number)
        dealt = iter(rest.hands)
        return Deal(tuple([next(dealt) if n else from_mask(0, pack) for n in sizes]), rest.undealt)
    pool = bits.copy()
    left: i64 = len(pool)
    hands: list[CardSet] = []
    undealt: list[Card] = []
    hand = block = 0
    hand_ends: i64 = left - sizes[0]
    while left:
        for byte in _block(f"trickengine/deal/{number}/{block}/{seed}"):
            if byte >= _FAIR_BELOW[left]:
                continue
            # Compiled, this is quicker than pop.
            place: i64 = byte % left
            bit = pool[place]
            del pool[place]
            left -= 1
            if left > hand_ends:
                hand |= bit
            elif len(hands) < players:
                hands.append(from_mask(unlabelled(hand | bit), pack))
                hand = 0
                hand_ends = left - sizes[len(hands)] if len(hands) < players else left
            else:
                undealt.append(card_at(bit, pack))
            if not left:
                break
        block += 1
    return new_deal(tuple(hands), tuple(undealt))


def is_well_formed(deal: Any, pack: Pack) -> bool:
    """Whether a deal's fields have their declared types, and its cards are from this pack.

    Compiled code that knew it for a ``Deal`` would raise on reading a field of another type.
    """
    hands: object = deal.hands
    undealt: object = deal.undealt
    return (
        isinstance(hands, tuple)
        and isinstance(undealt, tuple)
        and all(isinstance(hand, CardSet) and hand.origin is pack for hand in hands)
        and all(isinstance(card, Card) and card.origin is pack for card in undealt)
    )


def check_deal(deal: Deal, cards: CardSet, sizes: tuple[int, ...]) -> None:
    """Refuse a deal unless it shares out exactly the pack, in hands of the right size."""
    if len(deal.hands) != len(sizes):
        raise wrong_hand_count(len(deal.hands), len(sizes))
    pack, dealt = mask_of(cards), 0
    for seat, hand in enumerate(deal.hands):
        dealt = _deal_cards(dealt, hand, pack)
        if len(hand) != sizes[seat]:
            raise wrong_hand_size(sizes, seat, len(hand))
    for card in deal.undealt:
        dealt = deal_card(dealt, card, pack)
    if dealt & ~pack:
        strays = from_mask(removed(dealt, pack), cards.origin)
        raise invalid_deal("not_in_pack", "The pack of this game has no {cards}.", cards=strays)
    if dealt != pack:
        lacking = from_mask(removed(pack, dealt), cards.origin)
        sentence = f"A deal places every card, but this one lacks {lacking}."
        raise IllegalActionError("invalid_deal", sentence, {"reason": "lacking", "cards": lacking})


def wrong_hand_size(sizes: tuple[int, ...], seat: int, count: int) -> IllegalActionError:
    """The refusal of a deal that gives a seat too many cards, or too few."""
    sentence = "Each seat gets {hand_size} cards, but seat {seat} has {count}."
    if min(sizes) < max(sizes):
        sentence = "Seat {seat} gets {hand_size} cards, not {count}."
    return invalid_deal("hand_size", sentence, hand_size=sizes[seat], seat=seat, count=count)


def _deal_cards(dealt: int, cards: CardSet, pack: int) -> int:
    if not (dealt | ~pack) & mask_of(cards):
        return dealt | mask_of(cards)
    for card in cards:
        dealt = deal_card(dealt, card, pack)
    return dealt
