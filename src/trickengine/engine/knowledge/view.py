"""What one seat knows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, cast, overload

import attrs
from typing_extensions import TypeVar

from trickengine.cards import Card, CardSet, Suit
from trickengine.engine.display.drawing import draw, summary
from trickengine.engine.errors import listed
from trickengine.engine.hand.table import Table
from trickengine.engine.knowledge.card_tracking import cards_out, known_winnings, shown_cards
from trickengine.engine.knowledge.typed_words import actions_meant
from trickengine.engine.values.actions import Action
from trickengine.engine.values.codes import CommonPhase, Word
from trickengine.engine.values.events import Event
from trickengine.engine.values.facts import Facts
from trickengine.engine.values.prompts import Prompt
from trickengine.engine.values.sides import Sides
from trickengine.engine.values.trick import Trick, played_by

if TYPE_CHECKING:
    from random import Random

    from trickengine.engine.game.protocols import Game
    from trickengine.engine.game.rules import Rules
    from trickengine.engine.match.state import State

R_co = TypeVar("R_co", bound="Rules", covariant=True, default=Any)
A = TypeVar("A", bound=Action, default=Any)
E_co = TypeVar("E_co", bound=Event, covariant=True, default=Any)
F_co = TypeVar("F_co", bound=Facts, covariant=True, default=Any)

if TYPE_CHECKING:

    class PhaseName:
        """Gives ``view.phase`` the type that the game's facts declare."""

        def __get__(
            self, view: View[Any, Any, Any, Facts[Word, Any, Any]], owner: object
        ) -> Word | CommonPhase: ...

else:
    PhaseName = str


@attrs.frozen(repr=False)
class View(Generic[R_co, A, E_co, F_co]):
    """The game as one seat knows it, or a spectator if ``seat`` is ``None``. Safe to send there.

    ``hand`` is that seat's cards, unless the rules keep them from it, and ``seen`` the events of
    the latest hand as it saw them. ``out_of_turn`` is those of its legal actions for which nobody
    waits. The other attributes mean what they do on a ``State``.
    """

    rules: R_co
    seat: int | None
    turn: int | None
    phase: PhaseName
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
    carried: F_co | None = None
    _others_to_act: tuple[int, ...] = ()
    out_of_turn: tuple[A, ...] = attrs.field(default=(), metadata={"omit_none": True})
    partial_sides: Sides = attrs.field(default=(), metadata={"omit_none": True})

    def legal_actions(self) -> tuple[A, ...]:
        """What this seat may do: its choice, if the game waits for it, and then ``out_of_turn``.

        These are objects, so ``"pass" in view.legal_actions()`` is always false.
        """
        return self._legal_actions

    @property
    def prompt(self) -> Prompt | None:
        """What this seat is asked to do; ``None`` unless it may act."""
        due = self.in_turn()
        if due.legal_actions():
            return self.rules.prompt_for(due)
        verbs = dict.fromkeys(f"'{action.verb}'" for action in self.out_of_turn)
        return Prompt("out_of_turn", f"You may say {listed(verbs, 'or')}") if verbs else None

    def in_turn(self) -> View[R_co, A, E_co, F_co]:
        """Internal: the view without ``out_of_turn``, for what knows only of taking turns."""
        if not self.out_of_turn:
            return self
        due = tuple([action for action in self._legal_actions if action not in self.out_of_turn])
        return attrs.evolve(self, legal_actions=due, out_of_turn=())

    def label(self, action: A) -> str:
        """The words for a button that takes one of the legal actions, such as ``Order up ♣``."""
        return self.rules.label_for(self, action)

    def parse(self, text: str) -> tuple[A, ...]:
        """The actions that a person means by ``order up``, ``jd`` or ``ace of diamonds``.

        There is one, or one for each of several cards. A legal reading comes first, but text that
        plainly spells another action gives that, so that ``apply`` can name the rule against it.
        Raises ``NotationError``, with a sentence for the person, if it means none or is ambiguous.
        """
        return cast("tuple[A, ...]", actions_meant(self, text))

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that must act: ``turn``, and any others that choose at the same time."""
        return () if self.turn is None else (self.turn, *self._others_to_act)

    @property
    def shown(self) -> tuple[CardSet, ...]:
        """For each seat, the cards that it has shown and surely still holds, such as a dummy's."""
        return shown_cards(self.seen, len(self.scores))

    @property
    def cards_out(self) -> CardSet:
        """The cards that another seat may still hold, for all that this one has seen."""
        return cards_out(self)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase == "over"

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks of the latest hand each seat has won."""
        winners = [trick.winner for trick in self.tricks]
        return tuple(winners.count(seat) for seat in range(len(self.scores)))

    def won(self, seat: int, *partners: int) -> CardSet:
        """The winnings of a seat, or of several, but for cards that this one has not seen."""
        return sum([known_winnings(self.seen, each) for each in (seat, *partners)], CardSet())

    def played_by(self, seat: int) -> CardSet:
        """The cards that a seat has played face up in the latest hand."""
        return played_by(seat, self.tricks, self.trick)

    def table(self) -> Table[R_co, F_co]:
        """A table with the public terms of this hand and no cards, for a hook that takes one."""
        start = (self.rules, self.dealer, self.scores, self.hands_scored, self.sides, self.facts)
        return Table(*start, (0,) * len(self.scores), (), self.rules.pack.origin, trump=self.trump)

    def sorted_hand(self) -> tuple[Card, ...]:
        """The hand as a player holds it: by suit, trumps first, each from high to low."""
        return self.rules.ranking_for(self.trump, self.facts).sort(self.hand)

    def suit_of(self, card: Card | str) -> Suit | None:
        """The suit that a card counts as under the present trump."""
        return self.rules.ranking_for(self.trump, self.facts).suit_of(self.rules.pack.card(card))

    def sample(self, rng: Random) -> State[R_co, A, E_co, F_co]:
        """A state that this seat cannot tell from the real one, its history from the latest deal.

        Every placing of the unseen cards under which all that the seat saw was legal is equally
        likely. Bids are not read as evidence.
        """
        from trickengine.fitting.sampling.sampler import sampler_for

        return sampler_for(self).draw(rng)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON data, from which ``from_dict`` rebuilds the view.

        It has the attributes, and for a client in another language also ``legal_actions``,
        their ``labels``, ``prompt``, ``sorted_hand``, ``tricks_won``, ``shown`` and
        ``waiting_for``.
        """
        from trickengine.engine.game import view_json

        return view_json.view_to_dict(self)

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
        from trickengine.engine.game import view_json

        return view_json.view_from_dict(data, game)

    def __reduce__(self) -> tuple[object, ...]:
        from trickengine.engine.game import pickles, view_json

        return pickles.load_view, (self.rules, view_json.fields_as_data(self))

    def __copy__(self) -> View[R_co, A, E_co, F_co]:
        return self

    def __deepcopy__(self, memo: object) -> View[R_co, A, E_co, F_co]:
        return self

    def __repr__(self) -> str:
        return summary(
            self, "spectator's view" if self.seat is None else f"view of seat {self.seat}"
        )

    def __str__(self) -> str:
        return draw(self, html=False)

    def _repr_html_(self) -> str:
        return draw(self, html=True)
