"""``trickengine replay``."""

import argparse
import json
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from trickengine import TrickEngineError
from trickengine.cli.common import report, show
from trickengine.cli.files import Entry, add_reading, entries, is_same_file, write_argument
from trickengine.engine.errors import listed
from trickengine.records import Record
from trickengine.records.reading import looks_like_record
from trickengine.render import summary
from trickengine.render.league_table import columns_for, csv_lines, rows_of
from trickengine.render.steps import NOT_REVIEWED, Showing, showing
from trickengine.render.telling import tell_showing
from trickengine.render.viewer import page_of

_STANDARD_OUTPUT = "-"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the files, and the ways to show them."""
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a record, a folder, or - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")
    parser.add_argument("--csv", action="store_true", help="print a row for each seat in each hand")
    parser.add_argument("--html", metavar="OUT", help="write a page that replays the games")
    parser.add_argument("--seat", type=int, metavar="N", help="show only what this seat saw")
    parser.add_argument("--review", action="store_true", help="add a review's remarks")
    parser.add_argument("--game", type=int, metavar="N", help="take only this game, from 1")
    add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    """Show every game that is sound, and return the highest status of those that are not."""
    printing = {
        "--json": arguments.json,
        "--csv": arguments.csv,
        "--html -": arguments.html == _STANDARD_OUTPUT,
    }
    if sum(printing.values()) > 1:
        flags = listed(flag for flag, is_given in printing.items() if is_given)
        raise TrickEngineError(f"{flags} cannot share standard output.")
    if arguments.html is not None:
        _check_target(arguments.html, arguments.files)
    reading = _Reading(arguments)
    if arguments.json:
        for _, game in reading:
            show(json.dumps(_as_data(game, arguments)))
    elif arguments.csv:
        _show_csv(reading)
    elif arguments.html is None:
        _show_words(reading, len(arguments.files) > 1 or os.path.isdir(arguments.files[0]))
    else:
        list(reading)
    if reading.for_page:
        _write(arguments.html, page_of(reading.for_page))
    return reading.status


class _Reading:
    """The sound games, as they are read. The others are reported, and raise the ``status``."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self.status = 0
        self.for_page: list[Showing] = []

    def __iter__(self) -> Iterator[tuple[Entry, Showing]]:
        arguments = self._arguments
        for entry in entries(arguments.files, arguments, only=arguments.game):
            try:
                game = _prepare(entry.record(), arguments)
            except (TrickEngineError, OSError) as error:
                self.status = max(self.status, report(error, entry.file))
                continue
            if arguments.html is not None:
                self.for_page.append(game)
            yield entry, game


def _show_words(games: Iterable[tuple[Entry, Showing]], names_files: bool) -> None:
    gap = ""
    for entry, game in games:
        show(f"{gap}{entry.heading(with_file=names_files)}{tell_showing(game)}")
        gap = "\n"


def _show_csv(games: Iterable[tuple[Entry, Showing]]) -> None:
    """The rows wait on disk, as a later game may bring more columns."""
    keys: dict[str, None] = {}
    with tempfile.SpooledTemporaryFile(1 << 20, "w+", encoding="ascii") as waiting:
        for entry, game in games:
            # Whoever wrote a title may have known more than one seat did.
            hidden = {} if game.seat is ... else {"title": None}
            for row in rows_of(game.record, entry.file, entry.number):
                keys |= dict.fromkeys(row)
                waiting.write(json.dumps(row | hidden) + "\n")
        waiting.seek(0)
        for line in csv_lines(columns_for(keys), map(json.loads, waiting)):
            show(line, end="")


def _prepare(record: Record, arguments: argparse.Namespace) -> Showing:
    seat = ... if arguments.seat is None else arguments.seat
    if not arguments.review:
        return showing(record, seat, NOT_REVIEWED)
    from trickengine.analysis import review

    return showing(record, seat, review(record, arguments.seat, progress=sys.stderr.isatty()))


def _as_data(game: Showing, arguments: argparse.Namespace) -> dict[str, Any]:
    data = summary(game.record)
    if arguments.review:
        data["remarks"] = [
            {"step": step.number, "seat": step.acted.seat, "sentence": sentence}
            for step in game.steps()
            for sentence in step.remarks
            if step.acted is not None
        ]
    return data


def _check_target(out: str, inputs: Sequence[str]) -> None:
    """A page replaces only a page. ``--html *.egn`` would otherwise cost the first record."""
    if out == _STANDARD_OUTPUT or not os.path.isfile(out):
        return
    if any(is_same_file(name, out) for name in inputs):
        raise TrickEngineError(f"{out} is being replayed, so the page cannot replace it.")
    if not out.lower().endswith((".html", ".htm")):
        with open(out, "rb") as file:
            if file.read(1) not in (b"", b"<"):
                raise TrickEngineError(f"{out} is not a web page, so the page will not replace it.")


def _write(out: str, page: str) -> None:
    if out == _STANDARD_OUTPUT:
        show(page, end="")
    else:
        write_argument(out, page, looks_like_record)
