"""A call or a card, as a file gives it."""

from typing import Final, final

from trickengine.cards import Card
from trickengine.engine import Play
from trickengine.games.bridge import BridgeAction


@final
class Move:
    """An action, with the line that holds it and what was remarked on it."""

    def __init__(self, action: BridgeAction, line: int) -> None:
        self.action: Final = action
        self.line: Final = line
        self.notes: Final[list[str]] = []


def card_of(move: Move) -> Card:
    """The card of a move in the play."""
    assert isinstance(move.action, Play)
    return move.action.card
