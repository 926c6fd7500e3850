"""What a Spades player may say."""

import attrs

from trickengine.engine import Action, Deal, End, Play, Sentence

NIL = 0


@attrs.frozen
class Bid(Action):
    """Promise to take this many ``tricks``. A bid of 0 is nil: a promise to take none."""

    verb = "bid"
    synonyms = (("nil", "bid 0"),)
    tricks: int

    def describe(self) -> str:
        return "bids nil" if self.tricks == NIL else Sentence("bids {}", self.tricks)


@attrs.frozen
class BlindNil(Action):
    """Bid nil before seeing one's cards."""

    verb = "blind nil"

    def describe(self) -> str:
        return "bids blind nil"


@attrs.frozen
class Look(Action):
    """Decline a blind nil, and take up one's cards."""

    verb = "look"

    def describe(self) -> str:
        return "looks at the cards"


SpadesAction = Deal | End | BlindNil | Look | Bid | Play
