"""Contract Bridge: an auction, a dummy, and duplicate or rubber scoring."""

from trickengine import State
from trickengine.games.bridge.actions import Bid, BridgeAction, Double, Redouble
from trickengine.games.bridge.contract import BridgeView
from trickengine.games.bridge.events import BridgeEvent, ContractSettled
from trickengine.games.bridge.facts import BridgeFacts
from trickengine.games.bridge.play import BridgeTricks
from trickengine.games.bridge.rules import Bridge

BridgeState = State[Bridge, BridgeAction, BridgeEvent, BridgeFacts]

__all__ = [
    "Bid",
    "Bridge",
    "BridgeAction",
    "BridgeEvent",
    "BridgeFacts",
    "BridgeState",
    "BridgeTricks",
    "BridgeView",
    "ContractSettled",
    "Double",
    "Redouble",
]
