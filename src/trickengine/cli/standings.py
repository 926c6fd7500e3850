"""``trickengine standings``."""

import argparse

from trickengine import TrickEngineError
from trickengine.cli.common import report, show, warn
from trickengine.cli.files import add_reading, entries
from trickengine.cli.tables import in_columns
from trickengine.engine.errors import printable
from trickengine.render.league_table import csv_lines
from trickengine.render.season import COLUMNS, Season


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the files, and the way to show the table."""
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a record, a folder, or - for standard input"
    )
    parser.add_argument("--csv", action="store_true", help="print the table for a spreadsheet")
    add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    """Show the table of the sound games, and return the highest status of the others."""
    season, status = Season(), 0
    for entry in entries(arguments.files, arguments):
        try:
            record = entry.record()
        except (TrickEngineError, OSError) as error:
            status = max(status, report(error, entry.file))
            continue
        for warning in season.add(record, entry.file, entry.number):
            entry.warn(warning)
    rows = season.rows()
    if arguments.csv:
        show("".join(csv_lines(COLUMNS, rows)), end="")
    elif rows:
        cells = [["-" if v is None else printable(str(v)) for v in row.values()] for row in rows]
        show("\n".join(in_columns([COLUMNS, *cells])))
    if status and rows:
        warn("The table leaves out what could not be replayed.")
    return status
