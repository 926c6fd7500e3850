"""A game as the viewer's script takes it: one frame for each step, so that it needs no rules."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

from trickengine.engine import (
    Award,
    Forfeit,
    GameOver,
    HandScored,
    Misdeal,
    Rules,
    Sentence,
    ThrownIn,
    TrickWon,
)
from trickengine.render.card_table import drawn, moment, setting, with_faces
from trickengine.render.scene import game_name
from trickengine.render.steps import Showing, Step
from trickengine.render.wording import as_sentence, marks

Frame = dict[str, Any]
_ENDED_BY: dict[type, str] = {Forfeit: "forfeited", Misdeal: "misdeal"}
# The table itself tells these.
_ON_THE_TABLE = (TrickWon, HandScored, ThrownIn, GameOver)


def game_data(showing: Showing) -> dict[str, Any]:
    """What stays the same throughout a game, and its frames."""
    steps = showing.steps()
    start = next(steps)
    rules = start.scene.view.rules
    data = {
        "title": showing.title or game_name(rules),
        "pointOfView": drawn(showing.point_of_view),
        "reviewed": showing.is_reviewed,
        "setting": setting(rules, showing.names, None if showing.seat is ... else showing.seat),
        "frames": _changes({}, chain([start], steps), showing.names),
    }
    return with_faces(data)


def _changes(before: Frame, steps: Iterable[Step], names: Sequence[str]) -> list[Frame]:
    """Each frame as its difference from the one before, which keeps the page small."""
    changes = []
    for step in steps:
        frame = _frame(step)
        change = _difference(before, frame) if before else dict(frame)
        if step.notes:
            change["notes"] = step.notes
        if step.remarks:
            rules = step.scene.view.rules
            change["remarks"] = [drawn(_remark(each, rules, names)) for each in step.remarks]
        if step.lines:
            change["lines"] = [_changes(frame, line, names) for line in step.lines]
        changes.append(change)
        before = frame
    return changes


def _remark(remark: str, rules: Rules, names: Sequence[str]) -> Sentence:
    """A review opens its remark with the player's name, which must not be read as cards."""
    for mark, name in zip(marks(rules.players), names, strict=True):
        if remark.startswith(f"{name} "):
            return Sentence("{}{}", mark, as_sentence(remark.removeprefix(name), rules))
    return Sentence("{}", remark)


def _difference(old: Any, new: Any) -> Any:
    """The new value, or for objects and lists of as many objects a dict of what has changed."""
    if isinstance(new, list) and new and isinstance(new[0], dict) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not isinstance(new, dict):
        return new
    return {key: _difference(old[key], value) for key, value in new.items() if old[key] != value}


def _frame(step: Step) -> Frame:
    """Every frame has the same keys, at every depth, as a difference cannot take one away."""
    events = [event for event in step.events if not isinstance(event, _ON_THE_TABLE)]
    return {
        **moment(step.scene, step.assumed, step.unknown),
        "deal": step.deal,
        "says": [
            drawn(sentence) for sentence in (step.gap, *map(step.sentence, events)) if sentence
        ],
        "owner": step.player,
        "played": step.is_play,
        "result": _result(step),
    }


def _result(step: Step) -> list[Any] | None:
    """A line of the score sheet: how the hand ended or an award, and each seat's points."""
    rules = step.scene.view.rules
    for event in step.events:
        if isinstance(event, HandScored):
            outcome = as_sentence(rules.outcome_for(event.result), rules, step.unknown)
            return [drawn(outcome), event.result.points]
        if isinstance(event, ThrownIn):
            return [[_ENDED_BY.get(type(step.ruling), "thrown in")], None]
    return [["awarded"], step.ruling.points] if isinstance(step.ruling, Award) else None
