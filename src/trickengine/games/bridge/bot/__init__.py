"""Bridge's basic bot."""

from typing import TYPE_CHECKING

from trickengine.engine import Play
from trickengine.games.bridge.actions import BridgeAction
from trickengine.games.bridge.bot.calls import choose_call
from trickengine.games.bridge.bot.cards import choose_card

if TYPE_CHECKING:
    from trickengine.games.bridge import BridgeView


def choose(view: "BridgeView", /) -> BridgeAction:
    """A call by a natural system, or a card by the usual maxims."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    return choose_call(view) if view.phase == "bidding" else Play(choose_card(view))
