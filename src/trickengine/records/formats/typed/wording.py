"""The names, cards and actions on a row, read with no more than the game's own vocabulary."""

import re
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from trickengine.cards import Card, CardSet
from trickengine.engine import Action, Award, Claim, Deal, End, Misdeal, Play, Rules
from trickengine.engine.errors import NotationError, RecordError, listed, quote
from trickengine.engine.values.action_fields import fields_of
from trickengine.engine.values.actions import END, cards_named
from trickengine.engine.values.notation import vocabulary
from trickengine.engine.values.rulings import RULINGS
from trickengine.records.formats.typed.syntax import NOTE, Row, key_of, nearest, plain
from trickengine.records.replaying.moves import WrittenMove

UNKNOWN = "?"
TABLE_VERBS: dict[str, type[Action]] = {End.verb: End, **{kind.verb: kind for kind in RULINGS}}

_BIDS = ("bid", "call")
_TOKEN = re.compile(rf"[,:{NOTE}]|[^\s,:{NOTE}]+")
_MARKS = (",", ":", NOTE)
_NUMBER = re.compile(r"(?:(?<![\w+-])[+-])?\d{1,18}")
_MOST_WORDS = 500
_LONGEST_ACTION = 8
_LONGEST_CARD = 4


class Said(NamedTuple):
    """A seat's action. Without its verb it may have several ``readings``, one for each verb."""

    readings: list[WrittenMove]
    text: str
    has_verb: bool
    notes: list[str]


class Ruled(NamedTuple):
    """An action of the table."""

    action: Action
    line: int
    notes: list[str]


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
        self.names = [name for name in players or rules.seat_names if name] or ["Seat 0"]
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

    def action_of(self, verb: str, words: Sequence[str]) -> Action | None:
        """The action with these words after its verb, in which a suit may come first."""
        action = self.action(" ".join([verb, *words]))
        if action is None and words:
            turned = [str(self.card(word) or word) for word in words]
            action = self.action(" ".join([verb, *turned]))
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
        words = self.with_cards_apart([w for w in words_of(text, row) if w not in (",", NOTE)])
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
            f"or {UNKNOWN} for a card that nobody wrote down."
        )

    def with_cards_apart(self, words: Sequence[str]) -> list[str]:
        """Words, with a card that a space cuts in two joined, and cards that run together split."""
        tidy: list[str] = []
        for word in words:
            if self.card(word) or word in _MARKS or word.lower() in self.verbs:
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

    def takes_a_set(self, verb: str) -> bool:
        """Whether one action with this verb names several cards."""
        return any(field.kind is CardSet for field in fields_of(self.verbs[verb]))

    def takes_cards(self, verb: str) -> bool:
        """Whether an action with this verb names any card."""
        return any(field.kind in (Card, CardSet) for field in fields_of(self.verbs[verb]))


def words_of(text: str, row: Row) -> list[str]:
    """The words of a text. Each comma, colon and note is one, but no closing full stop."""
    words = []
    for found in _TOKEN.finditer(plain(text)):
        if word := found[0].removesuffix("."):
            words.append(UNKNOWN if word == UNKNOWN * 2 else word)
        if len(words) > _MOST_WORDS:
            raise row.error(f"A line holds at most {_MOST_WORDS} words.")
    return words


class Phrase:
    """The actions in the text of a row. ``verb`` is what a word without one means, if it is known.

    ``first_notes`` are those before any action.
    """

    def __init__(self, book: Wordbook, row: Row, text: str, verb: str | None = None) -> None:
        self._book, self._row, self._verb = book, row, verb
        self._notes = iter(row.notes)
        self._words = self._with_seats(words_of(text, row))
        self.first_notes: list[str] = []
        self.actions: list[Said | Ruled] = []
        self._read()

    def _with_seats(self, words: list[str]) -> list[str | int]:
        """The words, with the seat in place of each name that a colon follows."""
        found: list[str | int] = []
        run: list[str] = []
        for word in [*words, ","]:
            if word not in _MARKS:
                run.append(word)
                continue
            mark: list[str | int] = [word]
            if word == ":":
                mark = self._take_name(run)
            is_of_cards = self._verb is not None and self._verb in self._book.verbs
            is_of_cards = is_of_cards and self._book.takes_cards(self._verb or "")
            is_ruling = not TABLE_VERBS.keys().isdisjoint(map(str.lower, run))
            found += self._book.with_cards_apart(run) if is_of_cards and not is_ruling else run
            found += mark
            run = []
        return found

    def _take_name(self, run: list[str]) -> list[str | int]:
        for length in range(min(len(run), self._book.longest_name), 0, -1):
            if self._book.seats_called(name := " ".join(run[-length:])):
                del run[-length:]
                return [self._book.seat(name, self._row)]
        if not run:
            raise self._row.error("A colon stands only after a label or a player's name.")
        return [self._book.seat(run.pop(), self._row)]

    def _read(self) -> None:
        words, position = self._words, 0
        seat: int | None = None
        repeated: str | None = None
        while position < len(words):
            word = words[position]
            position += 1
            if isinstance(word, int):
                if seat is not None and repeated is None:
                    break
                seat, repeated = word, None
            elif word == NOTE:
                (self.actions[-1].notes if self.actions else self.first_notes).append(
                    next(self._notes)
                )
            elif word == ",":
                seat, repeated = seat if repeated is None else None, None
            else:
                run = self._run_from(position - 1)
                if repeated and not self._is_card(word):
                    seat = repeated = None
                length = self._ruling(position - 1, seat) or self._say(run, seat, repeated)
                position += length - 1
                last = self.actions[-1]
                verb = last.readings[0].verb if isinstance(last, Said) else Play.verb
                # In 'Ann: give AS KS', the name and the verb go for each card.
                is_repeated = self._verb in (None, verb) and verb != Play.verb
                repeated = verb if is_repeated and self._book.takes_cards(verb) else None
                seat = seat if repeated else None
        if seat is not None and repeated is None:
            raise self._row.error("A name and its colon must be followed by what that player did.")

    def _run_from(self, position: int) -> list[str]:
        run = []
        for word in self._words[position:]:
            if isinstance(word, int) or word in _MARKS:
                break
            run.append(word)
        return run

    def _is_card(self, word: str) -> bool:
        return word == UNKNOWN or self._book.card(word) is not None

    def _ruling(self, position: int, seat: int | None) -> int:
        """Read the table's action at a position, if there is one, and say how many words it has."""
        run = self._run_from(position)
        verb, rest = _verb_in(run, TABLE_VERBS)
        if verb is None or self._book.action(" ".join(run)) or verb in self._book.verbs:
            return 0
        kind, book, row = TABLE_VERBS[verb], self._book, self._row
        action: Action
        if kind is Award:
            # Its points are split by commas, and so take up the rest of the row.
            later = self._words[position + 1 :]
            rest = list(map(str, later[: later.index(NOTE)] if NOTE in later else later))
            action, run = Award(book.points(" ".join(rest), row)), [verb, *rest]
        elif kind in (End, Misdeal):
            action, run = END if kind is End else Misdeal(), [verb]
        else:
            tricks = []
            has_count = kind is Claim and rest[(seat is None) :] and rest[-1].isdecimal()
            if has_count and (seat is not None or not book.seats_called(" ".join(rest))):
                tricks = [rest.pop()]
            if (seat is None) == (not rest):
                raise row.error(
                    f"'{verb}' needs one player's name, as in '{verb} {book.names[0]}'."
                )
            seat = book.seat(" ".join(rest), row) if seat is None else seat
            try:
                action = kind.parse([str(seat), *tricks])
            except NotationError as error:
                raise row.error(str(error)) from None
        self.actions.append(Ruled(action, row.line, []))
        return len(run)

    def _say(self, run: list[str], seat: int | None, repeated: str | None) -> int:
        """Read the longest action that some words start with, and say how many it takes."""
        found = list(self._readings(run, repeated or self._verb))
        if not found:
            raise self._unknown(run)
        length = max(length for length, _, _ in found)
        shorter = {each for each, _, _ in found if each < length}
        for cut in shorter if length < len(run) else ():
            if any(cut + more >= length for more, _, _ in self._readings(run[cut:], None, _BIDS)):
                first, whole = " ".join(run[:cut]), " ".join(run[:length])
                raise self._row.error(
                    f"{quote(whole)} could be one action, or {quote(first)} and another. "
                    "Put commas between the actions."
                )
        line = self._row.line
        moves = [WrittenMove(a, line, seat, cards) for each, a, cards in found if each == length]
        text = " ".join(run[:length])
        has_verb = (
            bool(repeated or self._verb or self._book.action(text)) or UNKNOWN in run[:length]
        )
        has_verb = has_verb or _verb_in(run, self._book.verbs)[0] is not None
        self.actions.append(Said(moves, text, has_verb, []))
        return length

    def _readings(
        self, run: list[str], usual: str | None, bare: Sequence[str] | None = None
    ) -> Iterator[tuple[int, Action | str, tuple[CardSet, ...]]]:
        """Each action that some words could start with: its length, itself, and any vague cards."""
        book = self._book
        verb, rest = _verb_in(run, book.verbs)
        if verb is not None:
            for length, action, cards in self._after_verb(verb, rest):
                yield len(run) - len(rest) + length, action, cards
        if verb is None or usual not in (None, Play.verb, verb):
            for length in () if verb else range(1, min(len(run), 3) + 1):
                if synonym := book.action(" ".join(run[:length])):
                    yield length, synonym, ()
            verbs = [verb for verb in book.verbs if not book.takes_cards(verb)]
            if usual is not None:
                verbs = [usual]
            for each in sorted(verbs, key=lambda verb: verb not in _BIDS):
                if bare is None or each in bare:
                    yield from (found for found in self._after_verb(each, run) if found[0])

    def _after_verb(
        self, verb: str, words: list[str]
    ) -> Iterator[tuple[int, Action | str, tuple[CardSet, ...]]]:
        book, count = self._book, 0
        if book.takes_cards(verb):
            most = len(words) if book.takes_a_set(verb) else 1
            count = next(
                (n for n, word in enumerate(words[:most]) if not self._is_card(word)), most
            )
        if UNKNOWN in words[:count]:
            if book.verbs[verb].seen_by != "all":
                cards = [book.card(word) for word in words[:count]]
                sets = [book.rules.pack if card is None else CardSet([card]) for card in cards]
                yield count, verb, tuple(sets) if count > 1 else ()
            return
        for length in range(count, min(len(words), count + _LONGEST_ACTION) + 1):
            if verb == Play.verb and length > count and self._is_card(words[length - 1]):
                break
            if action := book.action_of(verb, words[:length]):
                yield length, action, ()

    def _unknown(self, run: list[str]) -> RecordError:
        book, row, word = self._book, self._row, run[0]
        verb, rest = _verb_in(run, book.verbs)
        near = nearest(word, [*book.verbs, *TABLE_VERBS], 0.7)
        if verb is None and self._verb is not None and not near:
            verb, rest = self._verb, run
        if verb is not None and UNKNOWN in rest[:1]:
            return row.error(
                f"All heard what followed '{verb}', so it cannot be left as {UNKNOWN}."
            )
        if verb is not None and rest and book.takes_cards(verb) and not self._is_card(rest[0]):
            return book.not_a_card(rest[0], row)
        if verb is not None:
            try:
                book.rules.parse_action(" ".join([verb, *rest[:_LONGEST_ACTION]]))
            except NotationError as error:
                return row.error(f"{quote(' '.join(run))} cannot be read. {error}")
        labels = [f"'{verb.capitalize()}:'" for verb in book.verbs if book.takes_cards(verb)]
        if self._is_card(word):
            choices = listed(["'Tricks:'", *(each for each in labels if each != "'Play:'")], "or")
            return row.error(f"Say what was done with {quote(word)}: put it after {choices}.")
        advice = near or f" Its actions are: {', '.join(book.verbs)}."
        return row.error(f"{quote(word)} is no action of {type(book.rules).__name__}.{advice}")


def is_a_bid(move: WrittenMove) -> bool:
    """Whether a move has a verb that a word without one usually means."""
    return move.verb in _BIDS


def cards_of(move: WrittenMove) -> CardSet:
    """The cards that a move names outright."""
    if isinstance(move.action, Action):
        return cards_named(move.action)
    return CardSet([card for cards in move.cards if len(cards) == 1 for card in cards])


def _verb_in(run: list[str], verbs: Container[str]) -> tuple[str | None, list[str]]:
    """The verb that some words start with, if any, and the words after it."""
    for length in (2, 1):
        if len(run) >= length and (verb := " ".join(run[:length]).lower()) in verbs:
            return verb, run[length:]
    return None, run
