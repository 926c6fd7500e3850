"""Reading what a person types, which is looser than the notation of a log."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from trickengine.cards.card import Card, Pack
from trickengine.cards.suits import Rank, tidy
from trickengine.engine.errors import NotationError, listed, quote
from trickengine.engine.values.action_fields import fields_of
from trickengine.engine.values.actions import Action, Deal, End, Play, cards_named

if TYPE_CHECKING:
    from trickengine.engine.knowledge.view import View

_LONGEST = 200
_MOST_NAMED = 4
_FILLERS = {"AND", "GO", "I", "IN", "IT", "MY", "OF", "PLEASE", "THE"}
_NUMBERS = """ZERO ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN
    FIFTEEN SIXTEEN SEVENTEEN EIGHTEEN NINETEEN TWENTY"""
_NO_TRUMP = "NT"


def actions_meant(view: View, text: object) -> tuple[Action, ...]:
    """See ``View.parse``."""
    if not isinstance(text, str):
        raise NotationError(f"parse takes the text that a person typed, not {quote(text)}.")
    if not view.legal_actions():
        raise NotationError("You have nothing to choose now.")
    reader = _Reader(view)
    words = reader.words(text) if len(text) <= _LONGEST else []
    if meant := reader.as_notation(text, words) or reader.by_description(words):
        if len(meant) == 1:
            return (*meant,)
        some = [f"'{action}'" for action in meant[:_MOST_NAMED]]
        more = ["others"] * (len(meant) > _MOST_NAMED)
        raise NotationError(f"{quote(text)} could mean {listed([*some, *more], 'or')}.")
    if several := reader.as_cards(words):
        return several
    raise NotationError(f"{quote(text)} is not one of the choices.")


class _Reader:
    """Compares typing with the legal actions, once both are in the same plain words."""

    def __init__(self, view: View) -> None:
        self._view, self._legal = view, view.legal_actions()
        self._pack: Pack = view.rules.pack.origin
        self._verbs = list(dict.fromkeys(action.verb for action in self._legal))
        ranking = view.rules.ranking_for(view.trump, view.facts)
        title_of = getattr(ranking, "title_of", lambda card: None)
        titles = {card: title_of(card) for card in view.rules.pack} | {
            **view.rules.titles_for(view)
        }
        self._titles = {_plain(title): str(card) for card, title in titles.items() if title}

    def words(self, text: str) -> list[str]:
        """Upper-case words, of which each card, suit and bid is one, always spelt alike."""
        text = _plain(text)
        for phrase, usual in (self._titles | _phrases(self._pack)).items():
            text = text.replace(f" {phrase.strip()} ", f" {usual} ")
        spellings, words = _spellings(self._pack), list[str]()
        strains = [*map(str, self._pack.suits), _NO_TRUMP]
        for word in (spellings.get(word, word) for word in text.split()):
            is_rank = words and (words[-1].isdecimal() or words[-1] in map(str, self._pack.ranks))
            words.append(words.pop() + word if is_rank and word in strains else word)
        # A ten is spelt in figures, as 10H may be a bid as well as a card.
        cards = [(word, self._card(word)) for word in words]
        return [f"10{c.suit}" if c and c.rank is Rank.TEN else str(c or word) for word, c in cards]

    def as_notation(self, text: str, words: list[str]) -> list[Action]:
        """What the text spells, with or without its verb. A legal reading comes before others."""
        spellings = [text, " ".join(words)] if words else []
        if len(words) > 1 and all(word.isalpha() and len(word) > 1 for word in words):
            spellings.append("".join(words))
        # A card while others are bidding is taken as played, to get the rule's own sentence.
        verbs = dict.fromkeys(["", *self._verbs, Play.verb])
        read = [a for verb in verbs for each in spellings for a in self._read(f"{verb} {each}")]
        legal = [action for action in dict.fromkeys(read) if action in self._legal]
        return [a for a in legal if isinstance(a, Play)] or legal or read[:1]

    def by_description(self, words: list[str]) -> list[Action]:
        """The legal actions whose notation, label and synonyms have all these words."""
        if not words or len({*words}) < len(words):
            return []
        found = {
            action: set(self.words(str(action)))
            for action in self._legal
            if self._asks_for_flags(words, action) and {*words} <= self._all_words(action)
        }
        # "Null" is the plain game, and not null ouvert.
        return [a for a in found if not any(other < found[a] for other in found.values())]

    def as_cards(self, words: list[str]) -> tuple[Action, ...]:
        """An action for each of several cards, such as those to pass."""
        prompt, cards = self._view.prompt, [word for word in words if self._card(word)]
        known = self.words(" ".join([*self._verbs, prompt.text if prompt else ""]))
        if not cards or not {*words} <= {*cards, *known}:
            return ()
        actions = [self.as_notation(card, [card]) for card in cards]
        return tuple(each[0] for each in actions) if {*map(len, actions)} == {1} else ()

    def _read(self, text: str) -> Iterator[Action]:
        try:
            action = self._view.rules.parse_action(text)
        except ValueError:
            return
        # A person may not spell out a deal, and so choose the cards.
        if not isinstance(action, (Deal, End)):
            yield action

    def _card(self, word: str) -> Card | None:
        try:
            return self._pack.card(word)
        except NotationError:
            return None

    def _all_words(self, action: Action) -> set[str]:
        others = [other for other, usual in action.synonyms if str(action).startswith(usual)]
        # Of its story only the verb is taken, as a word like "as" may spell a card.
        verb = action.describe().partition(" ")[0].removesuffix("s")
        texts = [str(action), self._view.label(action), verb, *others]
        words = {word for text in texts for word in self.words(text)}
        # A suit or a rank may stand for the whole, but a lone number is never taken for a bid.
        parts = {str(part) for card in cards_named(action) for part in (card.rank, card.suit)}
        parts = parts or {word.lstrip("0123456789") for word in words}
        return words | {part for part in parts if not part.isdecimal()}

    def _asks_for_flags(self, words: list[str], action: Action) -> bool:
        """Nobody goes alone without saying so, even where that is the only way to order."""
        flags = [f.name for f in fields_of(type(action)) if getattr(action, f.name) is True]
        return all({*self.words(flag)} <= {*words} for flag in flags)


def _plain(text: str) -> str:
    """The words that matter, in upper case, with a space before and after each."""
    words = re.split(r"(?:[\s,;!'\"_]|[.-](?!\d))+", tidy(text))
    return f" {' '.join(word for word in words if word and word not in _FILLERS)} "


@functools.cache
def _phrases(pack: Pack) -> dict[str, str]:
    """Names that are not made of a rank and a suit, such as the joker's."""
    named = {_plain(card.name): str(card) for card in pack.cards if " of " not in card.name}
    # "A heart" is not the ace.
    named |= {f"A {suit.plural.upper().removesuffix('S')}": str(suit) for suit in pack.suits}
    return named | dict.fromkeys(["NO TRUMPS", "NO TRUMP", "NOTRUMP"], _NO_TRUMP)


@functools.cache
def _spellings(pack: Pack) -> dict[str, str]:
    """The notation for each word that names a number, a suit or a rank."""
    words = {word: str(number) for number, word in enumerate(_NUMBERS.split())}
    for suit in pack.suits:
        plural = suit.plural.upper()
        words |= dict.fromkeys([plural, plural.removesuffix("S"), tidy(suit.symbol)], str(suit))
    for card in pack.cards:
        rank, of, _ = card.name.upper().partition(" OF ")
        if of and not rank.isdecimal():
            words.setdefault(rank, str(card.rank))
    return words
