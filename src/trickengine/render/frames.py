"""A game as the viewer's script takes it: one frame for each step, so that it needs no rules."""

from collections.abc import Iterable
from typing import Any

from trickengine.cards import Card
from trickengine.engine import Dealt, Forfeit, HandScored, Misdeal, Rules, ThrownIn, TrickWon, View
from trickengine.render.scene import game_name, is_trump, owner_of, spell
from trickengine.render.steps import Showing, Step
from trickengine.render.wording import in_words, rules_in_words

Frame = dict[str, Any]
_ENDED_BY: dict[type, str] = {Forfeit: "forfeited", Misdeal: "misdeal"}


def game_data(showing: Showing) -> dict[str, Any]:
    """What stays the same throughout a game, and its frames."""
    steps = showing.steps()
    start = next(steps)
    rules: Rules = start.scene.view.rules
    title = showing.title or game_name(rules)
    return {
        "title": title,
        "rules": rules_in_words(rules).removeprefix("" if showing.title else title).strip(),
        "pointOfView": showing.point_of_view,
        "names": showing.names,
        "nearest": showing.seat if isinstance(showing.seat, int) else 0,
        "sides": rules.sides or [[seat] for seat in range(rules.players)],
        "frames": _changes({}, [start]) + _changes(_frame(start), steps),
    }


def _changes(before: Frame, steps: Iterable[Step]) -> list[Frame]:
    """Each frame as its difference from the one before, which keeps the page small."""
    changes = []
    for step in steps:
        frame = _frame(step)
        change = _difference(before, frame)
        if step.notes:
            change["notes"] = step.notes
        if step.remarks:
            change["remarks"] = step.remarks
        if step.lines:
            change["lines"] = [_changes(frame, line) for line in step.lines]
        changes.append(change)
        before = frame
    return changes


def _difference(old: Frame, new: Frame) -> Frame:
    return {
        key: _difference(old.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in new.items()
        if key not in old or old[key] != value
    }


def _frame(step: Step) -> Frame:
    """Every frame has the same keys, at every depth, as a difference cannot take one away."""
    scene, acted = step.scene, step.acted
    view, trick = scene.view, scene.trick
    events = [event for event in step.events if not isinstance(event, TrickWon)]
    turned = [*(scene.turned - step.assumed), *[None] * len(scene.turned & step.assumed)]
    return {
        "deal": step.deal,
        "dealer": next((e.dealer for e in view.seen if isinstance(e, Dealt)), view.dealer),
        "turn": view.turn,
        "says": [in_words(sentence) for sentence in map(step.sentence, events) if sentence],
        "actor": None if acted is None else acted.seat,
        "owner": None if acted is None else owner_of(acted),
        "played": step.is_play,
        "facts": step.facts,
        "trump": view.trump and str(view.trump),
        "turned": _cards(turned, view),
        "trick": scene.trick_number,
        "leader": trick and trick.leader,
        "winner": trick and trick.winner,
        "taken": scene.trick_is_finished,
        "sides": view.sides,
        "out": view.sitting_out,
        "scores": view.scores,
        "winners": view.winners,
        "result": _result(step),
        "seats": {seat: _seat(step, seat) for seat in range(len(scene.hands))},
    }


def _seat(step: Step, seat: int) -> Frame:
    scene, trick = step.scene, step.scene.trick
    played = dict(zip(trick.seats, trick.cards, strict=True)) if trick else {}
    return {
        "hand": _cards(scene.hands[seat], scene.view),
        "card": _cards([played[seat]], scene.view) if seat in played else "",
        "won": scene.view.tricks_won[seat],
        "tally": ", ".join(
            f"{label} {values[seat]}"
            for label, values in scene.tallies.items()
            if values[seat] is not None
        ),
    }


def _cards(cards: Iterable[Card | None], view: View) -> str:
    """Cards in our notation, with a star after each that counts as a trump."""
    return " ".join(
        spell([card]) + ("*" if card and is_trump(card, view) else "") for card in cards
    )


def _result(step: Step) -> list[Any] | None:
    """A line of the score sheet: how the hand ended, and each seat's points."""
    for event in step.events:
        if isinstance(event, HandScored):
            return [event.result.outcome.replace("_", " "), event.result.points]
        if isinstance(event, ThrownIn):
            return [_ENDED_BY.get(type(step.ruling), "thrown in"), None]
    return None
