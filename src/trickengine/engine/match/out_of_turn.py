"""Actions out of turn: optional ones, for which nobody waits.

They are no part of any phase, so that ``turn`` and ``waiting_for`` cannot tell who has one.
"""

from __future__ import annotations

from typing import Any, Final, final

from trickengine.engine.errors import IllegalActionError, TrickEngineError, quote
from trickengine.engine.hand.phase import (
    THE_TABLE,
    HandOver,
    Phase,
    each_seats_phase,
    legal_for,
    table_of,
)
from trickengine.engine.hand.table import Table
from trickengine.engine.match.legality import not_your_turn
from trickengine.engine.match.start import Setting
from trickengine.engine.values.actions import Action, Play
from trickengine.engine.values.numbers import whole_number
from trickengine.engine.values.refusals import Refusal


@final
class Interruption(Phase[Any, Any, Any]):
    """What a seat may do out of turn, after which the ``interrupted`` phase goes on.

    ``listed`` also has what the game forbids just now, but nothing that the seat may do in turn.
    """

    __slots__ = ("interrupted", "listed")

    def __init__(self, interrupted: Phase, seat: int) -> None:
        table, due = table_of(interrupted), legal_for(interrupted, seat)
        rules = table.rules
        actions = () if interrupted.turn == THE_TABLE else rules.actions_out_of_turn(table, seat)
        if any(isinstance(action, Play) for action in actions):
            raise TypeError("A card cannot be played out of turn, as a trick has one order.")
        listed = [action for action in actions if action not in due]
        legal = [each for each in listed if rules.forbids_out_of_turn(table, seat, each) is None]
        Phase.__init__(self, table, seat, tuple(legal))
        self.interrupted: Final = interrupted
        self.listed: Final = listed

    def after(self, action: Any) -> Phase:
        rules = self.table.rules
        following = rules.after_out_of_turn(self.table, self.turn, action)
        if isinstance(following, Table):
            return self.interrupted.on_table(following)
        if not isinstance(following, HandOver):
            raise TypeError(
                f"{type(rules).__name__}.after_out_of_turn must return a table or HandOver, "
                f"not {quote(following)}."
            )
        return following

    def refusal(self, action: Action) -> IllegalActionError | None:
        if action not in self.listed:
            due = tuple([phase.turn for phase in each_seats_phase(self.interrupted)])
            return not_your_turn(self.turn, due)
        refusal: Refusal = self.table.rules.forbids_out_of_turn(self.table, self.turn, action)
        return refusal.error()


def interruption(setting: Setting, phase: Phase, given: object, seat: object) -> Phase | None:
    """The phase of a seat that acts out of turn, if that is what was given. No seat is ``...``."""
    try:
        action = setting.words.read(setting.words.spell(given), setting.players, setting.pack)
    except TrickEngineError:
        return None
    if seat is ...:
        check_needs_no_seat(phase, action)
    number = whole_number(seat)
    if number is None or not 0 <= number < setting.players:
        return None
    own = Interruption(phase, number)
    return own if action in own.listed else None


def check_needs_no_seat(phase: Phase, action: object) -> None:
    """Refuse an action out of turn that comes with no seat, rather than guess whose it is."""
    seats = range(0 if action in phase.legal else phase.table.players)
    if any(action in Interruption(phase, seat).listed for seat in seats):
        sentence = "'{action}' is said out of turn, so it needs its seat."
        raise Refusal("not_allowed", sentence, action=action, allowed=()).error()
