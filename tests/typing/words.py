"""A game's words are typed, and a program that takes them for plain strings still passes."""

from typing import Any, Literal

from typing_extensions import assert_never, assert_type

from trickengine import IllegalActionError, State, View, wire
from trickengine.engine import Facts, HandResult, Ruled, Shown
from trickengine.games.hearts import Hearts, HeartsAction, HeartsEvent, HeartsFacts, HeartsState


def heading(state: HeartsState) -> str:
    phase = state.phase
    match phase:
        case "dealing" | "passing" | "playing" | "over":
            return phase.title()
        case _:
            assert_never(phase)


def phase_of_any(state: State, view: View[Any, Any, Any, Facts]) -> str:
    assert_type(view.phase, str)
    print(state.phase == "a plugin's own")
    return state.phase


def outcome_of_any(result: HandResult) -> str:
    assert_type(result.outcome, str)
    return result.outcome


state: State[Hearts, HeartsAction, HeartsEvent, HeartsFacts] = Hearts().new_game()
words: list[str] = [state.phase, state.view(0).phase, outcome_of_any(state.results[0])]
print(state.view(0).phase == "passing", state.results[0].outcome == "shot_the_moon")
assert_type(state.view(0).phase, Literal["passing", "dealing", "playing", "over"])
HandResult(0, None, HeartsFacts(), "any word", False, (), (), ())
try:
    state.apply("pass")
except IllegalActionError as caught:
    assert_type(caught.code, str)
if isinstance(error := state.why_not("pass"), IllegalActionError):
    print(error.code in ("hearts_not_broken", "wrong_phase"))
    plain: IllegalActionError = error

assert_type(wire.action_from_dict({}, Hearts), HeartsAction)
assert_type(wire.event_from_dict({}, Hearts), HeartsEvent | Ruled | Shown)
assert_type(wire.result_from_dict({}, Hearts), HandResult[HeartsFacts])
assert_type(wire.rules_from_dict({}, Hearts), Hearts)
