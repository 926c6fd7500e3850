"""Bridge's basic bot."""

from trickengine import Rules
from trickengine.engine import Bot, Play
from trickengine.games.bridge.actions import BridgeAction
from trickengine.games.bridge.bot.calls import choose_call
from trickengine.games.bridge.bot.cards import choose_card
from trickengine.games.bridge.contract import BridgeView
from trickengine.games.bridge.events import BridgeEvent
from trickengine.games.bridge.facts import BridgeFacts


class BridgeStrategy(Rules[BridgeAction, BridgeEvent, BridgeFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[BridgeAction]:
        return choose


def choose(view: BridgeView, /) -> BridgeAction:
    """A call by a natural system, or a card by the usual maxims."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    return choose_call(view) if view.phase == "bidding" else Play(choose_card(view))
