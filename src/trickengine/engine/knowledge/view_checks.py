"""Checks that a view which came over a wire could be one of its game.

They hold in any game, so they do not ask that a seat sees its whole hand, that a card occurs
once, that only the seat on turn may act, or that a seat plays only its own cards.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.knowledge.view import View
from trickengine.engine.values.actions import Action, cards_named
from trickengine.engine.values.events import (
    Acted,
    Dealt,
    GameOver,
    Looked,
    Moved,
    SatOut,
    ShowedVoid,
    Shown,
    Stated,
    TrickWon,
)
from trickengine.engine.values.facts import Facts
from trickengine.engine.values.hand_result import HandResult
from trickengine.engine.values.pile import Pile
from trickengine.engine.values.trick import Trick

# What the fields of the engine's own values hold. A game says so in a field's metadata.
_HOLDS: dict[type, dict[str, str]] = {
    View: {
        **dict.fromkeys(("seat", "turn", "dealer", "winners", "sitting_out", "sides"), "seat"),
        **dict.fromkeys(("scores", "hand_sizes"), "per_seat"),
        "hand": "card",
        **dict.fromkeys(("_others_to_act", "partial_sides"), "seat"),
    },
    Trick: {"leader": "seat", "seats": "seat", "winner": "seat", "cards": "card"},
    Pile: {"seat": "seat"},
    HandResult: {"dealer": "seat", **dict.fromkeys(("tricks_won", "points", "scores"), "per_seat")},
    Dealt: {"dealer": "seat", "hands": "per_seat"},
    Acted: {"seat": "seat", "owner": "seat"},
    Shown: {"seat": "seat", "cards": "card"},
    Looked: {"seat": "seat", "cards": "card"},
    Moved: {"cards": "card"},
    SatOut: {"seat": "seat"},
    ShowedVoid: {"seat": "seat"},
    Stated: {"seat": "seat"},
    GameOver: {"winners": "seat"},
}


def check_view(view: View) -> None:
    """Raise ``TrickEngineError`` for the first thing that no view of this game can hold."""
    for faults in (_field_faults(view, view, ""), _table_faults(view), _wording_faults(view)):
        for fault in faults:
            raise TrickEngineError(f"This is not a view: {fault}.")


def _field_faults(view: View, value: Any, path: str) -> Iterator[str]:
    """Each value on its own, at any depth. ``path`` is where it stands in the JSON."""
    if isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _field_faults(view, item, f"{path}[{index}]")
    elif attrs.has(type(value)) and value is not view.rules:
        known = _HOLDS.get(type(value), {})
        for field in attrs.fields(type(value)):
            item, place = getattr(value, field.name), f"{path}.{field.alias}".lstrip(".")
            # What a game does not carry keeps its default, which need not fit this table.
            is_unused = value is view.carried and item == field.default
            # Nor can any default have an entry for each seat, where their number is an option.
            is_unused = is_unused or (item == () and _are_unset(value))
            if not is_unused and (holds := field.metadata.get("holds") or known.get(field.name)):
                yield from (f"{place} {fault}" for fault in _misfits(view, holds, item))
            yield from _field_faults(view, item, place)
        yield from (f"{path} {fault}" for fault in _contradictions(view, value))


def _are_unset(value: object) -> bool:
    return isinstance(value, Facts) and value == type(value)()


def _misfits(view: View, holds: str, value: Any) -> Iterator[str]:
    players = view.rules.players
    if holds == "per_seat" and len(value) != players:
        yield f"must have an entry for each of {players} seats, not {len(value)}"
    elif holds in ("seat", "distance"):
        for seat in _flattened(value):
            if not 0 <= seat < players:
                yield f"has {quote(seat)}, but the seats are 0 to {players - 1}"
    elif holds == "card":
        yield from _strangers(view, _flattened(value))


def _strangers(view: View, cards: Iterable[Card]) -> Iterator[str]:
    pack = view.rules.pack
    return (f"has {card}, which is not in the pack" for card in cards if card not in pack)


def _flattened(value: Any) -> Iterator[Any]:
    if isinstance(value, (tuple, CardSet)):
        for item in value:
            yield from _flattened(item)
    elif value is not None:
        yield value


def _contradictions(view: View, value: object) -> Iterator[str]:
    if isinstance(value, Trick):
        if len(value.cards) != len(value.seats):
            yield "must have as many cards as seats"
        if value.cards and value.winner not in (*value.seats, *value.face_down):
            yield "must have a winner who played to it"
    elif isinstance(value, TrickWon) and value.trick.winner is None:
        yield "is a trick that nobody won"
    elif isinstance(value, Action):
        yield from _strangers(view, cards_named(value))
    elif isinstance(value, Dealt):
        yield from _misfits(view, "per_seat", value.sizes())
        yield from _strangers(view, _flattened((value.hands, value.undealt)))
    elif isinstance(value, Moved) and value.count < 0:
        yield "has a count below 0"


def _table_faults(view: View) -> Iterator[str]:
    """The fields against each other."""
    if view.hands_scored < 0:
        yield "hands_scored is below 0"
    for size in view.hand_sizes:
        if not 0 <= size <= len(view.rules.pack):
            yield f"hand_sizes has {quote(size)}, which no hand from this pack can hold"
    if view.seat is None:
        if view.hand or view.legal_actions():
            yield "a spectator has no hand and no legal_actions"
    elif len(view.hand) > view.hand_sizes[view.seat]:
        yield "hand has more cards than hand_sizes gives its seat"
    if view.turn is None and view.legal_actions():
        yield "it has legal_actions, but no seat has the turn"
    if not set(view.out_of_turn) <= set(view.legal_actions()):
        yield "out_of_turn has an action that legal_actions lacks"
    if view.partial_sides and view.sides is not None:
        yield "it has partial_sides, but its sides are public"
    if view.winners and not view.is_over:
        yield "a game has winners only when its phase is 'over'"
    if any(isinstance(event, GameOver) and event.winners != view.winners for event in view.seen):
        yield "seen ends the game with other winners than winners has"
    if view.is_over and view.turn is not None:
        yield "no seat has the turn once the game is over"
    if any(trick.winner is None for trick in view.tricks):
        yield "tricks has a trick that nobody won"
    if view.sides is not None and not any(view.sides):
        yield "sides has no seats"
    for name in ("winners", "sitting_out", "sides", "partial_sides"):
        seats = list(_flattened(getattr(view, name)))
        if len(set(seats)) < len(seats):
            yield f"{name} has a seat twice"


def _wording_faults(view: View) -> Iterator[str]:
    """A game need not mark its fields, but its sentences look up the seats that they name."""
    names = [str(seat) for seat in range(view.rules.players)]
    told = {f"seen[{index}]": event for index, event in enumerate(view.seen)}
    for path, value in {"facts": view.facts, **told}.items() if told else ():
        try:
            value.describe(names)
        except IndexError:
            yield f"{path} has a seat or a number that is out of range"
        except Exception:
            # That is a fault of the game's wording, which its views do not depend on.
            continue
