"""Cards that leave a hand before the play: discarded, given, or passed round the table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Final, final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet
from trickengine.engine.actions import Action, Discard, Give
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.phase import Phase
from trickengine.engine.table import Table
from trickengine.primitives.duties import card_not_held
from trickengine.primitives.menus import DISCARDS, GIVES


@final
class Discarding(Phase):
    """A seat discards any one card, and ``then(table)`` follows.

    It goes face down, unless it is one of ``face_up``.
    """

    __slots__ = ("_face_up", "_then")
    name: ClassVar[str] = "discarding"

    def __init__(
        self,
        table: Table,
        seat: int,
        then: Callable[[Table], Phase],
        *,
        face_up: CardSet | None = None,
    ) -> None:
        self.table = table
        self.turn = seat
        self.legal = DISCARDS.of(table._hands[seat])
        self._story = None
        self._then: Final = then
        self._face_up: Final = face_up

    def after(self, action: Any) -> Phase:
        card: Card = action.card
        table, face_up = self.table, self._face_up
        if face_up is None:
            return self._then(table.set_aside(self.turn, card))
        if card._bit & face_up._mask:
            return self._then(table.set_aside(self.turn, card, face_up=True))
        pack: CardSet = table.rules.pack
        return self._then(table.set_aside(self.turn, card, among=pack - face_up))

    def refusal(self, action: Action) -> IllegalActionError | None:
        return _not_held(self, action.card) if isinstance(action, Discard) else None


@final
class Giving(Phase):
    """A seat gives any one card to another, unseen by the rest, and ``then(table)`` follows."""

    __slots__ = ("_taker", "_then")
    name: ClassVar[str] = "giving"

    def __init__(
        self, table: Table, giver: int, taker: int, then: Callable[[Table], Phase]
    ) -> None:
        Phase.__init__(self, table, giver, GIVES.of(table._hands[giver]))
        self._taker: Final = taker
        self._then: Final = then

    def after(self, action: Any) -> Phase:
        card: Card = action.card
        return self._then(self.table.give(self.turn, self._taker, card))

    def refusal(self, action: Action) -> IllegalActionError | None:
        return _not_held(self, action.card) if isinstance(action, Give) else None


@final
class Passing(Phase):
    """Every seat, from seat 0, gives ``count`` cards to the seat ``distance`` places to its left.

    Nobody sees what they get until all have chosen. ``then(table)`` follows.
    """

    __slots__ = ("_count", "_distance", "_given", "_then")
    name: ClassVar[str] = "passing"

    def __init__(
        self,
        table: Table,
        count: int,
        distance: int,
        then: Callable[[Table], Phase],
        _given: int = 0,
    ) -> None:
        seat = _given // count
        Phase.__init__(self, table, seat, GIVES.of(table._hands[seat]))
        self._given: Final = _given
        self._count: Final = count
        self._distance: Final = distance
        self._then: Final = then

    def after(self, action: Any) -> Phase:
        card: Card = action.card
        table = self.table.set_aside(self.turn, card)
        given = self._given + 1
        if given < self._count * table.players:
            return Passing(table, self._count, self._distance, self._then, given)
        for giver in range(table.players):
            table = table.give_aside(giver, (giver + self._distance) % table.players)
        return self._then(table)

    def refusal(self, action: Action) -> IllegalActionError | None:
        return _not_held(self, action.card) if isinstance(action, Give) else None


def _not_held(phase: Phase, card: Card) -> IllegalActionError | None:
    return card_not_held(phase.table.hand(phase.turn), card)
