"""What the table knows of a Euchre hand."""

from collections.abc import Sequence

import attrs

from trickengine import Card, Suit
from trickengine.engine import CommonEvent, Event, Facts
from trickengine.games.euchre.actions import EuchreAction


@attrs.frozen
class EuchreFacts(Facts):
    """The public facts of the latest hand.

    ``turned_down`` is true once all four have passed the ``up_card``. The ``maker`` made trump,
    perhaps ``alone``. ``lone_defender`` and ``went_under`` are seats, under those house rules.
    """

    up_card: Card | None = None
    turned_down: bool = False
    maker: int | None = None
    alone: bool = False
    lone_defender: int | None = None
    went_under: int | None = None

    def describe(self, names: Sequence[str]) -> str:
        if self.maker is None:
            return f"{self.up_card} is turned down" if self.turned_down else ""
        text = f"{names[self.maker]} is the maker" + ", alone" * self.alone
        if self.lone_defender is not None:
            text += f", against {names[self.lone_defender]} alone"
        return text


@attrs.frozen
class TrumpMade(Event):
    """A seat made trump. A ``trump`` of ``None`` is no trump."""

    kind = "trump_made"
    maker: int
    trump: Suit | None
    alone: bool

    def describe(self, names: Sequence[str]) -> str:
        return (
            f"{self.trump.plural.capitalize()} are trump." if self.trump else "There is no trump."
        )


EuchreEvent = CommonEvent[EuchreAction, EuchreFacts] | TrumpMade
