"""The parts that may be cut from a game. Whoever runs the test finds out which it can spare."""

from __future__ import annotations

from typing import Literal, NamedTuple

Part = Literal["hand", "play", "trick", "card", "auction", "seats", "action", "start"]


class Cut(NamedTuple):
    """One part of the latest hand, or the same part of every ``earlier`` hand.

    ========= =====================================================================
    hand      The whole hand. Earlier hands have a cut each
    play      All that follows the opening, which is the actions before the tricks
    trick     A trick
    card      The trick under way, from this card on
    auction   The opening, for the quickest one that ranks the cards alike
    seats     The same, with more seats sitting out
    action    An action of the opening
    start     The seed and the first dealer, for the defaults
    ========= =====================================================================

    A cut means the same whichever others are made. One that did nothing for now would be taken
    for harmless, and stand in the way later.
    """

    part: Part
    number: int = 0
    earlier: bool = False


# Parts with higher numbers share the cuts of lower ones.
_COUNTS: dict[Part, int] = {"hand": 9, "trick": 13, "card": 6, "action": 14}


def cut_of(part: Part, number: int = 0, *, earlier: bool = False) -> Cut:
    """The cut that removes this part."""
    return Cut(part, number % _COUNTS.get(part, 1), earlier)


def _each(part: Part, *, earlier: bool = False) -> list[Cut]:
    return [Cut(part, number, earlier) for number in reversed(range(_COUNTS.get(part, 1)))]


_OF_A_HAND: tuple[Part, ...] = ("play", "trick", "auction", "seats", "action")
CUTS = (
    Cut("hand"),
    *_each("hand", earlier=True),
    *_each("card"),
    *[cut for part in _OF_A_HAND for cut in _each(part)],
    *[cut for part in _OF_A_HAND for cut in _each(part, earlier=True)],
    Cut("start"),
)
"""Every cut, in the best order to try: large parts first, and from the end backwards."""
