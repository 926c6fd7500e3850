"""Events run together, as a person would tell them."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import attrs

from trickengine.engine import Acted, Event, Moved, Pass
from trickengine.engine.errors import listed
from trickengine.render.wording import CARDS, in_words, marks

T = TypeVar("T")
Told = tuple[Event, str]
"""An event and its sentence."""

_LAST_CARDS = re.compile(rf" {CARDS.pattern}\.$")
_PLAIN_CLAUSE = re.compile(r"\{\d+\}(?!.* and ) [^,.]*\.")


def paragraph(told: Iterable[Told], players: int) -> str:
    """The sentences in order. A run of passes, of cards or of one seat's doings becomes one."""
    runs = _runs((entry for entry in told if entry[1]), _is_more_of_the_same)
    sentences = (in_words(_as_one(run, marks(players))) for run in runs)
    return " ".join(map(_with_one_subject, _runs(sentences, _has_the_same_subject)))


def _runs(items: Iterable[T], belongs: Callable[[list[T], T], bool]) -> list[list[T]]:
    runs: list[list[T]] = []
    for item in items:
        if runs and belongs(runs[-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def _is_more_of_the_same(run: list[Told], told: Told) -> bool:
    (first, first_sentence), (event, sentence) = run[0], told
    if _is_pass(first):
        return _is_pass(event) and told not in run
    if isinstance(first, Moved) and first.cards is None:
        return told == run[0]
    stem = _LAST_CARDS.sub("", sentence)
    return stem != sentence and stem == _LAST_CARDS.sub("", first_sentence)


def _is_pass(event: Event) -> bool:
    return isinstance(event, Acted) and type(event.action) is Pass


def _as_one(run: list[Told], names: Sequence[str]) -> str:
    first, sentence = run[0]
    if len(run) == 1:
        return sentence
    if _is_pass(first):
        return f"{listed([names[e.seat] for e, _ in run if isinstance(e, Acted)])} pass."
    if isinstance(first, Moved) and first.cards is None:
        return attrs.evolve(first, count=first.count * len(run)).describe(names)
    stem = _LAST_CARDS.sub("", sentence)
    return f"{stem}{''.join(each[len(stem) : -1] for _, each in run)}."


def _has_the_same_subject(run: list[str], sentence: str) -> bool:
    pair = (run[0], sentence)
    return all(map(_PLAIN_CLAUSE.fullmatch, pair)) and len({s.split()[0] for s in pair}) == 1


def _with_one_subject(run: list[str]) -> str:
    first, *others = run
    if not others:
        return first
    return listed([first[:-1], *(other.partition(" ")[2][:-1] for other in others)]) + "."
