"""Following cards through the events that a seat has seen."""

from collections.abc import Iterable

from trickengine.cards import CardSet
from trickengine.engine.values.actions import Play
from trickengine.engine.values.events import Acted, Event, Moved, Shown, TrickWon
from trickengine.engine.values.trick import CLAIMED


def shown_cards(seen: Iterable[Event], players: int) -> tuple[CardSet, ...]:
    """For each seat, the cards that it has shown and surely still holds."""
    shown = [CardSet()] * players
    for event in seen:
        if isinstance(event, Shown):
            shown[event.seat] |= event.cards
        elif isinstance(event, Acted) and isinstance(event.action, Play):
            shown[event.seat if event.owner is None else event.owner] -= event.action.card
        elif isinstance(event, TrickWon) and event.trick.reason == CLAIMED:
            for seat, card in zip(event.trick.seats, event.trick.cards, strict=True):
                shown[seat] -= card
        elif isinstance(event, Moved) and event.source.kind == "hand":
            seat = event.source.seat or 0
            # Cards that left unseen may have been any of those shown.
            shown[seat] = CardSet() if event.cards is None else shown[seat] - event.cards
    return tuple(shown)


def cards_gone(seen: Iterable[Event]) -> CardSet:
    """The cards that a seat knows to be in no hand: played, turned up or set aside."""
    lying: dict[object, CardSet] = {}
    played = []
    for event in seen:
        if isinstance(event, Acted) and isinstance(event.action, Play):
            played.append(event.action.card)
        elif isinstance(event, Moved):
            if event.source in lying:
                left = CardSet() if event.cards is None else lying[event.source] - event.cards
                lying[event.source] = left
            if event.target.kind != "hand" and event.cards is not None:
                lying[event.target] = lying.get(event.target, CardSet()) + event.cards
    return sum(lying.values(), CardSet() + played)
