"""The decisions in a recorded game, and how far the record can be trusted about each."""

from collections.abc import Iterator

import attrs

from trickengine.analysis.reasons import BARE, Reasons
from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Deal, Dealt, Looked, Moved, Play, Reason, Shown, State, View
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.hand.phase import legal_for, table_of
from trickengine.engine.match.state import redo
from trickengine.engine.values.actions import is_guess, is_made_up
from trickengine.records import Record


@attrs.frozen
class Decision:
    """A seat had a choice in ``state``, and took ``action``.

    ``deal`` numbers the hand, ``opening`` is the state before it was dealt, and ``assumed`` its
    cards that the record leaves unplaced, by the end of this action. It ``follows_a_guess`` if
    some card that was played before it is not known.
    """

    state: State
    seat: int
    action: Action
    deal: int
    opening: State
    assumed: CardSet
    follows_a_guess: bool = False

    def views(self) -> list[View]:
        """What the seat may have seen, for all that the record tells; none if that is too open.

        Records often lack one face-down discard. It may then be any card that was never played,
        and each of those makes a view.
        """
        if self.follows_a_guess:
            return []
        view = self.state.view(self.seat).in_turn()
        guesses = list(self.assumed & _cards_seen(view))
        if not guesses:
            return [view]
        if len(guesses) > 1 or guesses[0] in view.hand or not self.are_hands_known():
            return []
        states = (self._with_swapped(guesses[0], card) for card in self.assumed)
        return [state.view(self.seat).in_turn() for state in states if state is not None]

    def reason_for(self, action: Action) -> Reason:
        """The reason for an action, if it is the same whatever the record has left out."""
        if not self.assumed.isdisjoint(table_of(self.state.current_phase).played):
            return BARE
        reasons = {Reasons(view).of(action) for view in self.views()}
        return reasons.pop() if len(reasons) == 1 else BARE

    def are_hands_known(self) -> bool:
        """Whether the record gives every card that is face up or can still be played."""
        state = self.state
        playing = [seat for seat in range(state.rules.players) if seat not in state.sitting_out]
        places = [_cards_seen(state.view(None)), *map(state.hand, playing)]
        return not self.follows_a_guess and all(map(self.assumed.isdisjoint, places))

    def _with_swapped(self, one: Card, other: Card) -> State | None:
        """The same hand with two cards in each other's place, if the table could not tell."""
        swap = {str(one): str(other), str(other): str(one)}
        state = self.opening
        try:
            for seat, action in self.state.history[state.step :]:
                text = " ".join(swap.get(word, word) for word in str(action).split())
                state = redo(state, seat, text)
        except IllegalActionError:
            return None
        return state if state.view(None) == self.state.view(None) else None


def _cards_seen(view: View) -> CardSet:
    """The cards whose place the seat knew before they were played."""
    seen = CardSet()
    for event in view.seen:
        if isinstance(event, Dealt):
            seen |= [card for hand in event.hands if hand for card in hand]
        elif isinstance(event, (Looked, Moved, Shown)) and event.cards:
            seen |= event.cards
    return seen


def decisions(record: Record) -> Iterator[Decision]:
    """Every action but the table's, and those out of turn, forced or only assumed."""
    deal, opening, assumed, has_guess = 0, record.state, CardSet(), False
    for state, (seat, action) in zip(record.states(), record.state.history, strict=False):
        if isinstance(action, Deal):
            deal, opening, assumed, has_guess = deal + 1, state, CardSet(), False
        assumed |= record.assumed.get(state.step + 1, ())
        if seat is None or is_made_up(action) or action in state.out_of_turn(seat):
            continue
        if _may_have_had_a_choice(state, seat, assumed):
            yield Decision(state, seat, action, deal, opening, assumed, has_guess)
        has_guess |= isinstance(action, Play) and is_guess(action, assumed)


def _may_have_had_a_choice(state: State, seat: int, assumed: CardSet) -> bool:
    hand = state.hand(seat)
    legal = legal_for(state.current_phase, seat)
    return len(legal) > 1 or (len(hand) > 1 and not assumed.isdisjoint(hand))
