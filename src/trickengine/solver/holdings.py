"""What the live cards of one suit mean for a count of tricks, worked out once for each case."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from trickengine.solver.layout import BitLayout, Seat, highest

if TYPE_CHECKING:
    from mypy_extensions import i64

LONGEST_SUIT: Final = 15
_LENGTH_BITS: Final = 4


@final
class Holding:
    """The live ``cards`` of a suit.

    ``shape`` is a number for the seats' lengths. ``owners0`` to ``owners2`` are the three bits of
    each owner's place, with the cards closed up towards the suit's floor. ``top`` holds the highest
    card, and takes ``winners`` rounds by leading from the top. Others follow to ``contested``
    rounds.
    """

    __slots__ = (
        "cards",
        "contested",
        "lengths",
        "owners0",
        "owners1",
        "owners2",
        "shape",
        "top",
        "winners",
    )

    def __init__(self, cards: i64, suit: SuitBits) -> None:
        lengths: i64 = 0
        owners0: i64 = 0
        owners1: i64 = 0
        owners2: i64 = 0
        shape: i64 = 0
        run: i64 = 0
        top = suit.first
        rest, bit = cards, suit.floor
        while rest:
            card = rest & -rest
            rest ^= card
            owner = top
            while not owner.hand & card:
                owner = owner.left
            run = run + 1 if owner is top else 1
            top = owner
            lengths += 1 << _LENGTH_BITS * owner.place
            shape += suit.weights[owner.place]
            owners0 |= bit * (owner.place & 1)
            owners1 |= bit * (owner.place >> 1 & 1)
            owners2 |= bit * (owner.place >> 2)
            bit <<= 1
        contested: i64 = 0
        other = top.left
        while other is not top:
            contested = max(contested, _length(lengths, other))
            other = other.left
        self.cards: Final[i64] = cards
        self.lengths: Final[i64] = lengths
        self.shape: Final[i64] = shape
        self.owners0: Final[i64] = owners0
        self.owners1: Final[i64] = owners1
        self.owners2: Final[i64] = owners2
        self.top: Final = top
        self.contested: Final[i64] = contested
        self.winners: Final[i64] = _length(lengths, top) if run >= contested else run

    def length(self, seat: Seat) -> i64:
        """How many of the cards a seat holds."""
        return _length(self.lengths, seat)

    def deciding(self, rounds: i64) -> i64:
        """The cards that win by rank when ``top`` leads so many rounds."""
        rest = self.cards
        rounds = min(rounds, self.contested)
        while rounds > 0:
            rest ^= highest(rest)
            rounds -= 1
        return self.cards ^ rest


def _length(lengths: i64, seat: Seat) -> i64:
    return lengths >> _LENGTH_BITS * seat.place & LONGEST_SUIT


@final
class SuitBits:
    """The bits of one suit. A seat's card adds its ``weights`` to the shape of a position."""

    __slots__ = ("_holdings", "_shift", "cards", "first", "floor", "weights")

    def __init__(self, cards: int, first: Seat, weights: list[int]) -> None:
        shift = max((cards & -cards).bit_length() - 1, 0)
        self.cards: Final[i64] = cards
        self.floor: Final[i64] = cards & -cards
        self.first: Final = first
        self.weights: Final = weights
        self._shift: Final[i64] = shift
        self._holdings: Final[list[Holding | None]] = [None] * ((cards >> shift) + 1)

    def holding(self, live: i64) -> Holding:
        """What is left of the suit."""
        cards = live & self.cards
        holding = self._holdings[cards >> self._shift]
        if holding is None:
            holding = self._holdings[cards >> self._shift] = Holding(cards, self)
        return holding


def suits_of(layout: BitLayout) -> list[SuitBits]:
    """The suits, with weights by which no two sets of lengths have one shape."""
    suits = []
    weight = len(layout.seats)
    for cards in layout.suits:
        weights = []
        for seat in layout.seats:
            weights.append(weight)
            hand: int = seat.hand
            weight *= (hand & cards).bit_count() + 1
        suits.append(SuitBits(cards, layout.seats[0], weights))
    return suits
