"""What a game is worth, and what the declarer needs to win it."""

from typing import Final

from trickengine import CardSet
from trickengine.games.skat.actions import ANNOUNCEMENTS, Announcement, Declare, Game
from trickengine.games.skat.cards import ALL_POINTS, TRUMPS

BASE_VALUES: Final[dict[Game, int]] = {
    "diamonds": 9,
    "hearts": 10,
    "spades": 11,
    "clubs": 12,
    "grand": 24,
}
GAME_VALUES: Final = sorted(
    {base * level for base in (9, 10, 11, 12) for level in range(2, 19)}
    | {24 * level for level in range(2, 12)}
    | {23, 35, 46, 59}
)
TRICKS: Final = 10
SCHNEIDER: Final = 30
"""A side with no more card points than this is schneider."""


def announces(contract: Declare, word: Announcement) -> bool:
    """Whether a suit game or a grand has this announcement, each including those before it."""
    return contract.announced in ANNOUNCEMENTS[ANNOUNCEMENTS.index(word) :]


def points_needed(contract: Declare) -> int:
    """The card points with which the declarer wins a suit game or a grand."""
    return 90 if announces(contract, "schneider") else 61


def matadors(game: Game, cards: CardSet) -> int:
    """The unbroken run of top trumps that the cards hold, or as a negative number, lack."""
    held = [trump in cards for trump in TRUMPS[game]]
    run = held.index(not held[0]) if (not held[0]) in held else len(held)
    return run if held[0] else -run


def null_value(contract: Declare, *, hand: bool) -> int:
    """A null has a fixed value."""
    if contract.announced == "ouvert":
        return 59 if hand else 46
    return 35 if hand else 23


def levels(
    contract: Declare, *, hand: bool, points: int | None = None, tricks: int | None = None
) -> list[str]:
    """What counts one each, after the matadors, for a declarer who took so much, or has yet to."""
    schneider = points is not None and min(points, ALL_POINTS - points) <= SCHNEIDER
    reached = ["game", "hand"] if hand else ["game"]
    for word, is_met in zip(ANNOUNCEMENTS, (schneider, tricks in (0, TRICKS)), strict=False):
        reached += [word, "announced"] if announces(contract, word) else [word] * is_met
    return reached + ["ouvert"] * announces(contract, "ouvert")


def game_value(
    contract: Declare, run: int, *, hand: bool, points: int | None = None, tricks: int | None = None
) -> int:
    """The value of a suit game or a grand, with or without a ``run`` of matadors."""
    level = abs(run) + len(levels(contract, hand=hand, points=points, tricks=tricks))
    return BASE_VALUES[contract.game] * level


def overbid_value(game: Game, bid: int) -> int:
    """The least multiple of a game's base that reaches the bid."""
    base = BASE_VALUES[game]
    return (bid + base - 1) // base * base
