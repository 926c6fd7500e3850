"""The position that ``advise`` is given in flags and words."""

import argparse
import json
import re
from collections.abc import Sequence
from typing import Any

import attrs

from trickengine import NotationError, OptionError, Rules, View
from trickengine.analysis import view_after
from trickengine.analysis.positions.moves import read_move, verb_of
from trickengine.cli.common import named_rules
from trickengine.engine import Play
from trickengine.engine.errors import quote
from trickengine.engine.values.action_fields import read_number
from trickengine.engine.values.json_data import from_data
from trickengine.engine.values.notation import vocabulary

_SEAT = re.compile(r"([0-9]{1,3}):")
_WORD = re.compile(r"[0-9]{1,3}:|[^\s,]+")
_MOST_WORDS_AN_ACTION = 16

Given = str | tuple[int, str]


def given_view(arguments: argparse.Namespace) -> View:
    """The view of the player who gave these arguments."""
    rules = named_rules(arguments.source, arguments.rule)
    return view_after(
        rules,
        *read_actions(rules, arguments.actions),
        hand=arguments.hand or "",
        seen=" ".join(arguments.seen),
        seat=arguments.seat or 0,
        dealer=arguments.dealer,
        scores=None if arguments.scores is None else _scores(rules, arguments.scores),
        hands_scored=arguments.hands_scored or 0,
        carried=_carried(rules, arguments.carried) if arguments.carried else None,
    )


def read_actions(rules: Rules, texts: Sequence[str]) -> list[Given]:
    """Cut words into actions, so that none needs quotes. ``2:`` says who takes the next one.

    What has no verb goes with the one before, as in ``give QS AH``, or else is a card played.
    """
    actions: list[Given] = []
    words, verb = _WORD.findall(" ".join(texts)), Play.verb
    while words:
        seat = _SEAT.fullmatch(words[0])
        del words[: bool(seat)]
        text, length = _first_action(rules, words, verb)
        verb = verb_of(read_move(rules, text))
        actions.append((int(seat[1]), text) if seat else text)
        del words[:length]
    return actions


def _first_action(rules: Rules, words: Sequence[str], verb: str) -> tuple[str, int]:
    """The text of the longest action that the words begin with, and how many it takes."""
    if not words:
        raise NotationError("A seat must be followed by its action, as in '2: pass'.")
    for implied in ([], [verb], [Play.verb]):
        for length in range(min(len(words), _MOST_WORDS_AN_ACTION), 0, -1):
            text = " ".join([*implied, *words[:length]])
            try:
                read_move(rules, text)
            except NotationError:
                continue
            return text, length
    # Reading it again gives the game's own error.
    return words[0], 1


def _scores(rules: Rules, text: str) -> list[int]:
    """A score for each seat, from one for each seat or for each standing side."""
    scores = [read_number(word) for word in text.replace(",", " ").split()]
    sides = rules.sides or ()
    if len(scores) != len(sides) or len(sides) == rules.players:
        return scores
    by_seat = {seat: score for side, score in zip(sides, scores, strict=True) for seat in side}
    return [by_seat[seat] for seat in range(rules.players)]


def _carried(rules: Rules, settings: Sequence[str]) -> Any:
    """The game's facts, from settings whose values are JSON. A list or a word needs no marks."""
    facts = vocabulary(type(rules)).facts
    names = [field.alias for field in attrs.fields(facts)]
    data: dict[str, object] = {}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.partition("="))
        name = name.replace("-", "_")
        if not equals or name not in names:
            known = ", ".join(names) or "none"
            raise OptionError(f"--carried takes NAME=VALUE, not {quote(setting)}. Names: {known}.")
        try:
            is_word = text.isidentifier() and text not in ("true", "false", "null")
            values = [text] if is_word else json.loads(f"[{text}]")
            data[name] = values[0] if len(values) == 1 else values
            carried = from_data(data, facts, "a value for --carried", pack=rules.pack.origin)
        except (ValueError, RecursionError):
            raise OptionError(f"--carried: {name} cannot be {quote(text)}.") from None
    return carried
