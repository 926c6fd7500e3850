"""Games as a table, with a row for each seat in each hand."""

import csv
import io
import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from trickengine.engine import State
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import printable
from trickengine.records import Record
from trickengine.records.sources import Source, records_in
from trickengine.render.scene import per_seat_facts
from trickengine.render.summing_up import hand_data, hand_ends

Row = dict[str, Any]
COLUMNS = (
    *("file", "number", "game", "hand", "seat", "player", "dealer"),
    *("trump", "outcome", "tricks", "points", "score"),
)
"""The columns of every game. Its facts come after them."""


def hand_rows(games: Source | Iterable[Source]) -> list[dict[str, Any]]:
    """A row for each seat in each hand of some states, records or files, ready for a data frame.

    The keys are the columns of ``trickengine replay --csv``. Names are as the records have them.
    """
    rows: list[Row] = []
    unfiled = 0
    for source in [games] if isinstance(games, (State, Record, str, os.PathLike)) else games:
        is_file = isinstance(source, (str, os.PathLike))
        for number, record in enumerate(records_in(source), 1):
            unfiled += not is_file
            rows += rows_of(record, *((str(source), number) if is_file else ("", unfiled)))
    return rows


def to_csv(games: Source | Iterable[Source]) -> str:
    """The same rows as CSV, in which no text can be taken for a formula by a spreadsheet."""
    rows = hand_rows(games)
    columns = dict.fromkeys((*COLUMNS, *(column for row in rows for column in row)))
    return "".join(csv_lines(list(columns), rows))


def rows_of(record: Record, file: str, number: int) -> Iterator[Row]:
    """The rows of one game, which is game ``number`` of its file."""
    rules = record.state.rules
    unnamed = shown_names((), rules.players, usual=rules.seat_names)
    for count, (dealer, state) in enumerate(hand_ends(record), 1):
        hand, by_seat = hand_data(dealer, state), per_seat_facts(state.facts, rules.players)
        for seat in range(rules.players):
            name = record.players[seat].strip() if record.players else ""
            values = (
                *(file, number, rules.name, count, seat, name or unnamed[seat], dealer),
                *(hand["trump"], hand["outcome"], hand["tricks_won"][seat]),
                *(hand["points"] and hand["points"][seat], hand["scores"][seat]),
            )
            row = dict(zip(COLUMNS, values, strict=True))
            for key, value in hand["facts"].items():
                column = f"{key}_fact" if key in COLUMNS else key
                row[column] = _flat(value[seat] if key in by_seat else value)
            yield row


def _flat(value: object) -> object:
    """JSON data as one cell."""
    if isinstance(value, Mapping):
        value = value.get("text") or list(value.values())
    if isinstance(value, list):
        return " ".join(str(_flat(item)) for item in value if item is not None)
    return value


def csv_lines(columns: list[str], rows: Iterable[Row]) -> Iterator[str]:
    """The heading and each row, as lines of CSV."""
    yield _line(columns)
    for row in rows:
        yield _line(map(row.get, columns))


def _line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: object) -> object:
    """Text with its control characters spelt out, and an apostrophe before any formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
