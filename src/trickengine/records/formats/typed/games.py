"""The games of a typed file, one after another."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from trickengine.engine.errors import RecordError, quote
from trickengine.records.files.lines import Lines
from trickengine.records.formats.typed.hands import ONLY_A_NUMBER, TypedHand
from trickengine.records.formats.typed.heading import Heading, repeated
from trickengine.records.formats.typed.syntax import (
    ABOUT,
    HEADING,
    LABELS,
    Row,
    as_typed,
    key_of,
    nearest,
    rows_of,
    unnumbered,
)
from trickengine.records.formats.typed.table import TypedTable
from trickengine.records.formats.typed.words import TABLE_VERBS, Wordbook
from trickengine.records.record import Record

_HAND = re.compile(r"hand ?:? ?(?:no\.? ?)?(\d{1,9})? ?[:.]?")
_BULLET = re.compile(r"[-*\u2022\u2013\u2014](?:\s+|[-*_\u2013\u2014]*$)")
_NUMBERED_HAND = re.compile(r"(hand ?\d{1,9})[\s:.,\u2013\u2014-]+(?=dealer|.+ deal[st]\.?$)", re.I)
_DEALS = re.compile(r"([^:]+) deal[st]\.?", re.IGNORECASE)
_NO_COLON = re.compile(
    r"(score|dealer|turned up|undealt|bidding|tricks)(?:\s*[-\u2013\u2014](?!\d)|\s)", re.IGNORECASE
)
_LONGEST_UNTIDY = 200
_NO_GAME = "A game starts with 'Game:' and its name, and no such line comes before this one."


def read_games(lines: Lines, lenient: bool) -> Iterator[Record | RecordError]:
    """Each game, or its first error."""
    above: list[Row] = []
    rows: list[Row] = []
    for row in chain(_without_bullets(rows_of(lines)), [None]):
        if row is not None and not row.starts_a_game:
            (rows or above).append(row)
            continue
        if rows:
            game = _TypedGame(rows, is_last=row is None)
            try:
                yield game.read(above, lenient)
            except RecordError as error:
                yield error
            above = game.left_over
        elif stray := [each for each in above if _is_of_play(each)]:
            misspelt = [each for each in above if nearest(each.split()[0] or "", ["game"], 0.7)]
            yield (misspelt or stray)[0].error(_NO_GAME)
            above = []
        rows = [] if row is None else [row]


def _without_bullets(rows: Iterator[Row]) -> Iterator[Row]:
    """Rows without the marks of a list, and without those that only rule a line."""
    for row in rows:
        bullet = _BULLET.match(row.text)
        if bullet is None or row.fault:
            yield row
        elif text := row.text[bullet.end() :]:
            yield row._replace(text=text)


def _is_of_play(row: Row) -> bool:
    return row.split()[0] in ("players", "dealer", "bidding", "tricks", "rules", "score")


def _label_of(row: Row) -> str | None:
    """A row's label. That of a hand needs no colon."""
    return "hand" if _HAND.fullmatch(key_of(row.text[:40])) else unnumbered(row.split()[0])


def _starts_a_hand(row: Row) -> bool:
    return any(_label_of(each) in ("hand", "dealer") for each in _tidied(row))


def _tidied(row: Row) -> Iterator[Row]:
    """A row with its label's colon. ``Hand 2: Ann deals`` makes two."""
    text = row.text
    if len(text) <= _LONGEST_UNTIDY:
        if hand := _NUMBERED_HAND.match(text):
            yield Row(row.line, hand[1], [])
            text = text[hand.end() :]
        if deals := _DEALS.fullmatch(text):
            text = f"Dealer: {deals[1]}"
    row = row._replace(text=text)
    if row.split()[0] is None and (label := _NO_COLON.match(text)):
        row = row._replace(text=f"{label[1]}:{text[label.end() :]}")
    yield row


class _TypedGame:
    """The rows from one ``Game`` on. Those that are ``left_over`` stand above the next."""

    def __init__(self, rows: list[Row], *, is_last: bool) -> None:
        self._rows, self._is_last = rows, is_last
        self.left_over: list[Row] = []

    def read(self, above: Sequence[Row], lenient: bool) -> Record:
        """The record, with the title and the like from the rows ``above``."""
        first, *rows = self._rows
        starts = (n for n, row in enumerate(rows) if _starts_a_hand(row))
        start = next(starts, len(rows))
        for row in (*above, first, *rows[:start]):
            _check(row)
        heading = Heading(first, [row for row in rows[:start] if row.split()[0] in HEADING])
        book = Wordbook(heading.rules, heading.players)
        while not self._is_last and len(rows) > start + 1 and _is_a_title(rows[-1], book):
            self.left_over.append(rows.pop())
        self.left_over.reverse()
        about = _about(above, [row for row in rows if row.split()[0] in ABOUT])
        table = TypedTable(heading, book, lenient)
        hand = TypedHand(book, None)
        for row in (*above, first):
            hand.note(row)
        try:
            for row in chain.from_iterable(map(_tidied, rows)):
                label = _label_of(row)
                if label in ("hand", "dealer") and not _is_of(hand, label):
                    table.play(hand, following=row)
                    hand = TypedHand(book, row)
                _add(hand, label, row, book)
            table.play(hand, following=None)
        except RecordError as error:
            error.state = error.state or table.state
            raise
        return table.record(about.pop("title", ""), about)


def _check(row: Row) -> None:
    if row.fault:
        raise row.error(row.fault)


def _is_of(hand: TypedHand, label: str) -> bool:
    """Whether ``Hand`` or ``Dealer`` belongs to the hand that the other has started."""
    if hand.row is None or hand.has_begun:
        return False
    return hand.dealer is None if label == "dealer" else not (hand.number or hand.has_cards)


def _add(hand: TypedHand, label: str | None, row: Row, book: Wordbook) -> None:
    _check(row)
    if label == "hand":
        found = _HAND.fullmatch(key_of(row.text))
        if found is None:
            raise row.error(ONLY_A_NUMBER)
        hand.number = None if found[1] is None else int(found[1]), row
    elif label == "dealer":
        name = row.split()[1]
        name = name if book.seats_called(name) else name.removesuffix(".")
        hand.dealer = book.seat(name, row), row
    elif label in HEADING and hand.row is not None:
        raise row.error(f"{quote(label.capitalize())} belongs above the game's first hand.")
    elif label not in (*HEADING, *ABOUT):
        hand.add(row)
        return
    hand.note(row)


def _is_a_title(row: Row, book: Wordbook) -> bool:
    """Whether a row just above ``Game`` cannot be the end of the game before, even mistyped."""
    label, words = row.split()[0], key_of(row.text[:400]).replace(",", " ").split()
    if label in ABOUT:
        return True
    if not words or row.fault or (label is not None and book.seats_called(label)):
        return False
    known = [*LABELS[1:], *book.verbs, *TABLE_VERBS]
    if label is not None and nearest(label, known, 0.7):
        return False
    verbs = [verb.split()[0] for verb in (*book.verbs, *TABLE_VERBS, "hand", "tricks", "score")]
    if nearest(words[0], verbs, 0.8) or book.action(words[0]):
        return False
    # One card's name may well be in a title, but several are a trick.
    if sum(book.card(word) is not None for word in book.card_words(words)) > 1:
        words = book.card_words(words)
    bids = [word for word in words if book.is_a_bid(word)]
    cards = [w for w in book.with_cards_apart(words) if w == "?" or book.card(w)]
    return 2 * max(len(bids), len(cards)) < len(words) or (words[0].isalpha() and not cards)


def _about(above: Sequence[Row], within: Sequence[Row]) -> dict[str, str]:
    """The title, the date and the place. Rows without a label are a title, or go before it."""
    rows: dict[str, Row] = {}
    title = []
    for row in (*above, *within):
        label = row.split()[0]
        if label is None or label not in ABOUT:
            title.append(as_typed(row.text))
        elif rows.setdefault(label, row) is not row:
            raise repeated(row, rows[label])
    about = {label: as_typed(row.split()[1]) for label, row in rows.items()}
    return about | {"title": " ".join(filter(None, [*title, about.get("title")]))}
