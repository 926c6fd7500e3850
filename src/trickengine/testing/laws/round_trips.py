"""The laws of what leaves the process and comes back: text, logs, pickles, views and samples."""

from __future__ import annotations

import contextlib
import copy
import io
import json
import pickle
import uuid
from collections.abc import Iterator
from typing import Any

import attrs

from trickengine import records
from trickengine.engine import State, View
from trickengine.engine.game import registry
from trickengine.testing.generators.replays import after, first_state
from trickengine.testing.laws.trials import Breach, Trial, difference


def action_text_round_trips(trial: Trial) -> None:
    """Each legal action is read back from its text, in any letter case."""
    state = trial.state
    for action in state.legal_actions():
        for text in (str(action), str(action).swapcase()):
            try:
                read = state.rules.parse_action(text)
            except ValueError as error:
                raise Breach(f"{action!r} prints as {text!r}, which is refused: {error}") from None
            if read != action:
                raise Breach(f"{action!r} prints as {text!r}, which is read as {read!r}.")


def logs_round_trip(trial: Trial) -> None:
    """A log loads as the game that was saved."""
    _through_a_log(trial.state, "The game")


def _through_a_log(state: State, what: str) -> None:
    with _registered(state) as saved:
        loaded = records.loads(records.dumps(saved))
    _same_game(saved, loaded, f"{what} is not the same when loaded from its log")


@contextlib.contextmanager
def _registered(state: State) -> Iterator[State]:
    """The game under a class that a log can name: its own, or a stand-in for the time being."""
    rules = state.rules
    game = type(rules)
    if registry.is_registered(game):
        yield state
        return
    name = f"check-{uuid.uuid4().hex}"
    stand_in = registry.register_game(type(game.__name__, (game,), {"name": name}))
    try:
        options = {f.alias: getattr(rules, f.name) for f in attrs.fields(game) if f.init}
        yield after(first_state(state, stand_in(**options)), state.history)
    finally:
        registry.unregister(name)


def pickles_round_trip(trial: Trial) -> None:
    """States and views pickle and copy."""
    state = trial.state
    _same_game(state, _pickled(state), "The game is not the same when unpickled")
    _same_game(state, copy.deepcopy(state), "The game is not the same when copied")
    for seat in trial.viewers():
        view = state.view(seat)
        _same_view(view, _pickled(view), "when unpickled")


def _pickled(value: object) -> Any:
    """A round trip that hands classes over directly, so that a test's local ones pass too."""
    classes: list[type] = []

    class Writer(pickle.Pickler):
        def persistent_id(self, obj: object) -> int | None:
            if not isinstance(obj, type):
                return None
            classes.append(obj)
            return len(classes) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, pid: int) -> type:
            return classes[pid]

    file = io.BytesIO()
    Writer(file).dump(value)
    return Reader(io.BytesIO(file.getvalue())).load()


def views_round_trip(trial: Trial) -> None:
    """A view is a frozen value that goes through JSON, and so do the events in full."""
    state = trial.state
    json.dumps([event.to_dict() for event in state.events])
    for seat in trial.viewers():
        view = state.view(seat)
        hash(view)
        data = json.loads(json.dumps(view.to_dict()))
        _same_view(view, View.from_dict(data, type(state.rules)), "after to_dict and from_dict")


def samples_fit_the_view(trial: Trial) -> None:
    """A sample looks the same to its seat, and replays from its log."""
    for seat in trial.viewers():
        view = trial.state.view(seat)
        sample = view.sample(trial.rng)
        _same_view(view, sample.view(seat), "in a sample")
        _through_a_log(sample, "A sample")


def _same_game(state: State, other: State, complaint: str) -> None:
    found = difference(state.view(state.turn), other.view(state.turn))
    if found is not None:
        raise Breach(f"{complaint}: view{found}.")
    if state != other or state.legal_actions() != other.legal_actions():
        raise Breach(f"{complaint}.")


def _same_view(view: View, other: View, when: str) -> None:
    if view != other:
        found = difference(view, other) or " is unequal"
        raise Breach(f"A view is not the same {when}: view({view.seat}){found}.")
