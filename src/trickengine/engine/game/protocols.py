"""What the engine asks of the layers above it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Protocol

import attrs
from typing_extensions import TypeVar

from trickengine.cards import Card, CardSet, Suit
from trickengine.engine.display.faces import face_of
from trickengine.engine.values.actions import Action
from trickengine.engine.values.sentences import Sentence, SuitSign, filled

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View

A = TypeVar("A", bound=Action, default=Any)
S_co = TypeVar("S_co", covariant=True)


class Bot(Protocol[A]):
    """Anything that takes a view, on its seat's turn, and returns one of its legal actions.

    In a game with actions out of turn it is asked at other times too, and may then return ``None``.
    """

    def __call__(self, view: View[Any, A, Any, Any], /) -> A: ...


class CardOrder(Protocol):
    """How cards fall into suits under one trump. ``primitives.Ranking`` is one."""

    def suit_of(self, card: Card) -> Suit | None: ...

    def sort(self, cards: Iterable[Card]) -> tuple[Card, ...]: ...


class Game(Protocol[S_co]):
    """Rules, seen as the source of their states. It lets a game's class type a result."""

    def new_game(self) -> S_co: ...


@attrs.frozen
class Advice:
    """A game's own account of a mistake: a stable ``tag``, and a sentence for the player."""

    tag: str
    sentence: str


@attrs.frozen
class Reason:
    """Something true of an action and its position, which the seat can see for itself.

    ``code`` is stable. ``sentence`` speaks to the player, and is what ``str`` gives.
    """

    code: str
    sentence: str

    @property
    def printed(self) -> str:
        """The sentence with its cards as they are printed: ``10♥`` for ``TH``."""
        return _printed(self.sentence)

    def to_dict(self) -> dict[str, str]:
        """Internal: its part of the JSON of a suggestion or a remark."""
        return {"code": self.code, "sentence": str(self.sentence)}

    def __str__(self) -> str:
        return str(self.sentence)


def _printed(value: object) -> str:
    if isinstance(value, Sentence):
        return "".join(map(_printed, filled(value.template, value.values)))
    if isinstance(value, CardSet):
        return " ".join(map(_printed, value))
    return str(face_of(value) if isinstance(value, (Card, SuitSign)) else value)
