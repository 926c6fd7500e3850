"""The names, cards and numbers of one game, read with no more than its own vocabulary."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Deal, End, Play, Rules
from trickengine.engine.errors import NotationError, RecordError, listed, quote
from trickengine.engine.values.action_fields import fields_of
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.rulings import RULINGS
from trickengine.records.formats.typed.syntax import NOTE, Row, key_of, nearest, plain

UNKNOWN = "?"
TABLE_VERBS: dict[str, type[Action]] = {End.verb: End, **{kind.verb: kind for kind in RULINGS}}

BIDS = ("bid", "call")
"""The verbs that a word without one usually has."""

_TOKEN = re.compile(rf"[,:{NOTE}]|[^\s,:{NOTE}]+")
MARKS = (",", ":", NOTE)
_NUMBER = re.compile(r"(?:(?<![\w+-])[+-])?\d{1,18}")
_NAMED_POINTS = re.compile(r"(.*?)[\s:=]+([+-]?\d{1,18})\.?")
_BETWEEN_NAMES = re.compile(r" and |[&+/]")
_MOST_WORDS = 500
_LONGEST_CARD_NAME = 4
_LONGEST_CARD = 4


class Wordbook:
    """What the words of one game mean, at a table with these players."""

    def __init__(self, rules: Rules, players: Sequence[str]) -> None:
        self.rules = rules
        kinds = vocabulary(type(rules)).verbs
        self.verbs = {verb: kind for verb, kind in kinds.items() if kind not in (Deal, End)}
        self._seats: dict[str, list[int]] = {}
        for seat, name in enumerate(players):
            self._seats.setdefault(key_of(name.replace("\\", r"\u005c")), []).append(seat)
        for seat, name in enumerate(rules.seat_names):
            self._seats.setdefault(key_of(name), [seat])
        self._seats |= {f"seat {seat}": [seat] for seat in range(rules.players)}
        self._seats.pop("", None)
        self.names = [name for name in players or rules.seat_names if key_of(name)] or ["Seat 0"]
        self.longest_name = max(len(_TOKEN.findall(name)) for name in self._seats)
        self._cards: dict[str, Card | None] = {}
        self._actions: dict[str, Action | None] = {}

    def seats_called(self, name: str) -> list[int]:
        """The seats that a name could mean."""
        return self._seats.get(key_of(name), [])

    def seat(self, name: str, row: Row) -> int:
        """The seat with this name or number."""
        seats, key = self.seats_called(name), key_of(name)
        seats = sorted({*seats, *self._seats.get(f"seat {key}", ())})
        if len(seats) > 1:
            choices = listed([f"'Seat {seat}'" for seat in seats], "or")
            raise row.error(f"{quote(name.strip())} could be more than one seat: write {choices}.")
        if not seats:
            last = self.rules.players - 1
            advice = f" Give a name from 'Players:', or a seat's number from 0 to {last}."
            unknown = f"No player is called {quote(name.strip())}."
            raise row.error(unknown + (nearest(name, self.names) or advice))
        return seats[0]

    def action(self, text: str) -> Action | None:
        """The seat's action that a text spells in full, if any."""
        if text not in self._actions:
            self._actions[text] = None
            with suppress(NotationError):
                if not text.lower().startswith(f"{Deal.verb} "):
                    action = self.rules.parse_action(text)
                    self._actions[text] = action if action.verb in self.verbs else None
        return self._actions[text]

    def is_a_bid(self, word: str) -> bool:
        """Whether a word could be a bid or a call by itself."""
        return any(self.action_of(verb, [word]) for verb in BIDS)

    def action_of(self, verb: str, words: Sequence[str]) -> Action | None:
        """The action with these words after its verb, be a suit first, or a space in place of _."""
        action = self.action(" ".join([verb, *words]))
        if action is None and words:
            turned = [str(self.card(word) or word) for word in words]
            action = self.action(" ".join([verb, *turned]))
        if action is None and words[1:]:
            action = self.action(f"{verb} {'_'.join(words)}")
        if action is None and words and words[0][1:].isdecimal():
            action = self.action(" ".join([verb, words[0][1:] + words[0][0], *words[1:]]))
        return action

    def card(self, word: str) -> Card | None:
        """The card that a word names, rank first or suit first."""
        if word not in self._cards:
            pack = self.rules.pack.origin
            self._cards[word] = None
            with suppress(NotationError):
                self._cards[word] = pack.card(word)
            for cut in () if self._cards[word] else range(1, min(len(word), _LONGEST_CARD)):
                with suppress(NotationError):
                    self._cards[word] = pack.card(f"{word[cut:]}{pack.suit(word[:cut])}")
        return self._cards[word]

    def cards(self, text: str, row: Row) -> list[Card | None]:
        """A list of cards, with ``None`` for each that nobody wrote down."""
        words = self.card_words([w for w in words_of(text, row) if w not in (",", NOTE)])
        for word in words:
            if word != UNKNOWN and self.card(word) is None:
                raise self.not_a_card(word, row)
        return [self.card(word) for word in words]

    def not_a_card(self, word: str, row: Row) -> RecordError:
        """The refusal of a word where a card is due."""
        pack = list(self.rules.pack)
        examples = listed(dict.fromkeys([pack[0], pack[len(pack) // 2], pack[-1]]), "or")
        return row.error(
            f"{quote(word)} is not a card. Write one as {examples}, "
            f"or {UNKNOWN} for a card that nobody wrote down. A remark goes in braces: {{...}}."
        )

    def card_words(self, words: Sequence[str]) -> list[str]:
        """Words among which cards are due, with one for each card, even one that is named."""
        tidy, position = list[str](), 0
        while position < len(words):
            word, length = words[position], 1
            for count in () if self.card(word) else range(1, _LONGEST_CARD_NAME + 1):
                name = " ".join(words[position : position + count]).lower()
                if name in self._named and name not in self.verbs and not self.seats_called(name):
                    word, length = str(self._named[name]), count
            tidy.append(word)
            position += length
        return self.with_cards_apart(tidy)

    @cached_property
    def _named(self) -> dict[str, Card]:
        """The cards by such names as ``joker``, ``nine of hearts`` and ``9 of hearts``."""
        named = {card.name.lower(): card for card in self.rules.pack.origin.cards}
        for name, card in list(named.items()):
            if card.rank is not None and (suit := name.partition(" of ")[2]):
                for rank in (str(card.rank), card.rank.name):
                    named.setdefault(f"{rank.lower()} of {suit}", card)
        return named

    def with_cards_apart(self, words: Sequence[str]) -> list[str]:
        """Words, with a card that a space cuts in two joined, and cards that run together split."""
        tidy: list[str] = []
        for word in words:
            if self.card(word) or word in MARKS or word.lower() in self.verbs:
                tidy.append(word)
            elif tidy and self._is_half(tidy[-1], tidy[-2:-1]) and self.card(tidy[-1] + word):
                tidy[-1] += word
            else:
                tidy += self._split(word) or [word]
        return tidy

    def _is_half(self, word: str, before: Sequence[str]) -> bool:
        """Whether a word could be half a card, and not a suit that a verb or a joker takes."""
        if self.card(word):
            return False
        for earlier in before:
            card = self.card(earlier)
            if card is not None and card.suit is None:
                return self.action_of(Play.verb, [earlier, word]) is None
            return self.action(f"{earlier} {word}") is None
        return True

    def _split(self, word: str) -> list[str]:
        cards: list[str] = []
        while word and len(cards) < _MOST_WORDS:
            starts = (word[:length] for length in range(_LONGEST_CARD, 0, -1))
            first = UNKNOWN if word[0] == UNKNOWN else next(filter(self.card, starts), None)
            if first is None:
                break
            cards.append(first)
            word = word[len(first) :]
        return [] if word else cards

    def points(self, text: str, row: Row) -> tuple[int, ...]:
        """A number for each seat, from one for each seat or for each standing side."""
        players, sides = self.rules.players, self.rules.sides or ()
        text = plain(text.replace(NOTE, " ")).lower()
        if len(text) <= 100 * players and (named := self._points_by_name(text)):
            return named
        numbers = [int(number) for number in _NUMBER.findall(text[: 40 * players])]
        if _NUMBER.sub("", text).replace("to", "").strip(" \t,:/-.") == "":
            if len(numbers) == players:
                return tuple(numbers)
            if sides and len(numbers) == len(sides):
                by_seat = {
                    s: n for n, side in zip(numbers, sorted(sides), strict=True) for s in side
                }
                return tuple(by_seat[seat] for seat in range(players))
        by_side = f", or {len(sides)}, one for each side" * (0 < len(sides) < players)
        raise row.error(
            f"Give {players} numbers, one for each player in order{by_side}, "
            f"not {quote(text.strip())}."
        )

    def _points_by_name(self, text: str) -> tuple[int, ...] | None:
        """From such as ``Ann & Cy 2, Ben 0``, if that gives each seat or its partner one number."""
        stated: dict[int, int] = {}
        for item in text.split(","):
            found = _NAMED_POINTS.fullmatch(" ".join(item.split()))
            if found is None:
                return None
            for name in _BETWEEN_NAMES.split(found[1]):
                seats = self.seats_called(name)
                if len(seats) != 1 or seats[0] in stated:
                    return None
                stated[seats[0]] = int(found[2])
        for side in self.rules.sides or ():
            if len(shared := {stated[seat] for seat in side if seat in stated}) == 1:
                stated |= dict.fromkeys(side, *shared)
        seats = list(range(self.rules.players))
        return tuple(stated[seat] for seat in seats) if sorted(stated) == seats else None

    def takes_a_set(self, verb: str) -> bool:
        """Whether one action with this verb names several cards."""
        return any(field.kind is CardSet for field in fields_of(self.verbs[verb]))

    def takes_cards(self, verb: str) -> bool:
        """Whether an action with this verb names any card."""
        return any(field.kind in (Card, CardSet) for field in fields_of(self.verbs[verb]))


def words_of(text: str, row: Row) -> list[str]:
    """The words of a text. Each comma, colon and note is one, but no closing full stop."""
    words, count = [], 0
    for found in _TOKEN.finditer(plain(text)):
        if word := found[0].removesuffix("."):
            words.append(UNKNOWN if word == UNKNOWN * 2 else word)
        count += word != NOTE
        if count > _MOST_WORDS:
            raise row.error(f"A line holds at most {_MOST_WORDS} words.")
    return words
