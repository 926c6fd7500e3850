"""The cards that wildcards leave open in an example, which are marked as assumed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from trickengine.cards import CardSet
from trickengine.engine import Action, Deal, Discard, End, Give, Play, State
from trickengine.engine.errors import TrickEngineError
from trickengine.engine.match.state import replayed
from trickengine.engine.values.actions import cards_named, mark_of
from trickengine.engine.values.rulings import Ruling
from trickengine.fitting import Cue, fit
from trickengine.fitting.fits import with_marks
from trickengine.testing.generators.replays import actions_for, card_owner, path_to
from trickengine.testing.generators.wildcards import cards_fitting, matches


def with_guesses_marked(
    end: State, guesses: Mapping[int, str], places: Mapping[int, Sequence[int]]
) -> State:
    """The same game, whose deals and guesses know which of their cards are assumed.

    ``guesses`` has the pattern of each step whose cards a wildcard chose. ``places`` has what was
    asked of each deal that was not given in full, by its step.
    """
    if not guesses:
        return end
    path = path_to(end)
    assumed: dict[int, CardSet] = {}
    for deal in (state.step for state in path if isinstance(state.action, Deal)):
        steps = _seats_steps(path, deal)
        if any(step in guesses for step in steps):
            unplaced = _unplaced(path, steps, guesses, places.get(deal))
            guessed = {
                step - steps.start: cards_named(path[step].action)
                for step in steps
                if step in guesses and not _is_settled(path, steps, step, guesses, unplaced)
            }
            entries = [_entry(path[step]) for step in steps]
            actions = with_marks(path[deal].current_phase, entries, guessed, unplaced)
            marks = zip(steps, map(mark_of, actions), strict=True)
            assumed |= {deal: unplaced} | {step: mark for step, mark in marks if mark is not None}
    return replayed(end.start, end.history, assumed)


def _seats_steps(path: Sequence[State], deal: int) -> range:
    """The steps from a deal up to the table's next action."""
    stop = deal + 1
    while stop < len(path) and not isinstance(path[stop].action, Deal | End | Ruling):
        stop += 1
    return range(deal + 1, stop)


def _unplaced(
    path: Sequence[State], steps: range, guesses: Mapping[int, str], places: Sequence[int] | None
) -> CardSet:
    """The cards that the request does not pin to a place in the deal."""
    if places is None:
        return CardSet()
    pack: CardSet = path[0].rules.pack
    script = []
    for step in steps:
        actor, action = _entry(path[step])
        seat = actor if path[step - 1].needs_seat(action) else None
        if step not in guesses:
            script.append(Cue(action, seat))
        elif isinstance(action, Play):
            # Who plays the later cards may rest on this one.
            break
        elif isinstance(action, Discard | Give):
            script.append(
                Cue(action.verb, seat, (cards_fitting(pack, action.verb, guesses[step]),))
            )
        else:
            script.append(Cue(action.verb, seat, guess=action))
    with suppress(TrickEngineError):
        return pack - fit(path[steps.start - 2], script, places=places).forced
    return pack


def _is_settled(
    path: Sequence[State], steps: range, step: int, guesses: Mapping[int, str], unplaced: CardSet
) -> bool:
    """Whether a wildcard could have taken no other cards than it did."""
    before, (seat, action) = path[step - 1], _entry(path[step])
    owner = card_owner(before, seat)
    cards = before.hand(owner) & unplaced
    for other in actions_for(before, seat):
        if other.verb == action.verb and matches(other, guesses[step]):
            cards |= cards_named(other)
    for later in range(step + 1, steps.stop):
        # A card that the request has the seat use later cannot have gone now.
        if later not in guesses:
            used = path[later - 1].hand(owner) - path[later].hand(owner)
            cards -= used & cards_named(path[later].action)
    return not cards - cards_named(action) and unplaced.isdisjoint(cards_named(action))


def _entry(state: State) -> tuple[int, Action]:
    assert state.last_action is not None
    seat, action = state.last_action
    assert seat is not None
    return seat, action
