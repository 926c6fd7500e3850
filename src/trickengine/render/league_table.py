"""Games as a table, with a row for each seat in each hand."""

import csv
import io
import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, repeat
from typing import Any

from trickengine.engine import State
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import RecordError, printable
from trickengine.engine.values.sides import Sides
from trickengine.records import Record, scan
from trickengine.records.files.text import UTF_8
from trickengine.records.folders import record_files
from trickengine.records.record import place_of
from trickengine.records.sources import Source, records_in
from trickengine.render.scene import per_seat_facts
from trickengine.render.summing_up import ends_of_hands, sheet_of

Row = dict[str, Any]
COLUMNS = (
    *("file", "number", "game", "hand", "seat", "player", "dealer"),
    *("trump", "outcome", "tricks", "points", "score"),
)
"""The columns that every game starts with. Its facts come after them."""
# These come last, so that the others stay where spreadsheets expect them.
_LAST_COLUMNS = ("title", "date", "board", "room", "table", "side", "finished", "won")
# Each format keeps its own word in the metadata.
_DATE_KEYS = ("date", "localdatetime", "utcdate", "dt")


def hand_rows(games: Source | Iterable[Source]) -> list[dict[str, Any]]:
    """A row for each seat in each hand of some states, records, files or folders.

    They are ready for a data frame, and the keys are the columns of ``trickengine replay --csv``.
    Names are as the records have them. An award between hands has rows too, whose ``hand`` is
    ``None``.
    """
    return [row for game in each_game(games) for row in rows_of(*game)]


def to_csv(games: Source | Iterable[Source]) -> str:
    """The same rows as CSV, in which no text can be taken for a formula by a spreadsheet."""
    rows = hand_rows(games)
    return "".join(csv_lines(columns_for(key for row in rows for key in row), rows))


def each_game(games: Source | Iterable[Source]) -> Iterator[tuple[Record, str, int]]:
    """Each game as it is read, with its file, if it has one, and its number there."""
    unfiled = count(1)
    for source in [games] if isinstance(games, (State, Record, str, os.PathLike)) else games:
        if isinstance(source, RecordError):
            raise source
        if isinstance(source, (str, os.PathLike)):
            yield from _games_at(os.fspath(source))
        else:
            yield from ((record, "", next(unfiled)) for record in records_in(source))


def _games_at(path: str) -> Iterator[tuple[Record, str, int]]:
    for file in record_files(path, UTF_8) if os.path.isdir(path) else [path]:
        if not isinstance(file, str):
            raise file
        for number, game in enumerate(scan(file), 1):
            if isinstance(game, RecordError):
                game.reason += f" (in {printable(file)})"
                raise game
            yield game, file, number


def date_of(record: Record) -> str | None:
    """When a game was played, in its record's own words."""
    told = {key.lower(): value for key, value in record.metadata.items() if isinstance(value, str)}
    return next((told[key] for key in _DATE_KEYS if told.get(key)), None)


def rows_of(record: Record, file: str, number: int) -> Iterator[Row]:
    """The rows of one game, which is game ``number`` of its file."""
    rules = record.state.rules
    unnamed = shown_names((), rules.players, usual=rules.seat_names)
    state, hands, all_sides = record.state, 0, _sides_of_each_hand(record)
    about = {"title": record.title or None, "date": date_of(record), **place_of(record)}
    all_facts = [*(result.facts for result in state.results), state.facts]
    for line, facts in zip(sheet_of(record), all_facts, strict=False):
        is_hand, by_seat = not line["between_hands"], per_seat_facts(facts, rules.players)
        hands += is_hand
        sides = next(all_sides) if is_hand else rules.sides
        for seat in range(rules.players):
            name = record.players[seat].strip() if record.players else ""
            values = (
                *(file, number, rules.name, hands, seat, name or unnamed[seat], line["dealer"]),
                *(line["trump"], line["outcome"], line["tricks_won"][seat]),
                *(line["points"] and line["points"][seat], line["scores"][seat]),
            )
            row = dict(zip(COLUMNS, values, strict=True))
            for key, value in line["facts"].items():
                column = f"{key}_fact" if key in COLUMNS + _LAST_COLUMNS else key
                row[column] = _flat(value[seat] if key in by_seat else value) if is_hand else None
            side = next((n for n, seats in enumerate(sides or ()) if seat in seats), None)
            row |= dict.fromkeys(_LAST_COLUMNS) | about
            row |= {"side": side, "finished": state.is_over, "won": seat in state.winners}
            yield row if is_hand else row | dict.fromkeys(("hand", "dealer", "tricks"))


def _sides_of_each_hand(record: Record) -> Iterator[Sides | None]:
    """As far as they were public by its end. Standing sides need no replay."""
    standing = record.state.rules.sides
    if standing is not None and len(standing) < record.state.rules.players:
        return repeat(standing)
    return (state.sides for state in ends_of_hands(record))


def columns_for(keys: Iterable[str]) -> list[str]:
    """The heading for rows that have these keys between them."""
    facts = [key for key in dict.fromkeys(keys) if key not in COLUMNS + _LAST_COLUMNS]
    return [*COLUMNS, *facts, *_LAST_COLUMNS]


def _flat(value: object) -> object:
    """JSON data as one cell."""
    if isinstance(value, Mapping):
        value = value.get("text") or list(value.values())
    if isinstance(value, list):
        return " ".join(str(_flat(item)) for item in value if item is not None)
    return value


def csv_lines(columns: Sequence[str], rows: Iterable[Row]) -> Iterator[str]:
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
