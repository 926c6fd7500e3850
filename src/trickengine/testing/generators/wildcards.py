"""Wildcards in the text of cards and actions: ``?`` is any one character, and ``*`` any run."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase

from trickengine.cards import Card, CardSet
from trickengine.cards.suits import tidy
from trickengine.engine.errors import NotationError, TrickEngineError, quote
from trickengine.engine.values.actions import Action
from trickengine.engine.values.notation import Vocabulary

Cards = str | Card | Iterable[Card | str]


def is_pattern(text: object) -> bool:
    """Whether this is text with a wildcard."""
    return isinstance(text, str) and ("?" in text or "*" in text)


def matches(value: object, pattern: str) -> bool:
    """Whether a card or an action fits. ``order *`` also takes a bare ``order``."""
    text, pattern = _plain(str(value)), _plain(pattern)
    return fnmatchcase(text, pattern) or fnmatchcase(f"{text} ", pattern)


def cards_fitting(pack: CardSet, verb: str, pattern: str) -> CardSet:
    """Each card with which the action of this verb would fit."""
    return CardSet({card for card in pack if matches(f"{verb} {card}", pattern)})


def words_of(cards: Cards | None) -> list[str]:
    """The text of each card or pattern, in the order given."""
    if cards is None:
        return []
    if isinstance(cards, str | Card):
        return str(cards).split()
    if not isinstance(cards, Iterable):
        raise NotationError(f"{quote(cards)} is not a list of cards.")
    return [str(card) for card in cards]


def parsed(words: Vocabulary, text: str) -> Action | None:
    """The action of a seat that this text spells, if any."""
    try:
        return words.read(text, 0, -1)
    except TrickEngineError:
        return None
    except Exception as error:
        raise TypeError(f"Reading {text.strip()!r} raises {error!r}, no NotationError.") from error


def _plain(text: str) -> str:
    # The joker goes to lower case so that 'J?' means the jacks.
    return " ".join(tidy(text).split()).replace("10", "T").replace("JK", "jk")
