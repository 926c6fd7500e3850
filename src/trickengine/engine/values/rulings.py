"""Rulings: what the table decides when a real game leaves the rules."""

from collections.abc import Iterable, Sequence

import attrs
from typing_extensions import Self

from trickengine.engine.errors import NotationError
from trickengine.engine.values.action_fields import read_number
from trickengine.engine.values.actions import Action
from trickengine.engine.values.sentences import Sentence


@attrs.frozen
class Ruling(Action):
    """An action of the table that works in every game.

    It is the app's decision, never a player's move. ``legal_actions()`` does not list it, and
    ``apply`` takes it only as an object and only without ``seat=``.
    """


@attrs.frozen
class Claim(Ruling):
    """A seat takes all the remaining tricks, the one under way included.

    With ``tricks``, its side takes that many of them and the other side the rest. The hands are
    shown, and the hand is scored by its own rules.
    """

    verb = "claim"
    seat: int
    tricks: int | None = None


def _points(points: Iterable[int]) -> tuple[int, ...]:
    return tuple(points)


@attrs.frozen
class Award(Ruling):
    """Add ``points`` for each seat. A hand under way ends with them, and counts as scored."""

    verb = "award"
    points: tuple[int, ...] = attrs.field(converter=_points)

    @classmethod
    def parse(cls, words: Sequence[str]) -> Self:
        if not words:
            raise NotationError("'award' must be followed by the points of each seat.")
        return cls(map(read_number, words))

    def __str__(self) -> str:
        return " ".join(map(str, (self.verb, *self.points)))


@attrs.frozen
class Misdeal(Ruling):
    """Throw the hand in. The same dealer deals again."""

    verb = "misdeal"


@attrs.frozen
class NextDealer(Ruling):
    """This seat deals the next hand."""

    verb = "next dealer"
    seat: int


@attrs.frozen
class Forfeit(Ruling):
    """End the game. This seat's side cannot win, and the best of the others does."""

    verb = "forfeit"
    seat: int


RULINGS: tuple[type[Ruling], ...] = (Claim, Award, Misdeal, NextDealer, Forfeit)


def ruling_in_words(ruling: Ruling, names: Sequence[str]) -> str:
    """What was ruled, given a name for each seat."""
    match ruling:
        case Claim(seat, tricks):
            share = "all" if tricks is None else tricks or "none"
            return Sentence("{} claims {} of the remaining tricks.", names[seat], share)
        case Award(points):
            return Sentence("The table awards {}.", points_in_words(points, names) or "no points")
        case NextDealer(seat):
            return Sentence("{} is to deal next.", names[seat])
        case Forfeit(seat):
            return Sentence("{} forfeits the game.", names[seat])
    return "It is a misdeal."


def points_in_words(points: Sequence[int], names: Sequence[str]) -> Sentence:
    """Each seat that gains or loses, with its points."""
    return Sentence.listing(Sentence("{} {:+}", names[s], p) for s, p in enumerate(points) if p)


def read_ruling(text: str) -> Ruling | None:
    """The ruling that a table's line in a log spells, or ``None`` if it starts like none."""
    words = text.upper().split()
    for kind in RULINGS:
        verb = kind.verb.upper().split()
        if words[: len(verb)] == verb:
            return kind.parse(words[len(verb) :])
    return None
