"""The events of Bridge."""

from collections.abc import Sequence

import attrs

from trickengine.engine import CommonEvent, Event
from trickengine.games.bridge.actions import BridgeAction
from trickengine.games.bridge.facts import BridgeFacts


@attrs.frozen
class ContractSettled(Event):
    """The auction is over. The ``contract`` is written as in ``3NT``, ``4SX`` or ``2HXX``."""

    kind = "contract_settled"
    declarer: int = attrs.field(metadata={"holds": "seat"})
    contract: str

    def describe(self, names: Sequence[str]) -> str:
        return f"{names[self.declarer]} is the declarer in {self.contract}."


BridgeEvent = CommonEvent[BridgeAction, BridgeFacts] | ContractSettled
