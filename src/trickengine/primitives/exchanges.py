"""Cards that leave a hand before the play: discarded, given, or passed round the table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Final, final

from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import both_copies, distinct
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import AtOnce, Phase
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.actions import Action, Discard, Give
from trickengine.primitives.card_actions import DISCARDS, GIVES, CardActions
from trickengine.primitives.duties import card_not_held


@final
class Discarding(Phase[R_co, F, Discard]):
    """A seat discards any one card, and ``then(table)`` follows.

    It goes face down, unless it is one of ``face_up``.
    """

    __slots__ = ("_face_up", "_then")
    name: ClassVar[str] = "discarding"

    def __init__(
        self,
        table: Table[R_co, F],
        seat: int,
        then: Callable[[Table[R_co, F]], Phase[R_co, F]],
        *,
        face_up: CardSet | None = None,
    ) -> None:
        Phase.__init__(self, table, seat, _any_card(DISCARDS, table, seat))
        self._then: Final = then
        self._face_up: Final = face_up

    def after(self, action: Discard) -> Phase[R_co, F]:
        card = action.card
        table, face_up = self.table, self._face_up
        if face_up is None:
            return self._then(table.set_aside(self.turn, card))
        if card in face_up:
            return self._then(table.set_aside(self.turn, card, face_up=True))
        rules: Any = table.rules
        face_down = from_mask(mask_of(rules.pack) & ~both_copies(mask_of(face_up)))
        return self._then(table.set_aside(self.turn, card, among=face_down))

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        return Discarding(table, self.turn, self._then, face_up=self._face_up)

    def refusal(self, action: Action) -> IllegalActionError | None:
        return _not_held(self, action.card) if isinstance(action, Discard) else None


@final
class Giving(Phase[R_co, F, Give]):
    """A seat gives any one card to another, unseen by the rest, and ``then(table)`` follows."""

    __slots__ = ("_taker", "_then")
    name: ClassVar[str] = "giving"

    def __init__(
        self,
        table: Table[R_co, F],
        giver: int,
        taker: int,
        then: Callable[[Table[R_co, F]], Phase[R_co, F]],
    ) -> None:
        Phase.__init__(self, table, giver, _any_card(GIVES, table, giver))
        self._taker: Final = taker
        self._then: Final = then

    def after(self, action: Give) -> Phase[R_co, F]:
        return self._then(self.table.give(self.turn, self._taker, action.card))

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        return Giving(table, self.turn, self._taker, self._then)

    def refusal(self, action: Action) -> IllegalActionError | None:
        return _not_held(self, action.card) if isinstance(action, Give) else None


@final
class Passing(Phase[R_co, F, Give]):
    """Every seat, from seat 0, gives ``count`` cards to the seat ``distance`` places to its left.

    Nobody sees what they get until all have chosen. ``then(table)`` follows. With
    ``Passing(...).at_once()`` the seats choose in any order.
    """

    __slots__ = ("_count", "_distance", "_is_at_once", "_owed", "_then")
    name: ClassVar[str] = "passing"

    def __init__(
        self,
        table: Table[R_co, F],
        count: int,
        distance: int,
        then: Callable[[Table[R_co, F]], Phase[R_co, F]],
        _seat: int = 0,
        _owed: tuple[int, ...] = (),
        _is_at_once: bool = False,
    ) -> None:
        Phase.__init__(self, table, _seat, _any_card(GIVES, table, _seat))
        self._count: Final = count
        self._distance: Final = distance
        self._then: Final = then
        # How many cards each seat has yet to choose.
        self._owed: Final = _owed or (count,) * table.players
        self._is_at_once: Final = _is_at_once

    def at_once(self) -> Phase[R_co, F]:
        """This pass, with all the seats choosing at the same time."""
        return self._next(self.table, self._owed, True)

    def after(self, action: Give) -> Phase[R_co, F]:
        owed = list(self._owed)
        owed[self.turn] -= 1
        table = self.table.set_aside(self.turn, action.card)
        return self._next(table, tuple(owed), self._is_at_once)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        count, distance, owed = self._count, self._distance, self._owed
        return Passing(table, count, distance, self._then, self.turn, owed, self._is_at_once)

    def _next(self, table: Table[Any, F], owed: tuple[int, ...], at_once: bool) -> Phase[R_co, F]:
        phases: list[Phase[R_co, F]] = []
        for seat, cards in enumerate(owed):
            if cards:
                phase = Passing(table, self._count, self._distance, self._then, seat, owed, at_once)
                if not at_once:
                    return phase
                phases.append(phase)
        if phases:
            return AtOnce(phases)
        for giver in range(table.players):
            table = table.give_aside(giver, (giver + self._distance) % table.players)
        return self._then(table)

    def refusal(self, action: Action) -> IllegalActionError | None:
        return _not_held(self, action.card) if isinstance(action, Give) else None


def _any_card(actions: CardActions, table: Table, seat: int) -> tuple[Any, ...]:
    return actions.of(distinct(table.hand_masks[seat]))


def _not_held(phase: Phase, card: Card) -> IllegalActionError | None:
    return card_not_held(phase.table.hand(phase.turn), card)
