"""The server's words for cards, moves and results."""

import re
from typing import NamedTuple

from trickengine.cards import Card
from trickengine.engine.errors import RecordError, quote
from trickengine.games.skat import Declare, Skat
from trickengine.games.skat.actions import Announcement, Game

SERVER = -1
CARDS = {f"{card.suit}{card.rank}": card for card in Skat().pack}
"""The server writes the suit first."""

_ACTORS = {"0": 0, "1": 1, "2": 2, "w": SERVER}
_GAMES: dict[str, Game] = {
    "C": "clubs",
    "S": "spades",
    "H": "hearts",
    "D": "diamonds",
    "G": "grand",
    "N": "null",
}
# Each includes those after it.
_ANNOUNCED: dict[str, Announcement] = {"O": "ouvert", "Z": "schwarz", "S": "schneider"}
_DECLARATION = re.compile(r"([CSHDGN])([HSZO]{0,4})(?:\.(.*))?")
_NUMBER = re.compile(r"-?[0-9]{1,6}")


class Move(NamedTuple):
    """What a seat, or the ``SERVER``, did."""

    actor: int
    text: str


class Declaration(NamedTuple):
    """A contract, whether it is marked as a hand game, and the cards that are listed with it."""

    contract: Declare
    is_hand: bool
    cards: list[Card]


class Result(NamedTuple):
    """The ``declarer``, if there was one, and the score that the server gave it."""

    declarer: int | None
    score: int

    @property
    def points(self) -> tuple[int, ...]:
        """The score of each seat."""
        return tuple(self.score if seat == self.declarer else 0 for seat in range(3))


def read_moves(text: str) -> list[Move]:
    """The pairs of actor and move in ``MV``."""
    words = text.split()
    for word in words[::2]:
        if word not in _ACTORS:
            raise RecordError(f"A move begins with 0, 1, 2 or w, not with {quote(word)}.")
    if len(words) % 2:
        raise RecordError(f"The moves end with {quote(words[-1])}, and not with what it did.")
    return [Move(_ACTORS[who], what) for who, what in zip(words[::2], words[1::2], strict=True)]


def read_cards(text: str) -> list[Card]:
    """Cards that are joined by dots."""
    try:
        return [CARDS[word] for word in text.split(".")]
    except KeyError as error:
        raise RecordError(
            f"{quote(error.args[0])} is not a card of Skat, which is written suit first, as ST."
        ) from None


def read_declaration(text: str) -> Declaration | None:
    """A move such as ``GHS`` or ``D.ST.H8``, or ``None`` if this is another."""
    match = _DECLARATION.fullmatch(text)
    if match is None:
        return None
    game, marks, cards = match.groups()
    announced = next((word for mark, word in _ANNOUNCED.items() if mark in marks), None)
    listed = [] if cards is None else read_cards(cards)
    return Declaration(Declare(_GAMES[game], announced), "H" in marks, listed)


def read_result(text: str) -> Result | None:
    """What ``R`` says of the score, or ``None`` if it is empty."""
    words = text.split()
    if not words or "passed" in words:
        return Result(None, 0) if words else None
    fields = dict(word.partition(":")[::2] for word in words)
    declarer, score = fields.get("d"), fields.get("v", "")
    if declarer in ("0", "1", "2") and _NUMBER.fullmatch(score):
        return Result(int(declarer), int(score))
    if (declarer, score) == ("-1", "0"):
        return Result(None, 0)
    raise RecordError(f"A result is 'passed' or like 'd:2 loss v:-54', not {quote(text)}.")
