"""From action text to a state, for example tests, and from a state back to Python."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import TypeVar, cast

import attrs

from trickengine.engine import Deal, Rules, State
from trickengine.engine.errors import TrickEngineError, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.match.state import start_of
from trickengine.testing.aiming import Aim, Step
from trickengine.testing.patterns import Cards
from trickengine.testing.players import Player
from trickengine.testing.replays import path_to

S = TypeVar("S", bound=State)

_WIDTH = 88


def state_after(
    rules: Game[S],
    *actions: Step,
    hands: Mapping[int, Cards] | None = None,
    lacks: Mapping[int, Cards] | None = None,
    undealt: Cards | None = None,
    dealer: int | None = None,
    scores: Sequence[int] | None = None,
    hands_scored: int = 0,
    seed: int | str = 0,
) -> S:
    """The state after a deal and some actions. It needs no Hypothesis.

    ``hands`` gives some of the cards that a seat is dealt, ``lacks`` some that it is not, and
    ``undealt`` the first undealt cards. The deal also gives each seat the cards that it uses in
    the actions, and none that would forbid them. The seed settles the rest. The last seat deals
    unless ``dealer`` is given, and an action may be a whole ``deal``.

    Cards and actions may hold wildcards, as in ``?H`` or ``discard *``. The action ``...`` stands
    for any actions until the verb of the next one is on offer. If no deal is found, an
    ``IllegalActionError`` says why.
    """
    game = checked(rules)
    if actions and actions[-1] is ...:
        raise TrickEngineError("An example must end with an action: '...' leaves it open.")
    dealer = game.players - 1 if dealer is None else dealer
    aim = Aim(game.new_game(seed, dealer, scores, hands_scored), actions, hands, lacks, undealt)
    state, _ = next(aim.states(Player(seed)))
    return cast(S, state)


def as_python(state: State) -> str:
    """Python that builds this very state, imports included, to paste into a test."""
    start = start_of(state)
    rules = _rules_as_python(state.rules)
    seed = start.seed if start.seed != "0" or not state.step else None
    options = [
        f"dealer={start.dealer}" * (start.dealer != start.setting.players - 1 or not state.step),
        f"scores={start.scores}" * any(start.scores),
        f"hands_scored={start.hands_scored}" * bool(start.hands_scored),
        f"seed={seed!r}" * (seed is not None),
    ]
    keywords = ", ".join(filter(None, options))
    imports = _import_of(type(state.rules))
    if not state.step:
        return "\n".join([*imports, "", f"state = {rules}.new_game({keywords})"]).lstrip()
    lines = [f"    {line}," for line in (rules, *_action_lines(state), keywords) if line]
    imports.append("from trickengine.testing import state_after")
    return "\n".join([*imports, "", "state = state_after(", *lines, ")"])


def checked(rules: object) -> Rules:
    """The argument, which must be a game with its options."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, type) and issubclass(rules, Rules):
        raise TrickEngineError(f"Give rules with their options, such as {rules.__name__}().")
    raise TrickEngineError(f"{quote(rules)} is not the rules of a game.")


def _rules_as_python(rules: Rules) -> str:
    changed = [
        f"{field.alias}={getattr(rules, field.name)!r}"
        for field in attrs.fields(type(rules))
        if field.init and getattr(rules, field.name) != field.default
    ]
    return f"{type(rules).__name__}({', '.join(changed)})"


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


def _action_lines(state: State) -> list[str]:
    """A line for each deal, each trick, and each other phase."""
    lines: list[str] = []
    last: object = None
    for before, (_, action) in zip(path_to(state), state.history, strict=False):
        text = json.dumps(str(action))
        group = (before.phase, len(before.tricks))
        if group != last or isinstance(action, Deal) or len(lines[-1] + text) > _WIDTH:
            lines.append(text)
        else:
            lines[-1] += f", {text}"
        last = group
    return lines
