"""The model: the places of a deal, and what a hand's actions demand of the cards in them.

A deal is a row of places, the hands from seat 0 and then the undealt cards. Each has the mask of
the cards that it may hold. Places travel from pile to pile with their cards, and a demand on a pile
narrows the masks of the places that lie in it at the time. Piles are numbered, a hand by its seat.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import attrs

from trickengine.cards import Card, CardSet
from trickengine.cards.card import Pack
from trickengine.cards.cardset import mask_of
from trickengine.cards.masks import card_at, distinct, labelled
from trickengine.engine import Deal, Pile, State, Statement
from trickengine.engine.hand.card_moves import MOST_SEATS

ANY_CARD = -1
UNDEALT = -1
TURNED = -2


def pile_number(pile: Pile) -> int:
    """The number of one of the engine's piles."""
    if pile.seat is None:
        return UNDEALT if pile.kind == "undealt" else TURNED
    return pile.seat + MOST_SEATS * ("hand", "aside", "won", "trick").index(pile.kind)


@attrs.frozen
class Draws:
    """The next ``count`` undealt cards, which are ``among`` these, go to a pile."""

    target: int
    count: int
    among: int = ANY_CARD


@attrs.frozen
class Takes:
    """Some of the cards that were turned up go to a pile: those so far down the undealt ones."""

    target: int
    depths: tuple[int, ...]


@attrs.frozen
class Carries:
    """A card within each of the ``masks`` goes from one pile to another.

    It ``is_chosen`` if these are the cards of an action that the script leaves open. The search
    tries those that are ``liked`` first.
    """

    source: int
    target: int
    masks: tuple[int, ...]
    is_chosen: bool = False
    liked: int = attrs.field(default=0, eq=False)


@attrs.frozen
class Holds:
    """A pile holds these cards. One that ``is_played`` is gone from then on."""

    pile: int
    cards: int
    is_played: bool = False


@attrs.frozen
class Lacks:
    """A pile holds none of these cards, or its seat has revoked."""

    pile: int
    cards: int


@attrs.frozen
class Meets:
    """A statement is true of a pile."""

    pile: int
    statement: Statement


Demand = Draws | Takes | Carries | Holds | Lacks | Meets
Trace = Sequence[Sequence[Demand]]
"""The demands of the deal, and then of each action."""


def excused(trace: Trace, start: int) -> Trace:
    """A trace in which nobody need follow suit, from the entry ``start`` on."""
    later = [[each for each in step if not isinstance(each, Lacks)] for step in trace[start:]]
    return [*trace[:start], *later]


def places_for(
    before: State, hands: Iterable[Sequence[CardSet]] = (), undealt: Sequence[CardSet] = ()
) -> list[int]:
    """The mask of each place in the next deal, given some cards of each hand and the top undealt.

    Each card is given as the set of all that it could be. No pile may be given too many.
    """
    rules = before.rules
    starts = [0, *accumulate(before.sizes_to_deal)]
    places = [distinct(mask_of(rules.pack))] * len(rules.pack)
    piles = [*((starts[seat], hand) for seat, hand in enumerate(hands))]
    for first, cards in [*piles, (starts[-1], undealt)]:
        for place, possible in enumerate(cards, first):
            places[place] &= mask_of(possible)
    return places


def hand_places(sizes: Iterable[int]) -> list[range]:
    """The places of each hand."""
    return [range(first, end) for first, end in pairwise([0, *accumulate(sizes)])]


def deal_from(cards: Sequence[Card], sizes: Iterable[int]) -> Deal:
    """The deal that has these cards in its places."""
    places, pack = hand_places(sizes), cards[0].origin
    hands = tuple(CardSet(cards[hand.start : hand.stop], 0, pack) for hand in places)
    return Deal(hands, tuple(cards[places[-1].stop :]))


def in_order(deal: Deal) -> list[Card]:
    """The cards of a deal, place by place."""
    return [card for hand in deal.hands for card in hand] + list(deal.undealt)


def bits_of(cards: Iterable[Card]) -> list[int]:
    """A labelled bit for each card: a later copy has a higher one."""
    return list(labelled(tuple(card.bit for card in cards)))


def cards_at(bits: Iterable[int], pack: Pack) -> list[Card]:
    """The card of each bit."""
    return [card_at(bit, pack) for bit in bits]
