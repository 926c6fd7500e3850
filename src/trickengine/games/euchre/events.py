"""The events of Euchre."""

from collections.abc import Sequence

import attrs

from trickengine import Suit
from trickengine.engine import CommonEvent, Event, Sentence
from trickengine.games.euchre.actions import EuchreAction
from trickengine.games.euchre.facts import EuchreFacts


@attrs.frozen
class TrumpMade(Event):
    """A seat made trump. A ``trump`` of ``None`` is no trump."""

    kind = "trump_made"
    maker: int = attrs.field(metadata={"holds": "seat"})
    trump: Suit | None
    alone: bool

    def describe(self, names: Sequence[str]) -> str:
        return Sentence("{:capital} are trump.", self.trump) if self.trump else "There is no trump."


EuchreEvent = CommonEvent[EuchreAction, EuchreFacts] | TrumpMade
