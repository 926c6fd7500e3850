"""A natural bidding system: what a hand is worth, and what each call promises.

There are five-card majors, a no trump of 15 to 17, takeout doubles, and no other convention.
Once a side has spoken, each bid says that the two hands together have the points for it.
"""

from collections.abc import Iterable
from typing import Final

import attrs

from trickengine import CardSet, Suit
from trickengine.engine import Action
from trickengine.games.bridge.actions import Bid, Double
from trickengine.games.bridge.scoring import points_bid
from trickengine.games.bridge.seats import partner_of

MAJORS: Final = (Suit.SPADES, Suit.HEARTS)
FIT: Final = 8
TO_OPEN: Final = 12
FOR_GAME: Final = 25
NO_TRUMP_OPENINGS: Final = {1: range(15, 18), 2: range(20, 25), 3: range(25, 38)}
# The points that two hands need, by level.
_IN_NO_TRUMP: Final = {1: 18, 2: 23, 3: FOR_GAME, 4: 31, 5: 32, 6: 33, 7: 37}
_WITH_A_FIT: Final = {1: 18, 2: 18, 3: 23, 4: 26, 5: 29, 6: 33, 7: 37}
_IN_A_NEW_SUIT: Final = {**_WITH_A_FIT, 2: 22, 3: FOR_GAME}


def high_card_points(cards: CardSet) -> int:
    """4 for an ace, 3 for a king, 2 for a queen and 1 for a jack."""
    return sum(max((card.rank or 0) - 10, 0) for card in cards)


def is_game(bid: Bid) -> bool:
    """Whether a bid earns the bonus for game."""
    return points_bid(bid) >= 100


def to_overcall(level: int) -> int:
    """The points that it takes to bid a five-card suit over the opponents."""
    return 5 + 3 * level


@attrs.define
class Promise:
    """The least that a seat's calls have shown, and whether its partner must bid again."""

    points: int = 0
    lengths: dict[Suit, int] = attrs.Factory(lambda: dict.fromkeys(Suit, 0))
    suits: set[Suit] = attrs.Factory(set)
    has_spoken: bool = False
    opened_no_trump: bool = False
    is_forcing: bool = False

    def show(self, suit: Suit, length: int) -> None:
        """Note that the seat has offered a suit as trumps."""
        self.suits.add(suit)
        self.lengths[suit] = max(self.lengths[suit], length)


def points_needed(bid: Bid, mine: Promise, partners: Promise) -> int:
    """What the two hands together must have for a bid."""
    if bid.strain is None:
        return _IN_NO_TRUMP[bid.level]
    is_new = bid.strain not in mine.suits | partners.suits
    if is_new and partners.opened_no_trump and bid.level == 2:
        return 0
    return (_IN_A_NEW_SUIT if is_new else _WITH_A_FIT)[bid.level]


def length_for_new_suit(bid: Bid, mine: Promise, partners: Promise) -> int:
    """Four cards will do, except for a first bid of a major above the one level."""
    is_high = bid.level > 1 and not mine.has_spoken
    return 5 if is_high and (bid.strain in MAJORS or partners.opened_no_trump) else 4


def promises(calls: Iterable[tuple[int, Action]]) -> list[Promise]:
    """What each seat has shown in an auction."""
    seats = [Promise() for _ in range(4)]
    last: Bid | None = None
    for seat, call in calls:
        mine, partners = seats[seat], seats[partner_of(seat)]
        is_first = not (mine.has_spoken or partners.has_spoken)
        mine.is_forcing = False
        if isinstance(call, Bid):
            if is_first:
                _note_first_bid(call, mine, is_overcall=last is not None)
            else:
                _note_later_bid(call, mine, partners)
            mine.has_spoken, last = True, call
        elif isinstance(call, Double) and is_first and last and is_for_takeout(last):
            mine.points, mine.has_spoken, mine.is_forcing = TO_OPEN, True, True
            for suit in set(Suit) - {last.strain}:
                mine.show(suit, 4 if suit in MAJORS else 3)
    return seats


def is_for_takeout(doubled: Bid) -> bool:
    """Whether a side's first call, a double of this bid, asks for partner's best suit."""
    return doubled.strain is not None and doubled.level <= 3


def _note_first_bid(bid: Bid, mine: Promise, *, is_overcall: bool) -> None:
    if bid.strain is None:
        mine.points = NO_TRUMP_OPENINGS[1 if is_overcall else min(bid.level, 3)].start
        mine.lengths = dict.fromkeys(Suit, 2)
        mine.opened_no_trump = True
    elif is_overcall:
        mine.points = to_overcall(min(bid.level, 3))
        mine.show(bid.strain, 5)
    elif bid.level == 1:
        mine.points = TO_OPEN
        mine.show(bid.strain, 5 if bid.strain in MAJORS else 3)
    else:
        mine.points = 6
        mine.show(bid.strain, min(bid.level + 4, 7))


def _note_later_bid(bid: Bid, mine: Promise, partners: Promise) -> None:
    needed, suit = points_needed(bid, mine, partners), bid.strain
    # A seat that had to bid may have stretched.
    stretch = 2 if partners.is_forcing and bid.level > 1 and not is_game(bid) else 0
    mine.points = max(mine.points, needed - partners.points - stretch)
    if suit is None:
        mine.lengths = {each: max(length, 1) for each, length in mine.lengths.items()}
    elif suit in partners.suits:
        mine.show(suit, FIT - partners.lengths[suit] - (1 if stretch else 0))
    elif suit in mine.suits:
        mine.show(suit, min(max(mine.lengths[suit] + 1, 5), 6))
    else:
        mine.show(suit, 6 if is_game(bid) else length_for_new_suit(bid, mine, partners))
        mine.is_forcing = needed > 0 and not is_game(bid)
