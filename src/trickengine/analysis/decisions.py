"""The decisions in a recorded game, and how far the record can be trusted about each."""

from collections.abc import Iterator

import attrs

from trickengine.cards import CardSet
from trickengine.engine import Action, Deal, Dealt, Moved, State, View
from trickengine.records import Record


@attrs.frozen
class Decision:
    """A seat had a choice in ``state``, and took ``action``. ``assumed`` is of this ``deal``."""

    state: State
    seat: int
    action: Action
    deal: int
    assumed: CardSet

    @property
    def is_view_known(self) -> bool:
        """Whether the record gives all that the seat saw, its own discards included."""
        return self._is_known(self.state.view(self.seat))

    @property
    def are_hands_known(self) -> bool:
        """Whether the record gives every card that can still be played."""
        state = self.state
        playing = [seat for seat in range(state.rules.players) if seat not in state.sitting_out]
        return self._is_known(state.view(None)) and all(
            self.assumed.isdisjoint(state.hand(seat)) for seat in playing
        )

    def _is_known(self, view: View) -> bool:
        seen: list[object] = [trick.cards for trick in (*view.tricks, view.trick) if trick]
        for event in view.seen:
            if isinstance(event, Dealt):
                seen += event.hands
            elif isinstance(event, Moved):
                seen.append(event.cards)
        return all(self.assumed.isdisjoint(cards) for cards in seen if cards)


def decisions(record: Record) -> Iterator[Decision]:
    """Every action but the table's and those that were forced."""
    deal, assumed = 0, CardSet()
    for state, (seat, action) in zip(record.states(), record.state.history, strict=False):
        if isinstance(action, Deal):
            deal, assumed = deal + 1, record.assumed.get(state.step + 1, CardSet())
        elif seat is not None and _may_have_had_a_choice(state, seat, assumed):
            yield Decision(state, seat, action, deal, assumed)


def _may_have_had_a_choice(state: State, seat: int, assumed: CardSet) -> bool:
    hand = state.hand(seat)
    return len(state.legal_actions()) > 1 or (len(hand) > 1 and not assumed.isdisjoint(hand))
