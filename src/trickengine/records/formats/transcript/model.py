"""What a record says of one hand.

Where a record may be vague, a card is the set of all that it could be: one card if it is named,
and ``UNKNOWN`` if nothing is said of it.
"""

from collections.abc import Mapping

import attrs

from trickengine.cards import Card, CardSet, pack
from trickengine.engine import Action

SEATS = 4
HAND_SIZE = 5
UNDER_SIZE = 3
UP = SEATS * HAND_SIZE
"""How many cards are dealt before the up-card."""
NOBODY = -1
UNKNOWN = pack(joker=True)

Cards = tuple[CardSet, ...]
TrickCards = tuple[Card, ...] | Mapping[int, Card]
"""A trick in order of play, or by seat."""


@attrs.frozen
class GoingUnder:
    """A seat goes under, and lays these three cards down."""

    seat: int
    cards: Cards = (UNKNOWN,) * UNDER_SIZE


@attrs.frozen
class Course:
    """One way that a hand goes, from the deal on. It may stop anywhere.

    ``gives`` maps a seat to its card for partner's best. ``defender`` is the seat that defends
    alone, ``NOBODY`` if both decline, or ``None`` if the record does not say. The trick before
    ``seam``, if it is short, runs on into the next. ``rows`` has the line of each trick.
    """

    calls: tuple[Action, ...] = ()
    under: GoingUnder | None = None
    discard: CardSet | None = None
    gives: Mapping[int, CardSet] = attrs.field(factory=dict)
    defender: int | None = None
    tricks: tuple[TrickCards, ...] = ()
    seam: int = 0
    rows: tuple[int, ...] = ()


@attrs.frozen
class Branch:
    """An alternative line: a whole course, whose first ``kept`` calls and cards are the hand's.

    ``own`` is the part that the line spells out. A face-down move there is not the hand's, even if
    both are equally vague.
    """

    kept: int
    course: Course
    own: Course


@attrs.frozen
class Transcript:
    """One hand. ``hands`` and ``undealt`` (from under the up-card) hold as much as is recorded."""

    dealer: int
    up_card: Card
    hands: tuple[Cards, ...]
    undealt: Cards
    course: Course
    branches: tuple[Branch, ...] = ()


def named(cards: Cards) -> list[Card]:
    """Those of the cards that the record names outright."""
    return [card for possible in cards if len(possible) == 1 for card in possible]
