"""``trickengine review``."""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Iterator

from trickengine import TrickEngineError
from trickengine.analysis import Remark, Review, review
from trickengine.analysis.reasons import BARE
from trickengine.cli.common import report
from trickengine.cli.files import add_reading, entries
from trickengine.engine.errors import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The file, and whom to review."""
    parser.add_argument("file", metavar="FILE", help="a record, a folder, or - for standard input")
    parser.add_argument("--seat", type=int, metavar="N", help="review only this seat")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")
    parser.add_argument(
        "--effort", type=int, metavar="N", help="deals to imagine for each decision, at the least"
    )
    parser.add_argument(
        "--seconds", type=float, metavar="S", help="skip a decision that would take longer"
    )
    parser.add_argument("--game", type=int, metavar="N", help="take only this game, from 1")
    add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    """Review each game that is sound. Mistakes do not change the exit status."""
    status, gap = 0, ""
    for entry in entries([arguments.file], arguments, only=arguments.game):
        try:
            record = entry.record()
        except (TrickEngineError, OSError) as error:
            status = max(status, report(error, entry.file))
            continue
        found = review(
            record,
            arguments.seat,
            effort=arguments.effort,
            progress=sys.stderr.isatty(),
            seconds=arguments.seconds,
        )
        if arguments.json:
            print(json.dumps({"game": record.state.rules.name, **found.to_dict()}))
            continue
        heading = entry.heading(with_file=os.path.isdir(arguments.file))
        print(gap + heading + "\n".join(map(printable, _lines(found))))
        gap = "\n"
    return status


def _lines(found: Review) -> list[str]:
    lines = [f"Decisions judged: {found.judged}. Mistakes: {len(found.mistakes)}."]
    if found.skipped:
        why = "as calls that a partner builds on, or for lack of the seat's cards or of time"
        lines.append(f"Not judged, {why}: {found.skipped}.")
    if found.mistakes:
        lines += ["", "Mistakes, by what the player could know:", *_told(found.mistakes)]
    if found.hindsight:
        lines += ["", "Only in hindsight:", *_told(found.hindsight)]
    return lines


def _told(remarks: Iterable[Remark]) -> Iterator[str]:
    for remark in remarks:
        trick = "" if remark.trick is None else f", trick {remark.trick}"
        tag = "" if remark.tag is None else f" [{remark.tag}]"
        yield f"  Hand {remark.deal}{trick}: {remark.sentence}{tag}"
        if remark.reason != BARE:
            yield f"    On '{remark.better}': {remark.reason}"
