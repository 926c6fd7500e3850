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
from trickengine.render.summing_up import sheet_of

Row = dict[str, Any]
COLUMNS = (
    *("file", "number", "game", "hand", "seat", "player", "dealer"),
    *("trump", "outcome", "tricks", "points", "score"),
)
"""The columns of every game. Its facts come after them."""


def hand_rows(games: Source | Iterable[Source]) -> list[dict[str, Any]]:
    """A row for each seat in each hand of some states, records or files, ready for a data frame.

    The keys are the columns of ``trickengine replay --csv``. Names are as the records have them.
    An award between hands has rows too, whose ``hand`` is ``None``.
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
    state, hands = record.state, 0
    all_facts = [*(result.facts for result in state.results), state.facts]
    for line, facts in zip(sheet_of(state), all_facts, strict=False):
        is_hand, by_seat = not line["between_hands"], per_seat_facts(facts, rules.players)
        hands += is_hand
        for seat in range(rules.players):
            name = record.players[seat].strip() if record.players else ""
            values = (
                *(file, number, rules.name, hands, seat, name or unnamed[seat], line["dealer"]),
                *(line["trump"], line["outcome"], line["tricks_won"][seat]),
                *(line["points"] and line["points"][seat], line["scores"][seat]),
            )
            row = dict(zip(COLUMNS, values, strict=True))
            for key, value in line["facts"].items():
                column = f"{key}_fact" if key in COLUMNS else key
                row[column] = _flat(value[seat] if key in by_seat else value) if is_hand else None
            yield row if is_hand else row | dict.fromkeys(("hand", "dealer", "tricks"))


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
