"""Events run together, as a person would tell them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import attrs

from trickengine.engine import Acted, Event, Moved, Pass, Rules, Sentence
from trickengine.engine.values.sentences import Deed
from trickengine.render.wording import CardRun, as_sentence, marks

T = TypeVar("T")
Told = tuple[Event, Sentence]
"""An event and its sentence."""


def paragraph(told: Iterable[Told], rules: Rules) -> list[Sentence]:
    """The sentences in order. A run of passes, of cards or of one seat's deeds becomes one."""
    runs = _runs((entry for entry in told if entry[1]), _is_more_of_the_same)
    sentences = (_as_one(run, rules) for run in runs)
    return [_with_one_subject(run) for run in _runs(sentences, _has_the_same_subject)]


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
        return isinstance(event, Moved) and sentence == first_sentence
    return _with_more_cards(first_sentence, sentence) is not None


def _is_pass(event: Event) -> bool:
    return isinstance(event, Acted) and type(event.action) is Pass


def _as_one(run: list[Told], rules: Rules) -> Sentence:
    (first, sentence), names = run[0], marks(rules.players)
    if len(run) == 1:
        return sentence
    if _is_pass(first):
        seats = [names[event.seat] for event, _ in run if isinstance(event, Acted)]
        return Sentence("{} pass.", Sentence.listing(seats, last=" and "))
    if isinstance(first, Moved) and first.cards is None:
        return as_sentence(attrs.evolve(first, count=first.count * len(run)).describe(names), rules)
    for _, other in run[1:]:
        sentence = _with_more_cards(sentence, other) or sentence
    return sentence


def _with_more_cards(one: Sentence, other: Sentence) -> Sentence | None:
    """Two sentences as one, if they differ only in the cards with which they end."""
    if one.template != other.template or one.values[:-1] != other.values[:-1]:
        return None
    if not one.template.endswith((" {}", " {}.")):
        return None
    last: Sentence | CardRun | None = None
    match one.values[-1], other.values[-1]:
        case CardRun() as cards, CardRun() as more:
            last = CardRun(cards + more)
        case Sentence() as ending, Sentence() as other_ending:
            last = _with_more_cards(ending, other_ending)
    return None if last is None else type(one)(one.template, *one.values[:-1], last)


def _has_the_same_subject(run: list[Sentence], sentence: Sentence) -> bool:
    pair = (run[0], sentence)
    if not all(isinstance(each, Deed) and not _is_partly_hidden(each) for each in pair):
        return False
    return run[0].values[0] == sentence.values[0]


def _is_partly_hidden(value: object) -> bool:
    """Such cards are told with an "and" of their own, which would muddle a list of deeds."""
    if isinstance(value, Sentence):
        return any(map(_is_partly_hidden, value.values))
    return isinstance(value, CardRun) and None in value and any(value)


def _with_one_subject(run: list[Sentence]) -> Sentence:
    if len(run) == 1:
        return run[0]
    deeds = Sentence.listing((sentence.values[1] for sentence in run), last=" and ")
    return Sentence("{} {}.", run[0].values[0], deeds)
