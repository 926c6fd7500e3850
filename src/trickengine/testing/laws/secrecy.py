"""The laws of secrets."""

from __future__ import annotations

import attrs

from trickengine.engine import Action, Prompt, State, Stated, Statement
from trickengine.engine.errors import IllegalActionError
from trickengine.engine.values.actions import cards_named
from trickengine.testing.generators.replays import actions_for, interruptions
from trickengine.testing.generators.twins import (
    Pair,
    exchanged,
    keeps_statements,
    random_pairs,
    unseen_cards,
)
from trickengine.testing.generators.unlisted_actions import some_unlisted
from trickengine.testing.laws.play import listed_out_of_turn, refusal
from trickengine.testing.laws.trials import Breach, Trial, difference

_EXCHANGES = 3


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


def statements_match_the_rules(trial: Trial) -> None:
    """An action that makes a statement asks no more of the hands than that, and no less.

    Where it is refused for that reason, the refusal says what it ``needs``.
    """
    state, before = trial.state, trial.state.previous
    if not any(isinstance(event, Stated) for event in state.events):
        return
    assert state.last_action is not None and before is not None
    seat, action = state.last_action
    if seat is None:
        return
    unseen = unseen_cards(state, None, trial.revealed) - cards_named(action)
    for _ in range(_EXCHANGES * (2 if trial.thorough else 1)):
        harmless: list[Pair] = []
        falsifying: list[Pair] = []
        for pair in random_pairs(unseen, trial.rng):
            if keeps_statements(state, [*harmless, pair]):
                harmless.append(pair)
            elif not falsifying:
                falsifying = [*harmless, pair]
        for pairs in filter(None, (harmless, falsifying)):
            if (twin := exchanged(before, None, pairs, state.seed)) is not None:
                _try_in(twin, seat, action, is_true=pairs is harmless)


def _try_in(twin: State, seat: int, action: Action, *, is_true: bool) -> None:
    """``is_true`` tells whether the statement that the action made elsewhere is true here."""
    holding = f"With {twin.hand(seat)}, seat {seat}"
    try:
        twin.apply(action, seat=seat)
    except IllegalActionError as error:
        if is_true and error.code != "not_your_turn":
            raise Breach(
                f"{holding} may not '{action}', though what that states is true: {error} "
                "The statement must say all that the action asks of a hand."
            ) from None
        is_explained = error.code in ("card_not_held", "not_your_turn") or cards_named(action)
        if not (is_explained or isinstance(error.details.get("needs"), Statement)):
            raise Breach(
                f"{holding} may not '{action}', and the refusal does not say what it needs. "
                "Give it the statement, as in Refusal(code, sentence, needs=statement)."
            ) from None
    except ValueError as error:
        raise Breach(f"{holding} may '{action}', which fails: {error}") from error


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
    if (found := difference(state.carry, twin.carry)) is not None:
        return f"in the next hand, carried{found}"
    found = difference(_wording(state, seat), _wording(twin, seat))
    if found is not None:
        return f"view({seat}){found}"
    for action in tries:
        first, second = (refusal(each.why_not(action, seat=seat)) for each in (state, twin))
        if first != second:
            return f"'{action}' is refused with {first!r} and then {second!r}"
    return None


@attrs.frozen
class _Wording:
    prompt: Prompt | None
    labels: tuple[str, ...]


def _wording(state: State, seat: int | None) -> _Wording:
    view = state.view(seat)
    return _Wording(view.prompt, tuple(map(view.label, view.legal_actions())))
