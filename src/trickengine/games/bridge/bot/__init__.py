"""Bridge's basic bot."""

from trickengine import Rules
from trickengine.engine import Bot, Play, Reason, Sentence
from trickengine.games.bridge.actions import Bid, BridgeAction
from trickengine.games.bridge.bot.calls import choose_call
from trickengine.games.bridge.bot.cards import choose_card
from trickengine.games.bridge.bot.system import SUITS, high_card_points
from trickengine.games.bridge.contract import BridgeView
from trickengine.games.bridge.events import BridgeEvent
from trickengine.games.bridge.facts import BridgeFacts


class BridgeStrategy(Rules[BridgeAction, BridgeEvent, BridgeFacts]):
    __slots__ = ()

    def basic_bot(self) -> Bot[BridgeAction]:
        return choose

    def reason_for(self, view: BridgeView, action: BridgeAction) -> Reason | None:
        if view.phase != "bidding":
            return None
        suit = action.strain if isinstance(action, Bid) else None
        suit = suit or max(SUITS, key=lambda each: len(view.hand.of_suit(each)))
        points, length = high_card_points(view.hand), len(view.hand.of_suit(suit))
        words = "Your high-card points come to {}, and you hold {} of the {}."
        return Reason("high_card_points", Sentence(words, points, length, suit))


def choose(view: BridgeView, /) -> BridgeAction:
    """A call by a natural system, or a card by the usual maxims."""
    legal = view.legal_actions()
    if len(legal) == 1:
        return legal[0]
    return choose_call(view) if view.phase == "bidding" else Play(choose_card(view))
