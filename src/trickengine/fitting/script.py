"""A script: what is known of each action of a hand."""

from collections.abc import Mapping, Sequence

import attrs

from trickengine.cards import CardSet
from trickengine.engine import Action


@attrs.frozen
class Cue:
    """One action of a seat, as far as it is known.

    ``action`` is the action itself, or only its verb if it was hidden or not written down. Then
    ``cards`` may give, for each card that it names, all that this card could be, and ``guess`` an
    action to try first. A mapping gives the action of whichever seat has the turn, for records
    that list a trick by seat.

    ``seat`` is checked if it is given. Where several seats choose at once, the default is the first
    that can. ``shows`` has cards that seats are known to hold after the action, as a dummy is.
    """

    action: Action | str | Mapping[int, Action]
    seat: int | None = None
    cards: tuple[CardSet, ...] = ()
    guess: Action | None = None
    shows: Mapping[int, CardSet] = attrs.field(factory=dict)


@attrs.frozen
class Variation:
    """An alternative line: the first ``shared`` actions of the hand, and then its own ``cues``."""

    shared: int
    cues: Sequence[Cue]
