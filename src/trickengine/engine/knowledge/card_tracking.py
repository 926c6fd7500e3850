"""Following cards through the events that a seat has seen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Final

import attrs

from trickengine.cards.card import Card, Pack
from trickengine.cards.cardset import CardSet, from_mask, mask_of
from trickengine.cards.masks import added, removed, size_of
from trickengine.engine.values.actions import Play
from trickengine.engine.values.events import (
    Acted,
    Dealt,
    Event,
    Looked,
    Moved,
    ShowedVoid,
    Shown,
    TrickWon,
)
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.trick import CLAIMED

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View

# Bots read the events at every turn. Compiled, a constant is quicker to find than an imported name,
# and ``type`` quicker than ``isinstance``.
_ACTED: Final[object] = Acted
_MOVED: Final[object] = Moved
_SHOWED_VOID: Final[object] = ShowedVoid
_SHOWN: Final[object] = Shown
_TRICK_WON: Final[object] = TrickWon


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


def cards_gone(seen: Iterable[Any], pack: Pack) -> CardSet:
    """The cards that a seat knows to be in no hand: played, turned up, set aside or won."""
    lying: dict[object, int] = {}
    gone, events, since_a_trick = 0, tuple(seen), 0
    for place, event in enumerate(events):
        kind: object = type(event)
        if kind is _TRICK_WON:
            cards_won: tuple[Card, ...] = event.trick.cards
            for card in cards_won:
                gone = added(gone, card.bit)
            since_a_trick = place + 1
        elif kind is _MOVED:
            source, target = event.source, event.target
            cards: CardSet | None = event.cards
            if source.kind == "won":
                continue
            if (pile := (source.kind, source.seat)) in lying:
                lying[pile] = 0 if cards is None else removed(lying[pile], mask_of(cards))
            if cards is not None and target.kind != "hand":
                pile = target.kind, target.seat
                lying[pile] = added(lying.get(pile, 0), mask_of(cards))
    for event in events[since_a_trick:]:
        if type(event) is _ACTED and isinstance(action := event.action, Play):
            gone = added(gone, mask_of(action.card))
    for mask in lying.values():
        gone = added(gone, mask)
    return from_mask(gone, pack)


def cards_out(view: View) -> CardSet:
    """The cards that another seat may still hold."""
    cards: CardSet = view.rules.pack
    return cards - view.hand - cards_gone(view.seen, cards.origin)


def possible_hands(view: View) -> list[int]:
    """For each seat, the mask of the cards that it may hold."""
    out, seats = mask_of(cards_out(view)), range(len(view.scores))
    possible, any_shown = [out] * len(seats), False
    seen: tuple[Any, ...] = view.seen
    for event in seen:
        kind: object = type(event)
        if kind is _SHOWED_VOID:
            void: int = event.seat
            possible[void] = removed(possible[void], mask_of(event.cards))
        elif kind is _SHOWN:
            any_shown = True
        elif kind is _MOVED and event.target.kind == "hand":
            taker: int = event.target.seat
            if event.cards is not None:
                taken = mask_of(event.cards)
                possible = [removed(mask, taken) for mask in possible]
                possible[taker] |= taken & out
            elif event.source.kind == "hand":
                possible[taker] |= possible[event.source.seat]
            else:
                possible[taker] = out
    for seat, cards in enumerate(view.shown if any_shown else ()):
        if seat != view.seat:
            shown = mask_of(cards)
            own = shown if size_of(shown) == view.hand_sizes[seat] else possible[seat]
            possible = [own if each == seat else removed(possible[each], shown) for each in seats]
    if view.seat is not None:
        possible[view.seat] = mask_of(view.hand)
    return possible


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
