"""``trickengine convert``."""

import argparse

from trickengine import TrickEngineError
from trickengine.cli.common import report, warn
from trickengine.cli.files import add_reading, entries, is_same_file, write_argument
from trickengine.records import Record, reads
from trickengine.records.files.text import decode
from trickengine.records.record import holds_secrets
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
    add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    """Write nothing unless every wanted game is sound, and say what the target cannot hold."""
    status = count = 0
    found: list[tuple[str, Record]] = []
    for count, entry in enumerate(entries(arguments.files, arguments, but_not=arguments.out), 1):
        # A file that could not be read may have held the game, or some before it.
        is_unread = entry.count == 1 and not isinstance(entry.game, Record)
        if arguments.game in (None, count) or is_unread:
            try:
                found.append((entry.file, entry.record()))
            except (TrickEngineError, OSError) as error:
                status = max(status, report(error, entry.file))
    if status:
        return status
    try:
        if not count:
            raise TrickEngineError("The folder holds no other record.")
        if not found:
            raise TrickEngineError(f"--game must be from 1 to {count}, not {arguments.game}.")
        out = arguments.out
        records = _each_once(found, out)
        text, losses = render(records, out)
        write_argument(
            out, text, lambda old: not _is_kept(old, text, out), is_secret=holds_secrets(records)
        )
    except TrickEngineError as error:
        return report(error, arguments.out)
    for loss in losses:
        warn(f"warning: {loss}", arguments.out)
    return 0


def _each_once(found: list[tuple[str, Record]], out: str) -> list[Record]:
    """The records, less those that an earlier run put in ``out``, which a wildcard then names."""
    is_out = {file: is_same_file(file, out) for file in dict(found)}
    others = [record for file, record in found if not is_out[file]]
    # They are compared as the format has them, which may be a hand at a time.
    written = reads(render(others, out)[0]) if 0 < len(others) < len(found) else ()
    known = {(record.state.history, record.players) for record in written}
    return [
        record
        for file, record in found
        if not is_out[file] or (record.state.history, record.players) not in known
    ]


def _is_kept(old: bytes, new: str, out: str) -> bool:
    """Whether the new text has all that the old file did: its games, and nothing beside them."""
    try:
        records = reads(old)
        return records == reads(new) and render(records, out)[0] == decode(old)
    except TrickEngineError:
        # A file that cannot be read may yet be mended.
        return False
