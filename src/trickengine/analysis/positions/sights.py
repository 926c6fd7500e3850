"""The events in which a seat gets to see cards, other than its deal and the play."""

from typing import Any

from trickengine.cards import CardSet
from trickengine.engine import Event, Looked, Moved, Pile, ShowedVoid, Shown, View
from trickengine.engine.values.actions import cards_named


def cards_in_sight(event: Event) -> CardSet:
    """The cards that an event shows. Those of a game's own event are in its fields."""
    if isinstance(event, Moved | Shown | Looked):
        return event.cards or CardSet()
    own: Any = event
    return CardSet() if isinstance(event, ShowedVoid) else cards_named(own)


def sights(view: View) -> dict[int, Event]:
    """The events that may tell a seat where cards lie, by their index in what it has seen.

    It knows its own cards, and the turned ones.
    """
    known = (Pile("hand", view.seat), Pile("aside", view.seat), Pile("turned"))
    return {
        index: event
        for index, event in enumerate(view.seen)
        if cards_in_sight(event) and not (isinstance(event, Moved) and event.source in known)
    }


def in_words(sight: Event) -> str:
    """What is seen, with none of its cards: ``the 2 cards that you pick up``."""
    count = len(cards_in_sight(sight))
    what = "the card" if count == 1 else f"the {count} cards"
    if isinstance(sight, Shown):
        return f"{what} that seat {sight.seat} shows"
    if isinstance(sight, Looked):
        return f"{what} of your hand"
    if not isinstance(sight, Moved):
        return f"{what} of the event '{sight.kind}'"
    if sight.source.seat is not None and sight.target.kind == "hand":
        return f"{what} that you get from seat {sight.source.seat}"
    if sight.source.seat is not None:
        return f"{what} that seat {sight.source.seat} lays face up"
    return f"{what} turned up" if sight.target.seat is None else f"{what} that you pick up"


def holder_of(sight: Event) -> int | None:
    """The seat whose cards come into sight, if they are a seat's."""
    if isinstance(sight, Moved):
        return sight.source.seat
    return sight.seat if isinstance(sight, Shown) else None


def hand_after(sight: Event) -> int | None:
    """The seat that holds the cards afterwards, if any does."""
    if isinstance(sight, Moved):
        return sight.target.seat if sight.target.kind == "hand" else None
    return sight.seat if isinstance(sight, Shown | Looked) else None
