"""Sentences that know nobody's name.

A game describes its events with marks such as ``{2}`` for the seats, and the names go in last of
all. So a player called ``AS`` is never taken for a card, and no name can pass for a sentence.
"""

import re
from collections.abc import Callable, Sequence

from trickengine.cards import CardSet
from trickengine.engine import Action, Award, Event, HandScored, Looked, Moved, Rules
from trickengine.render.causes import is_unspoken
from trickengine.render.scene import FACE_DOWN, game_name

_CARD = rf"(?:\b(?:[2-9TJQKA][CDHS]|JK)\b|{re.escape(FACE_DOWN)})"
CARDS = re.compile(rf"{_CARD}(?: {_CARD})*")


def marks(players: int) -> tuple[str, ...]:
    """What stands for each seat's name."""
    return tuple(f"{{{seat}}}" for seat in range(players))


def sentence_for(event: Event, cause: Action | None, names: Sequence[str]) -> str:
    """An event in words, given the action behind it. A score comes after what decided it."""
    sentence = event.describe(names)
    if isinstance(event, HandScored):
        return f"{what_decided(event, cause, names)} {sentence}".lstrip()
    if not sentence and isinstance(event, Looked):
        return f"{names[event.seat]} looks at the cards."
    if not sentence and isinstance(event, Moved) and is_unspoken(event, cause):
        giver, taker = names[event.source.seat or 0], names[event.target.seat or 0]
        if event.target.kind == "aside":
            return f"{giver} lays aside {event.cards}."
        return f"{giver} gives {event.cards} to {taker}."
    return sentence


def what_decided(event: HandScored, cause: Action | None, names: Sequence[str]) -> str:
    """The game's own sentence on why a hand was scored as it was, if its rules scored it."""
    if isinstance(cause, Award):
        return ""
    return event.result.facts.describe_result(names, event.result.tricks_won)


def with_names(text: str, names: Sequence[str]) -> str:
    """Put the names in place of their marks."""
    by_mark = dict(zip(marks(len(names)), names, strict=True))
    return re.sub(r"\{\d+\}", lambda mark: by_mark.get(mark[0], mark[0]), text)


def masked(sentence: str, hidden: CardSet) -> str:
    """Turn these cards face down, wherever the sentence names them."""
    if not hidden:
        return sentence
    words = set(str(hidden).split())

    def mask(run: re.Match[str]) -> str:
        return " ".join(FACE_DOWN if card in words else card for card in run[0].split())

    return CARDS.sub(mask, sentence)


def in_words(sentence: str) -> str:
    """Say how many of the cards in a sentence are face down.

    >>> in_words("{0} picks up ?? 9C ??.")
    '{0} picks up 9C and 2 unknown cards.'
    """

    def count(run: re.Match[str]) -> str:
        cards = run[0].split()
        known = " ".join(card for card in cards if card != FACE_DOWN)
        unknown = cards.count(FACE_DOWN)
        if not unknown:
            return known
        rest = f"{unknown} unknown cards" if unknown > 1 else "an unknown card"
        if known:
            return f"{known} and {rest}"
        return rest if run.start() else rest.capitalize()

    return CARDS.sub(count, sentence)


def rules_in_words(rules: Rules) -> str:
    """The game's name, with the options that differ from their defaults."""
    changed = house_rules(rules)
    return game_name(rules) + (f" ({changed})" if changed else "")


def house_rules(rules: Rules) -> str:
    """The options that differ from their defaults."""
    return ", ".join(
        (option.name if value is True else f"{option.name}: {value}".lower()).replace("_", " ")
        for option in rules.options()
        if (value := getattr(rules, option.name)) != option.default
    )


def columns(
    rows: Sequence[Sequence[str]], align: Callable[[str, int], str] = str.ljust
) -> list[str]:
    """Rows of cells as lines of text. The first column is always flush left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([label.ljust(widths[0]), *map(align, cells, widths[1:])]).rstrip()
        for label, *cells in rows
    ]
