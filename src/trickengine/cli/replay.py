"""``trickengine replay``."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from typing import Any

from trickengine import TrickEngineError
from trickengine.cli.common import report, show
from trickengine.cli.files import read_argument, write_argument
from trickengine.engine.errors import printable
from trickengine.records import Record
from trickengine.records.reading import looks_like_record
from trickengine.render import summary
from trickengine.render.steps import Showing, showing
from trickengine.render.telling import tell_showing
from trickengine.render.viewer import page_of

_STANDARD_OUTPUT = "-"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the files, and the ways to show them."""
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a record, or - for standard input"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each game")
    parser.add_argument("--html", metavar="OUT", help="write a page that replays the games")
    parser.add_argument("--seat", type=int, metavar="N", help="show only what this seat saw")
    parser.add_argument("--review", action="store_true", help="add a review's remarks")


def run(arguments: argparse.Namespace) -> int:
    """Show every file that is sound, and return the highest status of those that are not."""
    if arguments.html == _STANDARD_OUTPUT and arguments.json:
        raise TrickEngineError("--json and --html - cannot share standard output.")
    if arguments.html is not None:
        _check_target(arguments.html, arguments.files)
    status = 0
    for_page: list[Showing] = []
    gap = ""
    for name in arguments.files:
        try:
            games = [_prepare(record, arguments) for record in read_argument(name)]
        except (TrickEngineError, OSError) as error:
            status = max(status, report(error, name))
            continue
        for number, game in enumerate(games, 1):
            if arguments.json:
                show(json.dumps(_as_data(game, arguments)))
            elif arguments.html is None:
                place = [printable(name)] * (len(arguments.files) > 1)
                place += [f"game {number} of {len(games)}"] * (len(games) > 1)
                heading = f"== {', '.join(place)} ==\n" if place else ""
                show(f"{gap}{heading}{tell_showing(game)}")
                gap = "\n"
        if arguments.html is not None:
            for_page += games
    if for_page:
        _write(arguments.html, page_of(for_page))
    return status


def _prepare(record: Record, arguments: argparse.Namespace) -> Showing:
    seat = ... if arguments.seat is None else arguments.seat
    if not arguments.review:
        return showing(record, seat, ())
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
    if any(os.path.exists(name) and os.path.samefile(name, out) for name in inputs):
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
