"""Which events are worth telling, by the action that caused them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import attrs

from trickengine.cards import CardSet
from trickengine.engine import (
    Acted,
    Action,
    Claim,
    Event,
    Looked,
    Moved,
    Pile,
    Play,
    Ruled,
    ShowedVoid,
    Shown,
    TrickWon,
)
from trickengine.engine.values.actions import cards_named

# The engine plays a claim out card by card, which nobody at the table did.
_PART_OF_A_CLAIM = (Looked, Moved, ShowedVoid, Shown, TrickWon)


def with_causes(events: Iterable[Event]) -> Iterator[tuple[Event, Action | None]]:
    """Each event with the action or ruling behind it, where that was seen. A claim stands alone.

    So does the move of a card that is played face down, whose action would be told as a discard.
    """
    cause = None
    for event, following in pairwise([*_turned_together(events), None]):
        if isinstance(event, Acted):
            cause = event.action
        elif isinstance(event, Ruled):
            cause = event.ruling
        if event is None or (isinstance(event, Acted) and _is_face_down_play(following)):
            continue
        if not (isinstance(cause, Claim) and isinstance(event, _PART_OF_A_CLAIM)):
            yield event, cause


def _turned_together(events: Iterable[Event]) -> list[Event]:
    """The events, with cards that are turned up one after another as one move."""
    joined: list[Event] = []
    for event in events:
        match joined[-1:], event:
            case [Moved(target=Pile("turned")) as last], Moved(target=Pile("turned"), cards=more):
                cards = CardSet(last.cards or ()) + (more or ())
                joined[-1] = attrs.evolve(last, count=len(cards), cards=cards)
            case _:
                joined.append(event)
    return joined


def _is_face_down_play(event: Event | None) -> bool:
    return isinstance(event, Moved) and event.target.kind == "trick"


def player_in(event: Event) -> int | None:
    """The seat whose card goes to the trick in an event, face up or face down."""
    if isinstance(event, Acted) and isinstance(event.action, Play):
        return event.seat if event.owner is None else event.owner
    return event.target.seat if isinstance(event, Moved) and _is_face_down_play(event) else None


def is_unspoken(event: Moved, cause: Action | None) -> bool:
    """Whether cards were seen to leave a hand, with no action that names them."""
    if event.source.kind != "hand" or not event.cards:
        return False
    return cause is None or bool(event.cards - cards_named(cause))
