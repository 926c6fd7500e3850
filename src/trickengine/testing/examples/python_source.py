"""The Python source that builds a state."""

from __future__ import annotations

import json
from enum import Enum
from importlib import import_module

import attrs

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Deal, State
from trickengine.engine.match.state import start_of
from trickengine.engine.values.rulings import Ruling
from trickengine.testing.generators.replays import path_to

_WIDTH = 88


def as_python(state: State) -> str:
    """Python that builds this very state, imports included, to paste into a test."""
    start, source = start_of(state), _Source()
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
    lines = [f"    {line}," for line in (rules, *_action_lines(state, source), keywords) if line]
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
    """A line for each deal, each trick, and each other phase."""
    lines: list[str] = []
    last: object = None
    for before, (seat, action) in zip(path_to(state), state.history, strict=False):
        text = _step(before, seat, action, source)
        group = (before.phase, len(before.tricks))
        if group != last or isinstance(action, Deal) or len(lines[-1] + text) > _WIDTH:
            lines.append(text)
        else:
            lines[-1] += f", {text}"
        last = group
    return lines


def _step(before: State, seat: int | None, action: Action, source: _Source) -> str:
    if isinstance(action, Ruling):
        return source.of(action)
    text = json.dumps(str(action))
    return f"({seat}, {text})" if len(before.waiting_for) > 1 else text
