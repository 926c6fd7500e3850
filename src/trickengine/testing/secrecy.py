"""Games that differ from a given one only in what a seat has not seen.

What a seat has seen is worked out from where the cards went, and never from a view or an event:
its own cards, and those that were played, turned up or laid down face up.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Deal, Play, State
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.card_moves import EVERYONE, Move
from trickengine.engine.hand.phase import table_of
from trickengine.engine.hand.table import latest_note
from trickengine.engine.match.state import action_of, phase_of
from trickengine.engine.values.actions import cards_named, field_kinds
from trickengine.testing.play_laws import refusal
from trickengine.testing.probes import some_unlisted
from trickengine.testing.replays import hand_so_far, hand_start
from trickengine.testing.trials import Breach, Trial, difference

Pair = tuple[Card, Card]


def unseen_cards(state: State, seat: int | None) -> CardSet:
    """The cards of the latest hand that a seat, or a spectator, has not seen."""
    table = table_of(phase_of(state))
    seen = table.played if seat is None else table.played | table.hand(seat)
    note = latest_note(table)
    while note is not None:
        if isinstance(note, Move):
            handled = seat is not None and seat in (note.source.seat, note.target.seat)
            if handled or note.audience == EVERYONE:
                seen |= CardSet(None, note.mask)
        note = note.before
    unseen: CardSet = state.rules.pack - seen
    return unseen


def random_pairs(cards: CardSet, rng: Random) -> list[Pair]:
    """The cards paired off, but for one if their number is odd."""
    order = list(cards)
    rng.shuffle(order)
    return list(zip(order[::2], order[1::2], strict=False))


def exchanged(state: State, seat: int | None, pairs: Sequence[Pair], seed: str) -> State | None:
    """The latest hand under another seed, with the two cards of each pair in each other's place.

    It is ``None`` where the rules themselves let the seat tell that game from this one.
    """
    other = {card: partner for pair in pairs for card, partner in (pair, pair[::-1])}
    twin = hand_start(state, seed)
    try:
        for step in hand_so_far(state):
            action = action_of(step)
            assert action is not None
            twin = twin.apply(_renamed(action, step, other))
    except IllegalActionError:
        return None
    shown = not unseen_cards(twin, seat) >= list(other)
    return None if shown or twin.scores != state.scores or _lead_tells(state, twin) else twin


def _renamed(action: Action, after: State, other: dict[Card, Card]) -> Action:
    """The action with the cards that it moves exchanged. A card that is only named stays."""
    if isinstance(action, Deal):
        hands = tuple(CardSet([other.get(card, card) for card in hand]) for hand in action.hands)
        return Deal(hands, tuple(other.get(card, card) for card in action.undealt))
    if isinstance(action, Play) or cards_named(action).isdisjoint(other):
        return action
    before = after.previous
    assert before is not None and before.turn is not None
    parted = before.hand(before.turn) - after.hand(before.turn)
    moved = {card: other[card] for card in parted if card in other}
    changes: dict[str, object] = {}
    for field, kind in field_kinds(type(action)):
        value = getattr(action, field.name)
        if kind is Card:
            changes[field.name] = moved.get(value, value)
        elif kind is CardSet and value is not None:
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


def secrets_are_kept(trial: Trial) -> None:
    """A seat's view, events and errors depend neither on the seed nor on cards it has not seen."""
    state = trial.state
    for seat in trial.viewers():
        unseen = unseen_cards(state, seat)
        if trial.revealed is not None:
            unseen -= trial.revealed(state, seat)
        is_to_act = seat is not None and seat == state.turn
        tries = some_unlisted(state, trial.rng, None if trial.thorough else 8) if is_to_act else []
        # One pairing may leave a telling card in its own hand.
        for _ in range(2 if trial.thorough else 1):
            _compare(state, seat, random_pairs(unseen, trial.rng), tries)


def _compare(state: State, seat: int | None, pairs: list[Pair], tries: list[Action]) -> None:
    """Exchange all the pairs at once. If that is illegal, or tells, go on with each half."""
    twin = exchanged(state, seat, pairs, f"not {state.seed}")
    told = None if twin is None else _told(state, twin, seat, tries)
    if (twin is None or told is not None) and len(pairs) > 1:
        _compare(state, seat, pairs[: len(pairs) // 2], tries)
        _compare(state, seat, pairs[len(pairs) // 2 :], tries)
    if told is not None:
        who = "A spectator" if seat is None else f"Seat {seat}"
        cards = ", ".join(f"{one} and {other}" for one, other in pairs) or "no cards"
        raise Breach(f"{who} can tell when the unseen {cards} change places: {told}.")


def _told(state: State, twin: State, seat: int | None, tries: list[Action]) -> str | None:
    """How the seat can tell the two games apart, if it can."""
    for name, look in (("view", State.view), ("events_for", State.events_for)):
        found = difference(look(state, seat), look(twin, seat))
        if found is not None:
            return f"{name}({seat}){found}"
    for action in tries:
        first, second = (refusal(each.why_not(action, seat=seat)) for each in (state, twin))
        if first != second:
            return f"'{action}' is refused with {first!r} and then {second!r}"
    return None
