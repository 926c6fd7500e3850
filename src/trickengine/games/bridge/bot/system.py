"""The terms of a beginner's Standard American system: points, conventions and promises."""

import enum
from typing import Final

import attrs

from trickengine import CardSet, Suit
from trickengine.engine import Action
from trickengine.games.bridge.actions import STRAINS, Bid
from trickengine.games.bridge.scoring import GAME, points_bid

SUITS: Final = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
MAJORS: Final = (Suit.HEARTS, Suit.SPADES)
TRANSFERS: Final[dict[Suit | None, Suit]] = {Suit.DIAMONDS: Suit.HEARTS, Suit.HEARTS: Suit.SPADES}
STRONG_TWO: Final = Bid(2, Suit.CLUBS)
BLACKWOOD: Final = Bid(4, None)
FIT: Final = 8
TO_RESPOND: Final = 6
TO_OPEN: Final = 12
FOR_STRONG_TWO: Final = 22
TO_INVITE: Final = 23
FOR_GAME: Final = 25
NO_TRUMP_OPENINGS: Final = {1: range(15, 18), 2: range(20, 22)}
# The points that two hands need, by level.
IN_NO_TRUMP: Final = {1: 18, 2: TO_INVITE, 3: FOR_GAME, 4: 31, 5: 32, 6: 33, 7: 37}
WITH_A_FIT: Final = {1: 18, 2: 18, 3: TO_INVITE, 4: FOR_GAME, 5: 28, 6: 31, 7: 37}


def high_card_points(cards: CardSet) -> int:
    """4 for an ace, 3 for a king, 2 for a queen and 1 for a jack."""
    return sum(max((card.rank or 0) - 10, 0) for card in cards)


def is_game(bid: Bid) -> bool:
    """Whether a bid earns the bonus for game."""
    return points_bid(bid) >= GAME


def height(bid: Bid | None) -> int:
    """A bid's place in the order of bids, from 1. With no bid it is 0."""
    return 0 if bid is None else 5 * (bid.level - 1) + STRAINS.index(bid.strain) + 1


def to_overcall(level: int) -> int:
    """The points that it takes to bid a five-card suit over the opponents."""
    return 5 + 3 * level


class Question(enum.Enum):
    """What a forcing call asks of partner."""

    ANY_BID = enum.auto()
    BEST_SUIT = enum.auto()
    STRONG_TWO = enum.auto()
    STAYMAN = enum.auto()
    TRANSFER = enum.auto()
    ACES = enum.auto()
    KINGS = enum.auto()


@attrs.define
class Promise:
    """What a seat has shown: at least these ``points`` and ``lengths``, and at ``most`` so much.

    It has offered ``suits`` as trumps. What it ``asks`` stands until somebody bids.
    """

    points: int = 0
    most: int = 37
    lengths: dict[Suit, int] = attrs.Factory(lambda: dict.fromkeys(Suit, 0))
    suits: list[Suit] = attrs.Factory(list)
    spoken: list[Action] = attrs.Factory(list)
    opened: bool = False
    opened_strong: bool = False
    is_balanced: bool = False
    asks: Question | None = None
    forces_game: bool = False
    aces: int | None = None

    def show(self, suit: Suit, length: int) -> None:
        """Note that the seat has offered a suit as trumps."""
        self.suits += [suit] * (suit not in self.suits)
        self.lengths[suit] = max(self.lengths[suit], length)

    def show_balanced(self, points: int, most: int) -> None:
        """Note a bid of no trump that describes the whole hand."""
        self.points, self.most, self.is_balanced = points, most, True
        self.lengths = dict.fromkeys(Suit, 2)
