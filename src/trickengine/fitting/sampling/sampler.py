"""States that fit a view, for any game.

A view is read once. Each draw then places the cards as that reading allows, and takes them back
to a deal. Replaying it through ``apply`` proves that the seat would have seen the same.
"""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any, Final, final

from trickengine._native import let_python_run
from trickengine.cards.cardset import CardSet, mask_of
from trickengine.cards.masks import unlabelled
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.hand.phase import legal_for
from trickengine.engine.knowledge.step_events import named_mask
from trickengine.engine.values.actions import END, Action
from trickengine.engine.values.events import Moved
from trickengine.engine.values.pile import Pile
from trickengine.fitting.sampling.conditions import may_be_met
from trickengine.fitting.sampling.leaning import Odds, lean
from trickengine.fitting.sampling.readings import Reading, SeenAction, is_parting

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View
    from trickengine.engine.match.state import State

# The first try fits, unless a game tells seats things that no move, duty or statement says.
_MOST_TRIES: Final = 20_000
_MOST_REPLAYS: Final = 2_000
# Statements that so many of so many draws meet are left to chance, which is quicker than counting.
_COMMON: Final = 3
_TRIAL_DRAWS: Final = 100


@final
class Sampler:
    """Draws any number of states for one view. Drawing does not change it."""

    def __init__(self, view: View) -> None:
        self.view: Final = view
        # All readings have the same steps, and differ only in which copies were seen.
        first = Reading(view)
        self._reading: Final = first
        readings = [first, *first.other_readings]
        possible = [each for each in readings if each.deals.is_possible or not each.is_dealt]
        ways = [(reading, reading.deals) for reading in possible]
        if first.conditions and not all(map(_are_often_true, possible)):
            counted = [(reading, reading.stated_deals()) for reading in possible]
            ways = [way for way in counted if way[1].is_possible]
        self._possible: Final = ways
        self._weights: Final = [way[1].total() for way in ways if len(ways) > 1]

    def open_places(self) -> list[tuple[Pile, int]]:
        """Each pile, with the cards that may or may not lie in it. This needs a single pack."""
        return list(zip(self._reading.piles(), self._reading.deals.open_cards, strict=True))

    def draw(self, rng: object) -> State:
        """One state, of which the view's seat has this very view."""
        state: State = self.draw_with_shortcut(rng, 0, None)
        # Samples are kept by the thousand, and the garbage collector goes over all that they hold.
        state.current_phase.engine_memo = None
        return state

    def draw_with_shortcut(
        self,
        rng: object,
        step: int,
        shortcut: Callable[[State], object] | None,
        odds: Odds | None = None,
    ) -> Any:
        """The same, but the replay offers its state at ``step`` to the ``shortcut``.

        Anything but ``None`` from that is returned at once, so the shortcut must itself prove
        that the rest would fit the view. With ``odds`` for the ``open_places``, it is not uniform.
        """
        if not isinstance(rng, Random):
            raise TrickEngineError(f"Sampling takes a random.Random, not {quote(rng)}.")
        view, reading = self.view, self._reading
        start = (rng.getrandbits(128), reading.dealer, reading.scores, reading.hands_scored)
        first = view.rules.new_game(*start, carried=view.carried)
        possible, weights = self._possible, self._weights
        tries = (_MOST_TRIES if possible else 0) if reading.is_dealt else 1
        replays = 0
        for _ in range(tries):
            reading, deals = rng.choices(possible, weights)[0] if weights else possible[0]
            piles = deals.draw(rng) if reading.is_dealt else []
            if reading.conditions and not may_be_met(reading.conditions, piles):
                continue
            if odds is not None:
                lean(piles, odds, rng, reading.conditions)
            moved = reading.undo_moves(piles, rng)
            if moved is None:
                let_python_run()
                continue
            state = self._dealt(first, piles, moved, rng)
            if shortcut is not None:
                state = self._replay(state, step, moved, rng)
                if state is not None and (found := shortcut(state)) is not None:
                    return found
            state = self._replay(state, len(reading.steps) + 1, moved, rng)
            if state is not None and has_view(state, view):
                return state
            replays += 1
            if replays == _MOST_REPLAYS:
                break
        raise TrickEngineError(
            "No placing of the unseen cards was found that fits this view. "
            "If an action takes a rare hand, the game must say which, with table.state."
        )

    def _dealt(self, state: State, piles: list[int], moved: list[int], rng: Random) -> State | None:
        reading = self._reading
        try:
            return state.apply(reading.deal(piles, moved, rng)) if reading.is_dealt else state
        except TrickEngineError:
            return None

    def _replay(
        self, state: State | None, last: int, moved: list[int], rng: Random
    ) -> State | None:
        """The state at the step ``last``, of which the deal is the first, if all is legal."""
        if state is None:
            return None
        steps = self._reading.steps
        try:
            for step in steps[max(state.step - 1, 0) : last - 1]:
                action = step.action
                if action is None:
                    action = self._hidden_action(state, step, moved, rng)
                seat = step.seat
                state = state.apply(action) if seat is None else state.apply(action, seat=seat)
            return state.apply(END) if self.view.is_over and not state.is_over else state
        except TrickEngineError:
            return None

    def _hidden_action(
        self, state: State, step: SeenAction, moved: list[int], rng: Random
    ) -> Action:
        """A legal action with the step's verb, that moves its cards and has the effects seen."""
        parted = 0
        for index in step.partings:
            parted |= moved[index]
        parted = unlabelled(parted)
        legal = legal_for(state.current_phase, step.seat)
        if step.seat is not None:
            legal += state.out_of_turn(step.seat)
        alike: list[Action] = [action for action in legal if action.verb == step.verb]
        fitting = [action for action in alike if named_mask(action) == parted]
        if len(fitting) == 1:
            return fitting[0]
        fitting = fitting or alike
        rng.shuffle(fitting)
        for action in fitting:
            after = state.apply(action, seat=step.seat)
            seen = after.view(self.view.seat).seen
            if _parted_with(after, step.seat) == parted and seen == self.view.seen[: len(seen)]:
                return action
        raise TrickEngineError("No hidden action fits.")


def _are_often_true(reading: Reading) -> bool:
    """The trial is the same each time, so that a generator always gives the same samples."""
    rng, met = Random(0), 0
    for _ in range(_TRIAL_DRAWS):
        if may_be_met(reading.conditions, reading.deals.draw(rng)):
            met += 1
            if met == _COMMON:
                return True
    return False


# Programs tend to draw many times from one view.
_LATEST: Final[list[Sampler | None]] = [None]


def sampler_for(view: View) -> Sampler:
    """The sampler of a view, which is kept until another view is sampled."""
    sampler = _LATEST[0]
    if sampler is None or sampler.view is not view:
        sampler = _LATEST[0] = Sampler(view)
    return sampler


def has_view(state: State, view: View) -> bool:
    """Whether a view is one of a state. That of a basic bot lacks the actions out of turn."""
    own = state.view(view.seat)
    return (own if view.out_of_turn else own.in_turn()) == view


def _parted_with(state: State, seat: int | None) -> int:
    """The cards that the last action took from a seat's hand."""
    cards = CardSet()
    for event in state.events:
        if isinstance(event, Moved) and is_parting(event, seat):
            cards += event.cards
    return mask_of(cards)
