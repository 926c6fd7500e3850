"""Twins: games that differ from a given one only in what a seat has not seen.

What a seat has seen is worked out from where the cards went, and never from a view: its own cards
once it may look at them, and those that were played, shown, turned up or laid down face up.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

import attrs

from trickengine.cards import Card, CardSet
from trickengine.cards.cardset import from_mask, mask_of
from trickengine.cards.masks import cards_in, distinct
from trickengine.engine import Action, Deal, Looked, Moved, Play, Shown, State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.card_moves import EVERYONE, CardMove, StatementNote, notes_since
from trickengine.engine.hand.phase import table_of
from trickengine.engine.values.action_fields import fields_of
from trickengine.engine.values.actions import cards_named
from trickengine.fitting.sampling.readings import is_parting
from trickengine.testing.generators.replays import hand_so_far, hand_start, take
from trickengine.testing.generators.wildcards import Cards

Pair = tuple[Card, Card]
Revealed = Callable[[State, int | None], Cards]


def unseen_cards(state: State, seat: int | None, revealed: Revealed | None = None) -> CardSet:
    """The cards of the latest hand of which a seat, or a spectator, has seen no copy."""
    table = table_of(state.current_phase)
    holder = None if seat is None or table.is_hidden(seat) else seat
    seen = mask_of(table.played if holder is None else table.played | table.hand(holder))
    if revealed is not None:
        seen |= mask_of(revealed(state, seat))
    for note in reversed(notes_since(table.latest_note, None)):
        if isinstance(note, CardMove):
            seats = [pile.seat for pile in (note.source, note.target) if pile.kind != "won"]
            handled = holder is not None and holder in seats
            # The winner of a trick may have looked at a card that was played face down.
            handled |= note.target.kind == "won" and holder is not None and note.is_seen_by(holder)
            if handled or note.audience == EVERYONE:
                seen |= note.mask
        elif isinstance(event := note.in_full(), Shown) and note.audience == EVERYONE:
            seen |= mask_of(event.cards)
        elif isinstance(event, Looked) and event.seat == holder:
            holder = None
    return from_mask(distinct(mask_of(state.rules.pack)) & ~seen, table.pack)


def random_pairs(cards: CardSet, rng: Random) -> list[Pair]:
    """The cards paired off, but for one if their number is odd."""
    order = list(cards)
    rng.shuffle(order)
    return list(zip(order[::2], order[1::2], strict=False))


def exchanged(state: State, seat: int | None, pairs: Sequence[Pair], seed: str) -> State | None:
    """The latest hand under another seed, with the two cards of each pair in each other's place.

    It is ``None`` where the rules themselves let the seat tell that game from this one.
    """
    if not keeps_statements(state, pairs):
        return None
    other = _partners(pairs)
    twin = hand_start(state, seed)
    try:
        for step in hand_so_far(state):
            assert step.last_action is not None
            actor, action = step.last_action
            twin = take(twin, actor, _renamed(actor, action, step, other))
    except IllegalActionError:
        return None
    shown = not unseen_cards(twin, seat) >= list(other)
    return None if shown or twin.scores != state.scores or _lead_tells(state, twin) else twin


def keeps_statements(state: State, pairs: Sequence[Pair]) -> bool:
    """Whether all that was stated of the hands would be as true with these cards exchanged."""
    other, pack = _partners(pairs), state.rules.pack.origin
    return all(
        note.event.statement.is_true_of(CardSet(other.get(c, c) for c in cards_in(note.hand, pack)))
        for note in notes_since(table_of(state.current_phase).latest_note, None)
        if isinstance(note, StatementNote)
    )


def _partners(pairs: Sequence[Pair]) -> dict[Card, Card]:
    return {card: partner for pair in pairs for card, partner in (pair, pair[::-1])}


def _renamed(actor: int | None, action: Action, after: State, other: dict[Card, Card]) -> Action:
    """The action with the cards that it moves exchanged. A card that is only named stays."""
    if isinstance(action, Deal):
        hands = tuple(CardSet([other.get(card, card) for card in hand]) for hand in action.hands)
        return Deal(hands, tuple(other.get(card, card) for card in action.undealt))
    if isinstance(action, Play) or cards_named(action).isdisjoint(other):
        return action
    moves = [e for e in after.events if isinstance(e, Moved) and is_parting(e, actor)]
    parted = [card for move in moves for card in move.cards or ()]
    moved = {card: other[card] for card in parted if card in other}
    changes: dict[str, object] = {}
    for field in fields_of(type(action)):
        value = getattr(action, field.name)
        if field.kind is Card:
            changes[field.name] = moved.get(value, value)
        elif field.kind is CardSet and value is not None:
            changes[field.name] = CardSet([moved.get(card, card) for card in value])
    return attrs.evolve(action, **changes)


def _lead_tells(state: State, twin: State) -> bool:
    """Where the holder of some card must open with it, the turn shows that card a moment early."""
    return state.turn != twin.turn and all(
        not each.tricks
        and each.trick is not None
        and not each.trick.cards
        and len(each.legal_actions()) == 1
        for each in (state, twin)
    )
