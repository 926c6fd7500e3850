"""Asking a game's basic bot, which knows only of taking turns under the game's usual rules."""

from typing import Any

from trickengine.engine.knowledge.view import View
from trickengine.engine.values.actions import Pass


def basic_action(view: View) -> Any:
    """What the game's basic bot does, in turn or out of it; ``None`` if nothing, or it has none."""
    rules = view.rules
    if view.out_of_turn and (spoken := rules.basic_out_of_turn(view)) is not None:
        return spoken
    return basic_choice(view) if view.seat in view.waiting_for else None


def basic_choice(view: View) -> Any:
    """What the game's basic bot does in its turn; ``None`` if it has none.

    Where a house rule forbids its choice, it passes or takes the first.
    """
    bot, view = view.rules.basic_bot(), view.in_turn()
    if bot is None:
        return None
    action, legal = bot(view), view.legal_actions()
    if view.trick is None and view.rules.has_house_rules and action not in legal:
        return Pass() if Pass() in legal else legal[0]
    return action
