"""The laws of play: actions, states, cards and scores."""

from __future__ import annotations

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Sequence

from trickengine.cards import CardSet
from trickengine.engine import Acted, Action, Dealt, Moved, Pile, Play, State
from trickengine.engine.errors import IllegalActionError, TrickEngineError, quote
from trickengine.engine.hand.phase import table_of
from trickengine.engine.match.state import action_of, phase_of
from trickengine.engine.values.actions import END
from trickengine.primitives import Round
from trickengine.primitives.trick_play import TrickPlay
from trickengine.testing.players import MOST_ACTIONS
from trickengine.testing.probes import some_unlisted
from trickengine.testing.replays import actions_of, after, first_state, hand_so_far
from trickengine.testing.trials import Breach, Trial

_PLAYED = "the played cards"


def states_never_change(trial: Trial) -> None:
    """A state is the same after any action has been applied to it."""
    state = trial.state
    before = _snapshot(state)
    for action in state.legal_actions():
        # An action that fails is the business of another law.
        with contextlib.suppress(Exception):
            state.apply(action)
    _compare(before, _snapshot(state), "Applying actions changed the old state")


def parts_fit(trial: Trial) -> None:
    """What a game hands over has its declared type, which plain Python lets pass for a while."""
    state, phase = trial.state, phase_of(trial.state)
    names = [f"Seat {seat}" for seat in range(state.rules.players)]
    parts: list[tuple[str, object, type]] = [
        ("is_over()", state.rules.is_over(state.scores, state.hands_scored), bool),
        (f"{type(state.facts).__name__}.describe()", state.facts.describe(names), str),
        *[(f"{type(a).__name__}.describe()", a.describe(), str) for a in state.legal_actions()],
        *[(f"{type(e).__name__}.describe()", e.describe(names), str) for e in state.events],
    ]
    if isinstance(phase, TrickPlay):
        parts.append((f"The duties of {type(phase.kernel.rules).__name__}", phase.duties(), tuple))
    if isinstance(phase, Round):
        parts.append((f"The seats of {type(phase).__name__}", phase.seats, tuple))
    for name, value, kind in parts:
        if not isinstance(value, kind):
            raise Breach(f"{name} must be a {kind.__name__}, not {quote(value)}.")


def listed_actions_apply(trial: Trial) -> None:
    """``apply`` and ``why_not`` accept what is listed, and something is until the game is over."""
    state = trial.state
    legal: object = state.legal_actions()
    if not isinstance(legal, tuple):
        raise Breach(f"legal_actions() is a {type(legal).__name__}, not a tuple.")
    if bool(legal) == state.is_over:
        raise Breach(f"The phase is {state.phase!r}, and there are {len(legal)} legal actions.")
    if state.turn not in (None, *range(state.rules.players)):
        raise Breach(f"It is the turn of seat {state.turn}, and there is no such seat.")
    for action, count in Counter(legal).items():
        if count > 1:
            raise Breach(f"'{action}' is listed {count} times.")
        try:
            state.apply(action)
        except Exception as error:
            raise Breach(f"'{action}' is listed, but applying it raises {error!r}.") from error
        if state.why_not(action) is not None:
            raise Breach(f"'{action}' is listed, but why_not says: {state.why_not(action)}")


def unlisted_actions_are_refused(trial: Trial) -> None:
    """Anything else is refused, as is any seat out of turn, with the error of ``why_not``."""
    state = trial.state
    legal = state.legal_actions()
    for action in some_unlisted(state, trial.rng, None if trial.thorough else 4):
        _refused(state, action)
    if END not in legal:
        _refused(state, END)
    for seat in (*range(state.rules.players), None) if legal else ():
        if seat is None or seat != state.turn:
            _refused(state, legal[0], seat=seat)


def _refused(state: State, action: Action, **seat: int | None) -> None:
    what = f"'{action}'" + "".join(f" from seat {number}" for number in seat.values())
    try:
        foretold = state.why_not(action, **seat)
        state.apply(action, **seat)
    except TrickEngineError as error:
        if refusal(error) != refusal(foretold):
            raise Breach(f"For {what}, apply raises {error!r}; why_not, {foretold!r}.") from None
        if not str(error) or (isinstance(error, IllegalActionError) and not error.code):
            raise Breach(f"The refusal of {what} lacks a code or a sentence.") from None
    except Exception as error:
        raise Breach(f"Refusing {what} raises {error!r}.") from error
    else:
        raise Breach(f"{what} should be refused, but apply takes it.")


def refusal(error: TrickEngineError | None) -> str:
    """All that an error tells."""
    return "no error" if error is None else f"{getattr(error, 'code', 'unreadable')}: {error}"


def same_seed_same_game(trial: Trial) -> None:
    """The same start and actions give the same game, without the global ``random``."""
    state, generator = trial.state, random.getstate()
    try:
        again = after(first_state(state), actions_of(state))
    except IllegalActionError as error:
        raise Breach(f"Played again, the game refuses one of its own actions: {error}") from None
    if random.getstate() != generator:
        raise Breach("Playing the game uses the global random generator.")
    _compare(_snapshot(state), _snapshot(again), "Played again, the game comes out otherwise")
    if again != state or hash(again) != hash(state):
        raise Breach("Played again, the game is not equal to itself.")
    previous = state.previous
    if previous is not None:
        redone = previous.apply(actions_of(state)[-1])
        _compare(_snapshot(state), _snapshot(redone), "The last action, undone and redone, differs")


def hands_end(trial: Trial) -> None:
    """However the seats choose, a hand comes to an end."""
    if len(hand_so_far(trial.state)) > MOST_ACTIONS:
        raise Breach(f"The hand is still going after {MOST_ACTIONS} actions.")
    habits: dict[str, Callable[[Sequence[Action]], Action]] = {
        "its first": lambda legal: legal[0],
        "its last": lambda legal: legal[-1],
        "any": trial.rng.choice,
    }
    for which, choose in habits.items():
        state, taken = trial.state, list[Action]()
        # A dead end or a crash on the way is the business of another law.
        with contextlib.suppress(Exception):
            while state.turn is not None and len(taken) < MOST_ACTIONS:
                taken.append(choose(state.legal_actions()))
                state = state.apply(taken[-1])
        if len(taken) == MOST_ACTIONS:
            raise Breach(
                f"If from here each seat takes {which} legal action, the hand is still going "
                f"after {MOST_ACTIONS} more: ..., {', '.join(map(str, taken[-6:]))}."
            )


def cards_are_conserved(trial: Trial) -> None:
    """Each card lies in exactly one place, and moves only as the events say."""
    state = trial.state
    path = hand_so_far(state, 2)
    if not path or action_of(state) == END:
        return
    piles = _piles(state)
    places = Counter(card for cards in piles.values() for card in cards)
    for card in state.rules.pack | places:
        if places[card] != (card in state.rules.pack):
            raise Breach(f"{card} lies in {places[card]} places.")
    tricks = (*state.tricks, *filter(None, [state.trick]))
    if piles[_PLAYED] != CardSet([card for trick in tricks for card in trick.cards]):
        raise Breach(f"The played cards, {piles[_PLAYED]}, are not those in the tricks.")
    expected = _piles(path[0])
    for event in state.events:
        _follow(event, expected)
    for place, cards in piles.items():
        if cards != expected[place]:
            raise Breach(f"{cards ^ expected[place]} came to or left {place}, with no event.")


def _piles(state: State) -> dict[str, CardSet]:
    table = table_of(phase_of(state))
    piles = {_place(Pile("undealt")): CardSet(table.undealt), _place(Pile("turned")): table.turned}
    for seat in range(table.players):
        piles[_place(Pile("hand", seat))] = state.hand(seat)
        piles[_place(Pile("aside", seat))] = table.aside(seat)
    return {**piles, _PLAYED: table.played}


def _place(pile: Pile) -> str:
    return f"the {pile.kind} cards" if pile.seat is None else f"seat {pile.seat}'s {pile.kind}"


def _follow(event: object, piles: dict[str, CardSet]) -> None:
    if isinstance(event, Dealt):
        piles.update(dict.fromkeys(piles, CardSet()))
        piles[_place(Pile("undealt"))] = CardSet(event.undealt)
        for seat, hand in enumerate(event.hands):
            piles[_place(Pile("hand", seat))] = CardSet(hand)
    elif isinstance(event, Moved):
        piles[_place(event.source)] -= CardSet(event.cards)
        piles[_place(event.target)] |= CardSet(event.cards)
    elif isinstance(event, Acted) and isinstance(event.action, Play):
        piles[_place(Pile("hand", event.seat))] -= event.action.card
        piles[_PLAYED] |= event.action.card


def scores_add_up(trial: Trial) -> None:
    """The scores are whole numbers that follow from the score sheet, and partners share them."""
    state = trial.state
    if any(type(score) is not int for score in state.scores):
        raise Breach(f"The scores {state.scores} are not all whole numbers.")
    rows = [first_state(state).scores, *[result.points for result in state.results]]
    totals = tuple(map(sum, zip(*rows, strict=True)))
    if totals != state.scores:
        raise Breach(f"The scores are {state.scores}, but the score sheet adds up to {totals}.")
    for side in state.rules.sides or ():
        if len({state.scores[seat] for seat in side}) > 1:
            raise Breach(f"Seats {side} are partners, but the scores are {state.scores}.")
    if bool(state.winners) != state.is_over:
        raise Breach(f"The phase is {state.phase!r}, and the winners are {state.winners}.")


def _snapshot(state: State) -> dict[str, object]:
    """The state in values that nothing can change later."""
    table = table_of(phase_of(state))
    return {
        "turn": state.turn,
        "phase": state.phase,
        "legal_actions()": tuple(state.legal_actions()),
        "hands": [state.hand(seat) for seat in range(table.players)],
        "trump": state.trump,
        "trick": state.trick,
        "scores": state.scores,
        "sides": repr(table.sides),
        "facts": repr(state.facts),
        "events": repr(state.events),
    }


def _compare(first: dict[str, object], second: dict[str, object], complaint: str) -> None:
    for name, value in first.items():
        if value != second[name]:
            raise Breach(f"{complaint}: {name} was {value}, and is now {second[name]}.")
