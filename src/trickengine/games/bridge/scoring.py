"""What a contract scores."""

from typing import Final

from trickengine import Suit
from trickengine.games.bridge.actions import Bid

GAME: Final = 100


def trick_value(strain: Suit | None) -> int:
    """What a trick counts: less in the minor suits."""
    return 20 if strain in (Suit.CLUBS, Suit.DIAMONDS) else 30


def points_bid(bid: Bid) -> int:
    """What the tricks of a bid count, undoubled. With 100 it is a game."""
    return bid.level * trick_value(bid.strain) + (10 if bid.strain is None else 0)


def trick_points(bid: Bid, *, doubled: bool, redoubled: bool) -> int:
    """What a contract that is made counts toward a game."""
    return points_bid(bid) * (4 if redoubled else 2 if doubled else 1)


def duplicate_bonus(points: int, *, vulnerable: bool) -> int:
    """The bonus for a board with these trick points: for a game, or else for a part-score."""
    if points < GAME:
        return 50
    return 500 if vulnerable else 300


def points_for_making(
    bid: Bid, overtricks: int, *, doubled: bool, redoubled: bool, vulnerable: bool
) -> int:
    """What a contract that is made scores, without the bonus for a part-score, game or rubber."""
    points = trick_points(bid, doubled=doubled, redoubled=redoubled)
    if bid.level == 6:
        points += 750 if vulnerable else 500
    elif bid.level == 7:
        points += 1500 if vulnerable else 1000
    if not doubled:
        return points + overtricks * trick_value(bid.strain)
    for_the_double = 50 + overtricks * (200 if vulnerable else 100)
    return points + for_the_double * (2 if redoubled else 1)


def points_for_defeating(
    undertricks: int, *, doubled: bool, redoubled: bool, vulnerable: bool
) -> int:
    """What the defenders score when the declarer, ``vulnerable`` or not, falls short."""
    if not doubled:
        return undertricks * (100 if vulnerable else 50)
    first = [200] if vulnerable else [100, 200, 200]
    each = first + [300] * undertricks
    return sum(each[:undertricks]) * (2 if redoubled else 1)
