"""``trickengine convert``."""

import argparse

from trickengine import TrickEngineError
from trickengine.cli.common import report, warn
from trickengine.cli.files import add_lenient, entries, write_argument
from trickengine.records import Record, reads
from trickengine.records.writing import render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the records, the target, and the choice of a game from a match."""
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a record, a folder, or - for standard input",
    )
    parser.add_argument("out", metavar="OUT", help="its extension names the format")
    parser.add_argument("--game", type=int, metavar="N", help="take only this game, from 1")
    add_lenient(parser)


def run(arguments: argparse.Namespace) -> int:
    """Write nothing unless every wanted game is sound, and say what the target cannot hold."""
    status = count = 0
    records: list[Record] = []
    for count, entry in enumerate(entries(arguments.files, lenient=arguments.lenient), 1):
        # A file that could not be read may have held the game, or some before it.
        is_unread = entry.count == 1 and not isinstance(entry.game, Record)
        if arguments.game in (None, count) or is_unread:
            try:
                records.append(entry.record())
            except (TrickEngineError, OSError) as error:
                status = max(status, report(error, entry.file))
    if status:
        return status
    try:
        if not records:
            raise TrickEngineError(f"--game must be from 1 to {count}, not {arguments.game}.")
        text, losses = render(records, arguments.out)
        write_argument(arguments.out, text, lambda old: not _is_same_record(old, text))
    except TrickEngineError as error:
        return report(error, arguments.out)
    for loss in losses:
        warn(f"warning: {loss}", arguments.out)
    return 0


def _is_same_record(old: bytes, new: str) -> bool:
    """Whether nothing is lost with the old file. One that cannot be read may yet be mended."""
    try:
        records = reads(old)
        return records == reads(new) and not any(record.warnings for record in records)
    except TrickEngineError:
        return False
