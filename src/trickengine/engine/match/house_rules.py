"""House rules: what a subclass of a game says of the choices before the tricks.

They are applied from outside the phases, which a compiled game does not let anybody subclass.
"""

from __future__ import annotations

from typing import Any

from trickengine.engine.hand.phase import AtOnce, Phase, is_before_tricks
from trickengine.engine.match.out_of_turn import Interruption


def advanced(phase: Phase, action: Any) -> Phase:
    """``phase.after(action)`` for one seat's phase, under any house rules."""
    table = phase.table
    if not table.rules.has_house_rules:
        return phase.after(action)
    if is_before_tricks(phase) and not isinstance(phase, Interruption):
        changed = table.rules.choice_made(table, phase.turn, action)
        if changed is not table:
            phase = phase.on_table(changed)
    return narrowed(phase.after(action))


def narrowed(phase: Phase) -> Phase:
    """A phase that has just been made, without the actions that a house rule forbids."""
    if isinstance(phase, AtOnce):
        return AtOnce([narrowed(own) for own in phase.phases])
    if is_before_tricks(phase):
        table, seat = phase.table, phase.turn
        forbids = table.rules.forbids_choice
        phase.legal = tuple([each for each in phase.legal if forbids(table, seat, each) is None])
    return phase
