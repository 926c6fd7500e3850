"""What a parser hands to the replayer: moves as they were written down."""

from collections.abc import Mapping
from typing import Final, final

from trickengine.cards import CardSet
from trickengine.engine import Action, Play
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.fitting import Cue, MisfitError


@final
class WrittenMove:
    """An action, with its ``line`` in the file and its ``notes``. A ``seat`` is checked.

    In a hand with hidden cards, ``action`` and ``cards`` may be as vague as those of a fitter's
    ``Cue``. ``refusal`` then says what a vague move needs, in case no deal gives the seat that.
    Its ``likely`` cards are those that may go face down, which it has unless no deal allows that.
    """

    def __init__(
        self,
        action: Action | str | Mapping[int, Action],
        line: int | None = None,
        seat: int | None = None,
        cards: tuple[CardSet, ...] = (),
    ) -> None:
        self.action: Final = action
        self.line: Final = line
        self.seat: Final = seat
        self.cards: Final = cards
        self.notes: Final[list[str]] = []
        self.refusal: IllegalActionError | None = None
        self.likely: tuple[CardSet, ...] = ()

    @property
    def verb(self) -> str:
        """What kind of move it is."""
        if isinstance(self.action, Action):
            return self.action.verb
        return self.action if isinstance(self.action, str) else Play.verb

    def cue(self, *, likely: bool = False) -> Cue:
        """The move for the fitter."""
        return Cue(self.action, self.seat, self.likely if likely and self.likely else self.cards)


@final
class WrittenHand:
    """The ``moves`` of a hand or an alternative line, as far as they could be read.

    ``fault`` says what is wrong after them, and counts only if they prove legal. The first
    ``shared`` moves of a line are those of the hand. ``notes`` come before the first of its own.
    If no deal fits, ``blamed`` has the move at fault, for a format that can say more about it.
    """

    def __init__(self) -> None:
        self.moves: Final[list[WrittenMove]] = []
        self.notes: Final[list[str]] = []
        self.fault: RecordError | None = None
        self.shared = 0
        self.blamed: tuple[WrittenMove, MisfitError] | None = None
