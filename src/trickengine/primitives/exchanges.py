"""Cards that leave a hand before the play: discarded, given, or passed round the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Final, final

from trickengine._native import mypyc_attr
from trickengine.cards.card import Card
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import all_copies, distinct
from trickengine.cards.rows import BITS, DIGIT
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.card_moves import HANDS
from trickengine.engine.hand.phase import A, AtOnce, Phase
from trickengine.engine.hand.table import F, R_co, Table
from trickengine.engine.values.actions import Action, Discard, Give
from trickengine.engine.values.events import ShowedVoid
from trickengine.engine.values.statements import Statement
from trickengine.primitives.card_actions import CardActions, actions_of
from trickengine.primitives.duties import (
    Duty,
    breach,
    card_not_held,
    narrow,
    proven_missing,
    surely_among,
)


@mypyc_attr(allow_interpreted_subclasses=True)
class _Parting(Phase[R_co, F, A]):
    """A seat is to part with a card that its duties allow."""

    __slots__ = ("_duties",)

    def __init__(
        self, table: Table[R_co, F], seat: int, actions: CardActions, duties: Sequence[Duty]
    ) -> None:
        hand = distinct(table.hand_masks[seat])
        binding = tuple(duties)
        legal: tuple[Any, ...] = actions.of(narrow(hand, binding, table.pack) if binding else hand)
        Phase.__init__(self, table, seat, legal)
        self._duties: Final = binding

    def _among(self) -> CardSet | None:
        """What the duties, if there are any, tell all of a card that goes unseen."""
        if not self._duties:
            return None
        rules: Any = self.table.rules
        return surely_among(rules.pack, len(self.table.hand(self.turn)), self._duties)

    def _objection(self, card: Card) -> IllegalActionError | None:
        hand = self.table.hand(self.turn)
        error = card_not_held(hand, card)
        if error is None and (error := breach(card, distinct(mask_of(hand)), self._duties)):
            rules: Any = self.table.rules
            missing = proven_missing(card, distinct(mask_of(rules.pack)), self._duties)
            if missing & mask_of(hand):
                error.details["needs"] = Statement.none_of(from_mask(missing, self.table.pack))
        return error


@mypyc_attr(allow_interpreted_subclasses=True)
class Discarding(_Parting[R_co, F, Discard]):
    """A seat discards ``count`` cards, one at a time, and ``then(table)`` follows.

    ``duties`` limit each choice, as they do a play. A card goes face down, unless it is one of
    ``face_up``. It is set aside, or goes ``to_winnings``.
    """

    __slots__ = ("_count", "_face_up", "_then", "_to_winnings")
    name: ClassVar[str] = "discarding"

    def __init__(
        self,
        table: Table[R_co, F],
        seat: int,
        then: Callable[[Table[R_co, F]], Phase[R_co, F]],
        count: int = 1,
        *,
        face_up: CardSet | None = None,
        duties: Sequence[Duty] = (),
        to_winnings: bool = False,
    ) -> None:
        _Parting.__init__(self, table, seat, actions_of(table.pack).discards, duties)
        self._then: Final = then
        self._count: Final = count if count == 1 else _checked(count, table, seat)
        self._face_up: Final = face_up
        self._to_winnings: Final = to_winnings

    def discarded(self, card: Card) -> Table[Any, F]:
        """The table once a card has gone. A subclass may add to it."""
        table, seat, face_up = self.table, self.turn, self._face_up
        rules: Any = table.rules
        is_shown = face_up is not None and card in face_up
        among = None if is_shown else self._among()
        if is_shown:
            missing = proven_missing(card, distinct(mask_of(rules.pack)), self._duties)
            if missing:
                table = table.announce(ShowedVoid(seat, from_mask(missing, table.pack)))
        elif face_up is not None:
            may_go = mask_of(among or rules.pack)
            among = from_mask(may_go ^ all_copies(mask_of(face_up), may_go), table.pack)
        if self._to_winnings:
            return table.add_to_winnings(seat, HANDS[seat], card, face_up=is_shown, among=among)
        return table.set_aside(seat, card, face_up=is_shown, among=among)

    def after(self, action: Discard) -> Phase[R_co, F]:
        table = self.discarded(action.card)
        return self._then(table) if self._count == 1 else self._with(table, self._count - 1)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        return self._with(table, self._count)

    def _with(self, table: Table[Any, F], count: int) -> Phase[R_co, F]:
        return type(self)(
            table,
            self.turn,
            self._then,
            count,
            face_up=self._face_up,
            duties=self._duties,
            to_winnings=self._to_winnings,
        )

    def refusal(self, action: Action) -> IllegalActionError | None:
        return self._objection(action.card) if isinstance(action, Discard) else None


@final
class Giving(_Parting[R_co, F, Give]):
    """A seat gives ``count`` cards to another, one at a time, and ``then(table)`` follows.

    The rest do not see them. ``duties`` limit each choice, as they do a play.
    """

    __slots__ = ("_count", "_taker", "_then")
    name: ClassVar[str] = "giving"

    def __init__(
        self,
        table: Table[R_co, F],
        giver: int,
        taker: int,
        then: Callable[[Table[R_co, F]], Phase[R_co, F]],
        count: int = 1,
        *,
        duties: Sequence[Duty] = (),
    ) -> None:
        _Parting.__init__(self, table, giver, actions_of(table.pack).gives, duties)
        self._taker: Final = taker
        self._then: Final = then
        self._count: Final = _checked(count, table, giver)

    def after(self, action: Give) -> Phase[R_co, F]:
        giver, taker = self.turn, self._taker
        table = self.table.give(giver, taker, action.card, among=self._among())
        if self._count == 1:
            return self._then(table)
        return Giving(table, giver, taker, self._then, self._count - 1, duties=self._duties)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        return Giving(table, self.turn, self._taker, self._then, self._count, duties=self._duties)

    def refusal(self, action: Action) -> IllegalActionError | None:
        return self._objection(action.card) if isinstance(action, Give) else None


@final
class Passing(_Parting[R_co, F, Give]):
    """Every seat, from seat 0, gives ``count`` cards to the seat ``distance`` places to its left.

    Nobody sees what they get until all have chosen. ``then(table)`` follows. With
    ``Passing(...).at_once()`` the seats choose in any order. ``duties`` limit each choice.
    """

    __slots__ = ("_chosen", "_count", "_distance", "_is_at_once", "_then")
    name: ClassVar[str] = "passing"

    def __init__(
        self,
        table: Table[R_co, F],
        count: int,
        distance: int,
        then: Callable[[Table[R_co, F]], Phase[R_co, F]],
        _seat: int = 0,
        _chosen: int = 0,
        _is_at_once: bool = False,
        *,
        duties: Sequence[Duty] = (),
    ) -> None:
        _Parting.__init__(self, table, _seat, actions_of(table.pack).gives, duties)
        self._count: Final = count
        self._distance: Final = distance
        self._then: Final = then
        # A digit for each seat, with how many cards it has chosen.
        self._chosen: Final = _chosen
        self._is_at_once: Final = _is_at_once

    def at_once(self) -> Phase[R_co, F]:
        """This pass, with all the seats choosing at the same time."""
        return self._next(self.table, self._chosen, True)

    def after(self, action: Give) -> Phase[R_co, F]:
        table = self.table.set_aside(self.turn, action.card, among=self._among())
        return self._next(table, self._chosen + (1 << BITS * self.turn), self._is_at_once)

    def on_table(self, table: Table[Any, F]) -> Phase[R_co, F]:
        count, distance, then, chosen = self._count, self._distance, self._then, self._chosen
        at_once, duties = self._is_at_once, self._duties
        return Passing(table, count, distance, then, self.turn, chosen, at_once, duties=duties)

    def _next(self, table: Table[Any, F], chosen: int, at_once: bool) -> Phase[R_co, F]:
        phases: tuple[Phase[R_co, F], ...] = ()
        count, distance, then, duties = self._count, self._distance, self._then, self._duties
        for seat in range(table.players):
            if chosen >> BITS * seat & DIGIT < count:
                phase = Passing(table, count, distance, then, seat, chosen, at_once, duties=duties)
                if not at_once:
                    return phase
                phases += (phase,)
        if phases:
            return AtOnce(phases)
        for giver in range(table.players):
            table = table.give_aside(giver, (giver + distance) % table.players)
        return self._then(table)

    def refusal(self, action: Action) -> IllegalActionError | None:
        return self._objection(action.card) if isinstance(action, Give) else None


def _checked(count: int, table: Table, seat: int) -> int:
    held = len(table.hand(seat))
    if not 1 <= count <= held:
        raise ValueError(f"Seat {seat} can part with 1 to {held} cards, not {count}.")
    return count
