"""The actions on one row: where each ends, whose it is, and what its verb could be."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from trickengine.cards import CardSet
from trickengine.engine import Action, Award, Claim, End, Misdeal, Play
from trickengine.engine.errors import NotationError, RecordError, listed, quote
from trickengine.engine.values.actions import END, cards_named
from trickengine.records.formats.typed.syntax import NOTE, Row, nearest
from trickengine.records.formats.typed.words import (
    BIDS,
    MARKS,
    TABLE_VERBS,
    UNKNOWN,
    Wordbook,
    words_of,
)
from trickengine.records.replaying.moves import WrittenMove

_LONGEST_ACTION = 8
_ENDINGS = ("s", "es", "d", "ed")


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
        is_of_cards = self._verb is not None and self._book.takes_cards(self._verb)
        for word in [*words, ","]:
            if word not in MARKS:
                run.append(word)
                continue
            mark: list[str | int] = [word]
            if word == ":":
                mark = self._take_name(run)
            is_ruling = not TABLE_VERBS.keys().isdisjoint(map(str.lower, run))
            found += self._book.card_words(run) if is_of_cards and not is_ruling else run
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
                if plainer := self._plainer(run, repeated, is_named=seat is not None):
                    position -= 1
                    words[position : position + len(run)] = plainer
                    continue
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

    def _plainer(self, run: list[str], repeated: str | None, *, is_named: bool) -> list[str | int]:
        """Words that are no action as they stand, but start with a name or such as 'passes'."""
        book, word = self._book, run[0].lower()
        plainer: list[str | int] = []
        for ending in _ENDINGS:
            if word.endswith(ending) and word.removesuffix(ending) in book.verbs:
                plainer = [word.removesuffix(ending), *run[1:]]
        for length in () if is_named else range(1, min(len(run), book.longest_name + 1)):
            if book.seats_called(name := " ".join(run[:length])):
                plainer = [book.seats_called(name)[0], *run[length:]]
                plainer *= len(book.seats_called(name)) == 1
        if not plainer or word in book.verbs or _verb_in(run, TABLE_VERBS)[0]:
            return []
        return [] if any(self._readings(run, repeated or self._verb)) else plainer

    def _run_from(self, position: int) -> list[str]:
        run: list[str] = []
        while isinstance(word := self._words[position + len(run)], str) and word not in MARKS:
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
            if any(cut + more >= length for more, _, _ in self._readings(run[cut:], None, BIDS)):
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
            for each in sorted(verbs, key=lambda verb: verb not in BIDS):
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
