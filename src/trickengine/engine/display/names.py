"""Players' names as they are shown: none empty, and no two alike."""

import unicodedata
from collections.abc import Sequence

from trickengine.engine.errors import printable


def shown_names(
    given: Sequence[str], count: int, noun: str = "Seat", usual: Sequence[str] = ()
) -> tuple[str, ...]:
    """A name on one line for each of ``count`` players. Namesakes get their numbers.

    A player with no name gets its ``usual`` one, or else the noun and its number.

    >>> shown_names(["Al", "Al", " ", "Bo"], 4)
    ('Al (0)', 'Al (1)', 'Seat 2', 'Bo')
    """
    names = [" ".join(name.split()) for name in given] or [""] * count
    stand_ins = dict(enumerate(usual))
    names = [
        name if _look(name) else stand_ins.get(number, f"{noun} {number}")
        for number, name in enumerate(names)
    ]
    # A numbered name may in turn be somebody else's, as with Al, Al and "Al (0)".
    numbered: set[int] = set()
    while True:
        shown = [f"{name} ({n})" if n in numbered else name for n, name in enumerate(names)]
        looks = [_look(name) for name in shown]
        alike = {n for n, look in enumerate(looks) if looks.count(look) > 1}
        if alike <= numbered:
            return tuple(shown)
        numbered |= alike


def plain_name(name: str) -> str:
    """What is the same however one player's name was typed: no case and no spaces.

    >>> plain_name(" Mary Ann") == plain_name("MARYANN")
    True
    """
    return "".join(_look(name).casefold().split())


def _look(name: str) -> str:
    """What a reader sees: no invisible characters, and one spelling of each accent."""
    visible = "".join(c for c in name if unicodedata.category(c) != "Cf")
    return printable(" ".join(unicodedata.normalize("NFKC", visible).split()))
