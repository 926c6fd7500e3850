"""The base class of a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, cast

import attrs
from typing_extensions import Self, TypeVar

from trickengine.cards import CardSet, Suit
from trickengine.engine.actions import Action
from trickengine.engine.definition import option_names, unwritten
from trickengine.engine.errors import OptionError, quote
from trickengine.engine.events import Event
from trickengine.engine.notation import vocabulary
from trickengine.engine.options import Option, options_of
from trickengine.engine.overridable import overridable
from trickengine.engine.phase import Phase
from trickengine.engine.protocols import Advice, Bot, CardOrder
from trickengine.engine.state import State, restore
from trickengine.engine.table import Table
from trickengine.engine.values import Facts, Sides
from trickengine.engine.view import View

A = TypeVar("A", bound=Action, default=Any)
E = TypeVar("E", bound=Event, default=Any)
F = TypeVar("F", bound=Facts, default=Any)


class _UnknownOptionError(OptionError, TypeError):
    """Also a TypeError, as an unknown keyword is everywhere else in Python."""


@attrs.frozen(kw_only=True)
class Rules(Generic[A, E, F]):
    """A game with its options. It is generic in the game's actions, events and facts.

    Apps call ``new_game``, ``parse_action`` and ``options``. The rest is what a game fills in:
    at least ``name``, ``players``, ``pack``, ``hand_size``, ``ranking`` and ``open_hand``.
    """

    name: ClassVar[str]
    """The name under which the game is registered and saved."""
    version: ClassVar[int] = 1
    """Raise it if old logs would replay differently. A log of another version is refused."""
    lowest_score_wins: ClassVar[bool] = False
    """Whether points are penalties."""

    if not TYPE_CHECKING:

        def __new__(cls, /, *_positional, **options):
            known = option_names(cls)
            for name in options:
                if name not in known:
                    raise _UnknownOptionError(
                        f"{cls.__name__} has no option {quote(name)}. "
                        f"Its options are: {', '.join(known) or 'none'}."
                    )
            rules = object.__new__(cls)
            if not options:
                # Unpickling skips __init__, and an old pickle lacks the options added since.
                for field in attrs.fields(cls):
                    if field.default is not attrs.NOTHING:
                        object.__setattr__(rules, field.name, field.default)
            return rules

    def new_game(
        self,
        seed: int | str | None = None,
        dealer: int | None = None,
        scores: Sequence[int] | None = None,
        hands_scored: int = 0,
    ) -> State[Self, A, E, F]:
        """The state before the first deal.

        The seed decides the shuffles and, if none is given, the first dealer. By default it is
        128 random bits; whoever can guess it knows every card. ``scores`` and ``hands_scored``
        take up a game that is under way.
        """
        return restore(self, seed, dealer, scores, hands_scored)

    def parse_action(self, text: str) -> A:
        """Read an action without applying it. Raises ``NotationError``."""
        words = vocabulary(type(self))
        action = words.read(words.spell(text), self.players)
        if action.verb not in words.verbs:
            raise words.unknown(text)
        return cast(A, action)

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """Every option, with its default, description and allowed values."""
        return options_of(cls)

    @overridable
    def players(self) -> int:
        """The number of seats."""
        raise unwritten(self, "players")

    @overridable
    def pack(self) -> CardSet:
        """The cards in use."""
        raise unwritten(self, "pack")

    @overridable
    def sides(self) -> Sides | None:
        """The standing partnerships, or ``None`` if each hand settles its own sides.

        By default every seat plays for itself.
        """
        return _each_alone(self.players)

    @overridable
    def is_open_ended(self) -> bool:
        """Whether the game has no end of its own, so that the table may ``end`` it."""
        return False

    def is_over(self, scores: tuple[int, ...], hands_scored: int) -> bool:
        """Whether the game ends at these totals."""
        return False

    def hand_size(self, hands_scored: int) -> int:
        """How many cards each seat is dealt, after this many hands."""
        raise unwritten(self, "hand_size")

    def ranking(self, trump: Suit | None) -> CardOrder:
        """How the cards rank under a trump, or under none."""
        raise unwritten(self, "ranking")

    def open_hand(self, table: Table) -> Phase:
        """The first phase after the deal."""
        raise unwritten(self, "open_hand")

    def facts(self, table: Table) -> F:
        """The facts that states and views show. Override it to derive some only when asked."""
        facts: F | None = table.facts
        return cast(F, vocabulary(type(self)).facts()) if facts is None else facts

    def basic_bot(self) -> Bot[A] | None:
        """The game's own rule-based bot, if it has one."""
        return None

    def advice(self, view: View[Any, A, E, F], action: A, better: A) -> Advice | None:
        """Name the usual mistake, if any, in an action that a review has found costly."""
        return None


_ALONE = tuple((seat,) for seat in range(53))


def _each_alone(players: int) -> Sides:
    return _ALONE[:players]
