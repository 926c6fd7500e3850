"""The auction as a grid: a column for each seat, and a row for each time round the table."""

from collections.abc import Iterable
from typing import NamedTuple

from trickengine.engine import Acted, Event, Rules, Sentence, View
from trickengine.render.wording import NO_WORDS, as_sentence


class Grid(NamedTuple):
    """The ``seats`` of the columns, and ``rows`` with an empty cell where a seat made no call."""

    seats: list[int]
    rows: list[list[Sentence]]


def call_in(event: Event | None, rules: Rules) -> Sentence:
    """The call that an event tells of, or nothing."""
    if not isinstance(event, Acted) or event.action is None:
        return NO_WORDS
    return as_sentence(rules.call_for(event.action) or "", rules)


def grid_of(calls: Iterable[tuple[int, Sentence]], rules: Rules) -> Grid:
    """Calls by these seats, in order. Where seats have no fixed places, the first caller leads."""
    calls, players = list(calls), rules.players
    if not calls:
        return Grid([], [])
    first = calls[0][0] if rules.bottom_seat is None else rules.bottom_seat + 1
    seats = [(first + place) % players for place in range(players)]
    rows: list[list[Sentence]] = []
    column = players
    for seat, call in calls:
        if seats.index(seat) <= column:
            rows.append([NO_WORDS] * players)
        column = seats.index(seat)
        rows[-1][column] = call
    return Grid(seats, rows)


def auction_of(view: View) -> Grid:
    """The calls of the latest hand."""
    acted = [event for event in view.seen if isinstance(event, Acted)]
    calls = [(event.seat, call) for event in acted if (call := call_in(event, view.rules))]
    return grid_of(calls, view.rules)
