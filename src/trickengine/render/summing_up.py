"""A game as plain data."""

from collections.abc import Iterator
from typing import Any

from trickengine.cards import Card, CardSet
from trickengine.engine import Deal, HandResult, Moved, Play, State
from trickengine.engine.values.actions import assumed_after, is_guess
from trickengine.engine.values.json_data import converter
from trickengine.engine.values.rulings import Ruling
from trickengine.records import Record
from trickengine.records.sources import Source, only_record_in


def summary(game: Source) -> dict[str, Any]:
    """The public course of one game, as ``trickengine replay --json`` prints it.

    A hand is listed from its deal on, finished or not, and its ``scores`` are the totals after it.
    Its ``outcome`` and ``points`` are ``None`` while it is unfinished.
    """
    record = only_record_in(game, "summary")
    state = record.state
    rulings, deals = [], 0
    for step, (_, action) in enumerate(state.history, 1):
        deals += isinstance(action, Deal)
        if isinstance(action, Ruling):
            rulings.append({"step": step, "hand": deals, "ruling": str(action)})
    return {
        "game": state.rules.name,
        "is_over": state.is_over,
        "scores": list(state.scores),
        "hands": list(_hands(record)),
        "players": list(record.players),
        "winners": list(state.winners),
        "rulings": rulings,
    }


def _hands(record: Record) -> Iterator[dict[str, Any]]:
    lines = (line for line in sheet_of(record) if not line["between_hands"])
    for line, state in zip(lines, ends_of_hands(record), strict=True):
        del line["between_hands"]
        winners = [trick.winner for trick in state.tricks]
        yield {"dealer": line.pop("dealer"), "trick_winners": winners, **line}


def ends_of_hands(record: Record) -> Iterator[State]:
    """The last state of each hand that was dealt, finished or not."""
    is_in_hand = False
    for state in record.states():
        is_in_hand |= state.last_action is not None and isinstance(state.last_action[1], Deal)
        if is_in_hand and (state.turn is None or state.step == record.state.step):
            yield state
            is_in_hand = False


def sheet_of(record: Record) -> Iterator[dict[str, Any]]:
    """Each line of the score sheet as plain data, and then any hand that is under way."""
    state, made_up = record.state, _made_up_in_sight(record)
    without_auction = _auctions_made_up(record)
    hands: list[HandResult | State] = [*state.results]
    for hand in hands if state.turn is None else [*hands, state]:
        if isinstance(hand, HandResult) and hand.between_hands:
            yield _line(hand, CardSet())
            continue
        line = _line(hand, next(made_up, CardSet()))
        if next(without_auction, False) and "bidder" in line["facts"]:
            line["facts"]["bidder"] = None
        yield line


def _auctions_made_up(record: Record) -> Iterator[bool]:
    """For each hand, whether calls stand in for an auction that the record does not have."""
    steps, start = record.assumed_actions, 0
    for end in ends_of_hands(record) if steps else ():
        yield any(start < step <= end.step for step in steps)
        start = end.step


def _made_up_in_sight(record: Record) -> Iterator[CardSet]:
    """For each hand, the cards that stand in for ones that were turned up or laid face up."""
    history, start = record.state.history if record.assumed else (), 0
    for end in ends_of_hands(record) if history else ():
        assumed = cards = CardSet()
        for _, action in history[start : end.step]:
            assumed = assumed_after(action, assumed)
            if isinstance(action, Play) and is_guess(action, assumed):
                cards |= action.card
        for event in end.view(None).seen:
            cards |= assumed & (event.cards or ()) if isinstance(event, Moved) else ()
        start = end.step
        yield cards


def _without(value: object, cards: CardSet) -> object:
    if isinstance(value, tuple):
        return tuple(_without(each, cards) for each in value)
    if isinstance(value, Card):
        return None if value in cards else value
    return value - cards if isinstance(value, CardSet) else value


def _line(hand: HandResult | State, made_up: CardSet) -> dict[str, Any]:
    facts = converter.unstructure(hand.facts)
    for name in facts if made_up else ():
        value = getattr(hand.facts, name, None)
        if (known := _without(value, made_up)) != value:
            facts[name] = converter.unstructure(known)
    result = hand if isinstance(hand, HandResult) else None
    return {
        "dealer": hand.dealer,
        "scores": list(hand.scores),
        "trump": hand.trump and str(hand.trump),
        "facts": facts,
        "outcome": result and result.outcome,
        "tricks_won": list(hand.tricks_won),
        "points": result and list(result.points),
        "between_hands": result is not None and result.between_hands,
    }
