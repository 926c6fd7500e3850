"""The skat, and the declaration of the game."""

from typing import TYPE_CHECKING, ClassVar, Final

import attrs

from trickengine.engine import Action, Refusal
from trickengine.games.skat.actions import ANNOUNCEMENTS, TRUMP_SUITS, Declare, Pickup
from trickengine.games.skat.facts import SkatFacts, SkatPhase, SkatTable, declarer_of
from trickengine.games.skat.play import start_play
from trickengine.games.skat.values import null_value
from trickengine.primitives import Choice, Discarding

if TYPE_CHECKING:
    from trickengine.games.skat.rules import Skat

CHOICES: Final[list[Pickup | Declare]] = [
    Pickup(),
    *[Declare(game, announced) for announced in (None, *ANNOUNCEMENTS) for game in TRUMP_SUITS],
]


class Declaring(Choice["Skat", SkatFacts, Pickup | Declare]):
    """The declarer names the game: at once for a hand game, or after taking the skat."""

    name: ClassVar[str] = "declaring"

    def __init__(self, table: SkatTable) -> None:
        super().__init__(table, declarer_of(table.facts), CHOICES)

    def forbids(self, action: Action) -> Refusal | None:
        picked_up = self.table.facts.picked_up
        if isinstance(action, Pickup) and picked_up:
            return Refusal("skat_is_taken", "You have already taken the skat.")
        if isinstance(action, Declare):
            if action.game == "null":
                return self.forbids_null(action)
            if action.announced and picked_up:
                sentence = "You took the skat, and only a hand game can be announced {announced}."
                return Refusal("not_a_hand_game", sentence, announced=action.announced)
        return None

    def forbids_null(self, null: Declare) -> Refusal | None:
        if null.announced not in (None, "ouvert"):
            return Refusal("not_in_null", "A null has no {announced}.", announced=null.announced)
        facts = self.table.facts
        value = null_value(null, hand=not facts.picked_up)
        if value < facts.bid:
            sentence = "That null is worth {value}, which does not reach your bid of {bid}."
            return Refusal("null_below_bid", sentence, value=value, bid=facts.bid)
        return None

    def after(self, action: Pickup | Declare) -> SkatPhase:
        table, declarer = self.table, self.turn
        if isinstance(action, Pickup):
            table = table.draw(declarer, 2).with_facts(attrs.evolve(table.facts, picked_up=True))
            return Discarding(table, declarer, Declaring, 2)
        table = table.with_trump(
            TRUMP_SUITS[action.game], attrs.evolve(table.facts, contract=action)
        )
        return start_play(table.show(declarer) if action.announced == "ouvert" else table)
