"""The laws of secrets."""

from __future__ import annotations

import attrs

from trickengine.engine import Action, HandOver, Prompt, State
from trickengine.testing.generators.replays import actions_for, interruptions
from trickengine.testing.generators.twins import Pair, exchanged, random_pairs, unseen_cards
from trickengine.testing.generators.unlisted_actions import some_unlisted
from trickengine.testing.laws.play import listed_out_of_turn, refusal
from trickengine.testing.laws.trials import Breach, Trial, difference


def choices_at_once_are_sealed(trial: Trial) -> None:
    """While others have yet to choose, they learn no more of a seat's choice than its verb."""
    state = trial.state
    for seat in state.waiting_for if len(state.waiting_for) > 1 else ():
        first_of: dict[str, tuple[Action, State]] = {}
        for action in actions_for(state, seat):
            after = state.apply(action, seat=seat)
            if action.seen_by == "all" or after.phase != state.phase:
                continue
            first, other = first_of.setdefault(action.verb, (action, after))
            for viewer in set(state.waiting_for).intersection(after.waiting_for) - {seat}:
                if (told := _told(other, after, viewer, [])) is not None:
                    raise Breach(
                        f"Seat {viewer} has yet to choose, and can tell seat {seat}'s '{first}' "
                        f"from '{action}': {told}. Is the action's seen_by right?"
                    )


def secrets_are_kept(trial: Trial) -> None:
    """A seat's view, events and errors depend neither on the seed nor on cards it has not seen.

    That takes in the view's prompt and labels, and the details of the errors.
    """
    state = trial.state
    for seat in trial.viewers():
        unseen = unseen_cards(state, seat, trial.revealed)
        most = None if trial.thorough else 8
        tries = some_unlisted(state, trial.rng, most, unseen) if seat in state.waiting_for else []
        # One pairing may leave a telling card in its own hand.
        for _ in range(2 if trial.thorough else 1):
            _compare(state, seat, random_pairs(unseen, trial.rng), tries)


def speakers_stay_secret(trial: Trial) -> None:
    """While a seat may act out of turn, no other can tell which, by the turn or by a refusal."""
    state = trial.state
    for seat in range(state.rules.players) if interruptions(state) else ():
        pairs = random_pairs(unseen_cards(state, seat, trial.revealed), trial.rng)
        _compare(state, seat, pairs, listed_out_of_turn(state, seat))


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
    if (found := difference(_carry(state), _carry(twin))) is not None:
        return f"in the next hand, carried{found}"
    found = difference(_wording(state, seat), _wording(twin, seat))
    if found is not None:
        return f"view({seat}){found}"
    for action in tries:
        first, second = (refusal(each.why_not(action, seat=seat)) for each in (state, twin))
        if first != second:
            return f"'{action}' is refused with {first!r} and then {second!r}"
    return None


def _carry(state: State) -> object:
    phase = state.current_phase
    return phase.carry if isinstance(phase, HandOver) else None


@attrs.frozen
class _Wording:
    prompt: Prompt | None
    labels: tuple[str, ...]


def _wording(state: State, seat: int | None) -> _Wording:
    view = state.view(seat)
    return _Wording(view.prompt, tuple(map(view.label, view.legal_actions())))
