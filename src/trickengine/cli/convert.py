"""``trickengine convert``."""

import argparse

from trickengine import TrickEngineError
from trickengine.cli.common import report, warn
from trickengine.cli.files import read_argument, write_argument
from trickengine.records import Record, reads
from trickengine.records.writing import render


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the records, the target, and the choice of a game from a match."""
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a record, or - for standard input; several make one match",
    )
    parser.add_argument(
        "out", metavar="OUT", help="ends in .jsonl (a log), .egn (a game) or .emn (a match)"
    )
    parser.add_argument("--game", type=int, metavar="N", help="take only this game, from 1")


def run(arguments: argparse.Namespace) -> int:
    """Write nothing unless every file is sound, and say what the target cannot hold."""
    status = 0
    records: list[Record] = []
    for name in arguments.files:
        try:
            records += read_argument(name)
        except (TrickEngineError, OSError) as error:
            status = max(status, report(error, name))
    if status:
        return status
    try:
        text, losses = render(_chosen(records, arguments.game, arguments.out), arguments.out)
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


def _chosen(records: list[Record], number: int | None, out: str) -> list[Record]:
    if number is not None:
        if not 1 <= number <= len(records):
            raise TrickEngineError(f"--game must be from 1 to {len(records)}, not {number}.")
        return [records[number - 1]]
    if len(records) > 1 and not out.lower().endswith(".emn"):
        raise TrickEngineError(
            f"Only a .emn file holds {len(records)} games. Write one, or choose with --game N."
        )
    return records
