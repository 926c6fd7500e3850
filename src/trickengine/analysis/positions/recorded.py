"""A position in a record."""

from trickengine.analysis.positions.moves import checked_seat
from trickengine.analysis.positions.sights import cards_in_sight
from trickengine.cards import CardSet
from trickengine.engine import Deal, Dealt, View
from trickengine.engine.errors import TrickEngineError, listed
from trickengine.records import Record


def recorded_view(record: Record, step: int | None, seat: int | None) -> View:
    """The view of a seat that is to act after so many actions: by default the turn's, at the end.

    It is refused if that seat saw a card which the record only assumes.
    """
    state = record.state if step is None else record.state_at(step)
    if state.turn is None:
        when = "the game is over" if state.is_over else "no hand is under way"
        raise TrickEngineError(f"At step {state.step} {when}. Choose a step within a hand.")
    seat = state.turn if seat is None else checked_seat(state.rules, seat)
    if seat not in state.waiting_for:
        due = listed(state.waiting_for, "or")
        raise TrickEngineError(f"At step {state.step} it is seat {due}'s turn, not seat {seat}'s.")
    view: View = state.view(seat)
    seen = CardSet()
    for event in view.seen:
        seen |= (event.hands[seat] or ()) if isinstance(event, Dealt) else cards_in_sight(event)
    history = enumerate(state.history, 1)
    deal = max(number for number, (_, action) in history if isinstance(action, Deal))
    if not seen.isdisjoint(record.assumed.get(deal, CardSet())):
        raise TrickEngineError(f"The record does not give all the cards that seat {seat} saw.")
    return view
