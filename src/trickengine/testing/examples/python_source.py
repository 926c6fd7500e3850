"""The Python source that builds a state."""

from __future__ import annotations

import json
from enum import Enum
from importlib import import_module
from itertools import groupby, pairwise

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, HandOver, State
from trickengine.engine.hand.phase import TrickPhase
from trickengine.engine.values.rulings import Ruling
from trickengine.testing.generators.replays import Entry, path_to

_WIDTH = 88


def as_python(state: State) -> str:
    """Python that builds this very state, imports included, to paste into a test.

    Each trick has a line, with a comment that says who led and who won.
    """
    start, source = state.start, _Source()
    rules = source.of(state.rules)
    seed = start.seed if start.seed != "0" or not state.step else None
    options = [
        f"dealer={start.dealer}" * (start.dealer != start.setting.players - 1 or not state.step),
        f"scores={start.scores}" * any(start.scores),
        f"hands_scored={start.hands_scored}" * bool(start.hands_scored),
        f"carried={source.of(start.carried)}" * (start.carried is not None),
        f"seed={seed!r}" * (seed is not None),
    ]
    keywords = ", ".join(filter(None, options))
    if not state.step:
        return "\n".join([*source.imports, "", f"state = {rules}.new_game({keywords})"]).lstrip()
    arguments = [f"{rules},", *_action_lines(state, source), f"{keywords}," * bool(keywords)]
    lines = [f"    {line}" for line in arguments if line]
    imports = [*source.imports, "from trickengine.testing import state_after"]
    return "\n".join([*imports, "", "state = state_after(", *lines, ")"])


class _Source:
    """Writes values as Python, and gathers the ``imports`` that they need."""

    def __init__(self) -> None:
        self.imports: list[str] = []

    def of(self, value: object) -> str:
        """An expression for a value, which leaves out the fields that have their default."""
        kind = type(value)
        if isinstance(value, Enum):
            return f"{self._name(kind)}.{value.name}"
        if kind is tuple and isinstance(value, tuple):
            return f"({', '.join(map(self.of, value))}{',' * (len(value) == 1)})"
        if attrs.has(kind):
            changed = [
                f"{field.alias}={self.of(getattr(value, field.name))}"
                for field in attrs.fields(kind)
                if field.init and getattr(value, field.name) != field.default
            ]
            return f"{self._name(kind)}({', '.join(changed)})"
        if isinstance(value, Card | CardSet):
            self._name(type(value))
        return repr(value)

    def _name(self, cls: type) -> str:
        self.imports += [line for line in _import_of(cls) if line not in self.imports]
        return cls.__name__


def _import_of(cls: type) -> list[str]:
    """The shortest import that gives this class. One that a script or a test defines has none."""
    parts = cls.__module__.split(".")
    for length in range(1, len(parts) + 1):
        module = ".".join(parts[:length])
        try:
            if module != "__main__" and vars(import_module(module)).get(cls.__name__) is cls:
                return [f"from {module} import {cls.__name__}"]
        except ImportError:
            break
    return []


def _action_lines(state: State, source: _Source) -> list[str]:
    """A line for each deal, each trick and each other phase, and comments on what came of them."""
    lines: list[str] = []
    for _, run in groupby(pairwise(path_to(state)), _part):
        pairs = list(run)
        start, end = pairs[0][0], pairs[-1][1]
        texts = [f"{_step(before, *_entry(after), source)}," for before, after in pairs]
        if not _is_play(*pairs[0]):
            lines += _wrapped(texts)
        else:
            if start.trump is not None and not start.tricks:
                lines.append(f"# {start.trump.plural.capitalize()} are trump.")
            lines.append(" ".join(texts) + _trick_comment(start, end))
        if start.turn is not None and isinstance(over := end.current_phase, HandOver):
            scores = " ".join(map(str, end.scores))
            lines.append(_comment(f"Outcome: {over.outcome}. Scores: {scores}."))
    return lines


def _entry(state: State) -> Entry:
    assert state.last_action is not None
    return state.last_action


def _is_play(before: State, after: State) -> bool:
    return isinstance(before.current_phase, TrickPhase) and not isinstance(_entry(after)[1], Ruling)


def _part(pair: tuple[State, State]) -> object:
    """What the actions of one line share. An action of the table has a line of its own."""
    before, after = pair
    if _entry(after)[0] is None:
        return after.step
    return _is_play(before, after) or before.phase, len(before.tricks)


def _wrapped(texts: list[str]) -> list[str]:
    lines = texts[:1]
    for text in texts[1:]:
        if len(lines[-1] + text) > _WIDTH:
            lines.append(text)
        else:
            lines[-1] += f" {text}"
    return lines


def _trick_comment(start: State, end: State) -> str:
    number = len(start.tricks) + 1
    is_finished = len(end.tricks) >= number
    trick = end.tricks[number - 1] if is_finished else end.trick
    if trick is None or not trick.cards:
        return ""
    words = f"trick {number}: seat {trick.leader} leads"
    if is_finished and trick.winner in trick.seats:
        words += f", seat {trick.winner} wins with {trick.cards[trick.seats.index(trick.winner)]}"
        words += f" ({trick.reason.replace('_', ' ')})" if trick.reason else ""
    elif not is_finished and end.turn is not None:
        words += f", seat {end.turn} to play"
    return f"  {_comment(words)}"


def _comment(words: str) -> str:
    # A plugin's words must not break the line, or the rest would be pasted as code.
    return "# " + "".join(letter if letter.isprintable() else " " for letter in words)


def _step(before: State, seat: int | None, action: Action, source: _Source) -> str:
    if isinstance(action, Ruling):
        return source.of(action)
    text = json.dumps(str(action))
    return f"({seat}, {text})" if seat is not None and before.needs_seat(action) else text
