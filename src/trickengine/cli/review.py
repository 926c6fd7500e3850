"""``trickengine review``."""

import argparse
import json
import sys

from trickengine import TrickEngineError
from trickengine.analysis import Remark, Review, review
from trickengine.cli.common import report
from trickengine.cli.files import add_lenient, read_argument
from trickengine.engine.errors import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The file, and whom to review."""
    parser.add_argument("file", metavar="FILE", help="a record, or - for standard input")
    parser.add_argument("--seat", type=int, metavar="N", help="review only this seat")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")
    parser.add_argument(
        "--effort", type=int, metavar="N", help="deals to imagine for each decision, at the least"
    )
    add_lenient(parser)


def run(arguments: argparse.Namespace) -> int:
    """Review each game in the file. Mistakes do not change the exit status."""
    try:
        records = read_argument(arguments.file, lenient=arguments.lenient)
    except (TrickEngineError, OSError) as error:
        return report(error, arguments.file)
    for number, record in enumerate(records, 1):
        found = review(
            record, arguments.seat, effort=arguments.effort, progress=sys.stderr.isatty()
        )
        if arguments.json:
            print(json.dumps({"game": record.state.rules.name, **found.to_dict()}))
            continue
        if len(records) > 1:
            print("\n" * (number > 1) + f"== game {number} of {len(records)} ==")
        print(*map(printable, _lines(found)), sep="\n")
    return 0


def _lines(found: Review) -> list[str]:
    lines = [f"Decisions judged: {found.judged}. Mistakes: {len(found.mistakes)}."]
    if found.skipped:
        lines.append(f"Not judged, as the record lacks some of the seat's cards: {found.skipped}.")
    if found.mistakes:
        lines += ["", "Mistakes, by what the player could know:", *map(_line, found.mistakes)]
    if found.hindsight:
        lines += ["", "Only in hindsight:", *map(_line, found.hindsight)]
    return lines


def _line(remark: Remark) -> str:
    trick = "" if remark.trick is None else f", trick {remark.trick}"
    tag = "" if remark.tag is None else f" [{remark.tag}]"
    return f"  Hand {remark.deal}{trick}: {remark.sentence}{tag}"
