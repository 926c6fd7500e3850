"""What a Napoleon player may say."""

import attrs

from trickengine import Card, Suit
from trickengine.engine import Action, Deal, Discard, End, Pass, Play, Sentence
from trickengine.primitives import SuitBid


@attrs.frozen
class Bid(SuitBid):
    """Offer to take ``number`` scoring cards, with ``suit`` as trump."""

    form = "A bid is a number and a suit, as in 'bid 13H'."
    suit: Suit


@attrs.frozen
class Partner(Action):
    """Name the card whose holder is Napoleon's partner."""

    verb = "partner"
    seen_by = "all"
    card: Card = attrs.field(converter=Card)

    def describe(self) -> str:
        return Sentence("calls the holder of {} as partner", self.card)


NapoleonAction = Deal | End | Pass | Bid | Partner | Discard | Play
