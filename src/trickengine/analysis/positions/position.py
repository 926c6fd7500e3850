"""A position as one seat knows it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import attrs

from trickengine.cards import Card
from trickengine.engine import Acted, Action, Event, Play, State, View
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.values.refusals import invalid_deal

T = TypeVar("T")

# Who leads may be open for a while. Far more positions than seats stand for an unnamed card.
_MOST_POSITIONS_A_SEAT = 3


@attrs.frozen
class Position:
    """The ``view`` of a ``seat``, with ``states`` that give it.

    ``known`` is the view's events, with any hidden cards that the player has named. ``to_come``
    is the cards given as seen that no event has shown yet.
    """

    seat: int
    view: View
    states: tuple[State, ...]
    known: tuple[Event, ...]
    to_come: tuple[Card, ...]

    def legal_for(self, seat: int) -> tuple[Action, ...]:
        """What a seat could do, with the cards that one of the states gives it."""
        return legal_in(self.states[0], seat)

    def secret_verb(self, seat: int) -> str | None:
        """The verb of another seat that has to act, if it has only one and can use it unseen."""
        verbs = {action.verb for action in self.legal_for(seat)}
        if seat == self.seat or len(verbs) != 1 or Play.verb in verbs:
            return None
        is_secret = any(
            was_hidden(state.apply(action, seat=seat))
            for state in self.states
            for action in legal_in(state, seat)
        )
        return verbs.pop() if is_secret else None


def legal_in(state: State, seat: int) -> tuple[Action, ...]:
    """What one seat may do."""
    if len(state.waiting_for) > 1:
        return state.view(seat).legal_actions()
    return state.legal_actions() if seat == state.turn else ()


def was_hidden(state: State) -> bool:
    """Whether the last action was kept from the table."""
    return any(isinstance(e, Acted) and e.action is None for e in state.events_for(None))


def from_each(ways: Iterable[T], go: Callable[[T], Iterable[Position]]) -> list[Position]:
    """The positions that any of these ways lead to. If all are refused, raise the first refusal."""
    found: list[Position] = []
    errors: list[IllegalActionError] = []
    for way in ways:
        try:
            found += go(way)
        except IllegalActionError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    if len(found) > _MOST_POSITIONS_A_SEAT * found[0].view.rules.players:
        raise too_open()
    return found


def too_open() -> IllegalActionError:
    """The refusal of what was given, where several views fit it."""
    sentence = (
        "What you have seen rests on something that is not given. "
        "Say which seat took each action, and name any hidden action that has come to light."
    )
    return invalid_deal("too_open", sentence)
