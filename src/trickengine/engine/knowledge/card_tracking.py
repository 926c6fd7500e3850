"""Following cards through the events that a seat has seen."""

from collections.abc import Iterable, Sequence

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine.values.actions import Play
from trickengine.engine.values.events import Acted, Dealt, Event, Looked, Moved, Shown, TrickWon
from trickengine.engine.values.pile import Pile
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
    """The cards that a seat knows to be in no hand: played, turned up, set aside or won."""
    lying: dict[object, CardSet] = {}
    played = []
    for event in seen:
        if isinstance(event, Acted) and isinstance(event.action, Play):
            played.append(event.action.card)
        elif isinstance(event, Moved) and event.source.kind != "won":
            if event.source in lying:
                left = CardSet() if event.cards is None else lying[event.source] - event.cards
                lying[event.source] = left
            if event.target.kind != "hand" and event.cards is not None:
                lying[event.target] = lying.get(event.target, CardSet()) + event.cards
    return sum(lying.values(), CardSet(played))


def known_winnings(seen: Iterable[Event], seat: int) -> CardSet:
    """The cards that were seen to go to a seat's winnings, and not to leave them."""
    cards, pile = CardSet(), Pile("won", seat)
    for event in seen:
        if isinstance(event, TrickWon) and event.trick.winner == seat:
            cards += event.trick.cards
        elif isinstance(event, Moved) and event.cards is not None:
            cards -= event.cards if event.source == pile else ()
            cards += event.cards if event.target == pile else ()
    return cards


def shows_hidden_cards(
    seat: int, before: Sequence[Event], now: Sequence[Event], in_public: Sequence[Event]
) -> bool:
    """Whether a seat that had seen the events ``before`` has since been shown cards, but by play.

    ``now`` is all that it has seen, and ``in_public`` all that a spectator has.
    """
    known = CardSet()
    for event in before:
        if isinstance(event, (Dealt, Looked, Moved, Shown)):
            known |= _cards_in(event)
    for event in now[len(before) :]:
        if isinstance(event, Moved):
            is_from_sight = event.source.seat == seat or event.source.kind in ("turned", "won")
        elif isinstance(event, (Looked, Shown)):
            is_from_sight = event.seat == seat
        elif isinstance(event, Acted) or event in in_public:
            continue
        else:
            # One of the game's own events, told to this seat in secret.
            is_from_sight = True
        if _cards_in(event) - (known if is_from_sight else ()):
            return True
    return False


def _cards_in(value: object) -> CardSet:
    """The cards that an event shows, at any depth."""
    if isinstance(value, (Card, CardSet)):
        return CardSet(value)
    if isinstance(value, Moved):
        return CardSet(value.cards)
    if attrs.has(kind := type(value)):
        value = tuple(getattr(value, field.name) for field in attrs.fields(kind))
    cards = CardSet()
    for part in value if isinstance(value, tuple) else ():
        cards |= _cards_in(part)
    return cards
