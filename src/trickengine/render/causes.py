"""Which events are worth telling, by the action that caused them."""

from collections.abc import Iterable, Iterator

from trickengine.engine import (
    Acted,
    Action,
    Claim,
    Event,
    Looked,
    Moved,
    Ruled,
    ShowedVoid,
    Shown,
    TrickWon,
)
from trickengine.engine.values.actions import cards_named

# The engine plays a claim out card by card, which nobody at the table did.
_PART_OF_A_CLAIM = (Looked, Moved, ShowedVoid, Shown, TrickWon)


def with_causes(events: Iterable[Event]) -> Iterator[tuple[Event, Action | None]]:
    """Each event with the action or ruling behind it, where that was seen. A claim stands alone."""
    cause = None
    for event in events:
        if isinstance(event, Acted):
            cause = event.action
        elif isinstance(event, Ruled):
            cause = event.ruling
        if not (isinstance(cause, Claim) and isinstance(event, _PART_OF_A_CLAIM)):
            yield event, cause


def is_unspoken(event: Moved, cause: Action | None) -> bool:
    """Whether cards were seen to leave a hand, with no action that names them."""
    if event.source.kind != "hand" or not event.cards:
        return False
    return cause is None or bool(event.cards - cards_named(cause))
