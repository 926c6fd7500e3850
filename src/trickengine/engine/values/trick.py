"""A trick."""

from collections.abc import Iterable

import attrs

from trickengine.cards import Card, CardSet, Suit

CLAIMED = "claimed"
"""The reason of a trick that a claim gave to its winner."""


@attrs.frozen
class Trick:
    """A trick, finished or under way: ``seats[i]`` played ``cards[i]``.

    ``suit`` is the suit to follow, ``winner`` the seat that wins so far, and ``reason`` a stable
    word for why, such as ``highest_trump``. All are ``None`` until a card is led. ``suit`` is
    also ``None`` after the lead of a trump that has no suit, as where only the jacks are trumps,
    and while a later card has yet to settle it. The seats that played ``face_down`` are listed
    there and not in ``seats``.
    """

    leader: int
    cards: tuple[Card, ...]
    seats: tuple[int, ...]
    suit: Suit | None
    winner: int | None
    reason: str | None = attrs.field(default=None, eq=False, repr=False)
    face_down: tuple[int, ...] = attrs.field(
        default=(), repr=False, metadata={"omit_none": True, "holds": "seat"}
    )


def played_by(seat: int, finished: Iterable[Trick], under_way: Trick | None) -> CardSet:
    """The cards that a seat has in some tricks."""
    tricks = [*finished] if under_way is None else [*finished, under_way]
    return CardSet([t.cards[t.seats.index(seat)] for t in tricks if seat in t.seats])
