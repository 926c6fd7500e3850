"""The events of Bridge."""

from collections.abc import Sequence

import attrs

from trickengine.engine import CommonEvent, Event, Sentence
from trickengine.games.bridge.actions import Bid, BridgeAction, written
from trickengine.games.bridge.facts import BridgeFacts


@attrs.frozen
class ContractSettled(Event):
    """The auction is over. The ``contract`` is written as in ``3NT``, ``4SX`` or ``2HXX``."""

    kind = "contract_settled"
    declarer: int = attrs.field(metadata={"holds": "seat"})
    contract: str

    def describe(self, names: Sequence[str]) -> str:
        bid = self.contract.rstrip("X")
        contract = written(Bid.parse([bid]), self.contract.removeprefix(bid))
        return Sentence("{} is the declarer in {}.", names[self.declarer], contract)


BridgeEvent = CommonEvent[BridgeAction, BridgeFacts] | ContractSettled
