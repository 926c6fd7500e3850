"""What one seat knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, overload

import attrs
from typing_extensions import TypeVar

from trickengine.cards import Card, CardSet, Suit
from trickengine.cards.card import as_card
from trickengine.engine.actions import Action
from trickengine.engine.drawing import draw, summary
from trickengine.engine.events import Event
from trickengine.engine.values import Facts, Sides, Trick

if TYPE_CHECKING:
    from random import Random

    from trickengine.engine.protocols import Game
    from trickengine.engine.rules import Rules
    from trickengine.engine.state import State

R_co = TypeVar("R_co", bound="Rules", covariant=True, default=Any)
A = TypeVar("A", bound=Action, default=Any)
E_co = TypeVar("E_co", bound=Event, covariant=True, default=Any)
F_co = TypeVar("F_co", bound=Facts, covariant=True, default=Any)


@attrs.frozen(repr=False)
class View(Generic[R_co, A, E_co, F_co]):
    """The game as one seat knows it, or a spectator if ``seat`` is ``None``. Safe to send there.

    ``hand`` is that seat's cards, and ``seen`` the events of the latest hand as it saw them. The
    other attributes mean what they do on a ``State``.
    """

    rules: R_co
    seat: int | None
    turn: int | None
    phase: str
    hand: CardSet
    scores: tuple[int, ...]
    hands_scored: int
    winners: tuple[int, ...]
    dealer: int
    trump: Suit | None
    facts: F_co
    trick: Trick | None
    tricks: tuple[Trick, ...]
    hand_sizes: tuple[int, ...]
    sitting_out: tuple[int, ...]
    sides: Sides | None
    seen: tuple[E_co, ...]
    _legal_actions: tuple[A, ...]

    def legal_actions(self) -> tuple[A, ...]:
        """What this seat may do; empty unless it is its turn."""
        return self._legal_actions

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase == "over"

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks of the latest hand each seat has won."""
        winners = [trick.winner for trick in self.tricks]
        return tuple(winners.count(seat) for seat in range(len(self.scores)))

    def sorted_hand(self) -> tuple[Card, ...]:
        """The hand as a player holds it: by suit, trumps first, each from high to low."""
        return self.rules.ranking(self.trump).sort(self.hand)

    def suit_of(self, card: Card | str) -> Suit | None:
        """The suit that a card counts as under the present trump."""
        return self.rules.ranking(self.trump).suit_of(as_card(card))

    def sample(self, rng: Random) -> State[R_co, A, E_co, F_co]:
        """A state that this seat cannot tell from the real one, its history from the latest deal.

        Every placing of the unseen cards under which all that the seat saw was legal is equally
        likely. Bids are not read as evidence.
        """
        from trickengine.engine.sampling import Sampler

        return Sampler(self).draw(rng)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, from which ``from_dict`` rebuilds the view.

        It has the attributes, and for a client in another language also ``legal_actions``,
        ``sorted_hand`` and ``tricks_won``.
        """
        from trickengine.engine import wire

        return wire.view_to_dict(self)

    @overload
    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> View: ...
    @overload
    @staticmethod
    def from_dict(
        data: Mapping[str, Any], game: type[Game[State[R_co, A, E_co, F_co]]]
    ) -> View[R_co, A, E_co, F_co]: ...
    @staticmethod
    def from_dict(data: Mapping[str, Any], game: Any = None) -> View:
        """Rebuild a view. Given the game's class, it is typed, and another game is refused."""
        from trickengine.engine import wire

        return wire.view_from_dict(data, game)

    def __repr__(self) -> str:
        return summary(
            self, "spectator's view" if self.seat is None else f"view of seat {self.seat}"
        )

    def __str__(self) -> str:
        return draw(self, html=False)

    def _repr_html_(self) -> str:
        return draw(self, html=True)
