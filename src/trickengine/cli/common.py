"""What the commands share: exit statuses, error reports, and the choice of a game."""

import argparse
import contextlib
import sys
from collections.abc import Sequence
from typing import Any

from trickengine import OptionError, RecordError, Rules, get_game
from trickengine.engine.errors import printable, quote

BREAKS_THE_RULES = 1
FAILED = 2


def show(text: str, end: str = "\n") -> None:
    """Print on standard output. If its reader has left, go on, so that the status is still true."""
    with contextlib.suppress(BrokenPipeError):
        print(text, end=end, flush=True)


def warn(message: str, file: str | None = None) -> None:
    """Print one line on standard error."""
    place = f"{file}: " if file else ""
    print(printable(f"trickengine: {place}{message}"), file=sys.stderr)


def report(error: Exception, file: str | None = None) -> int:
    """Print an error, and return the exit status that it calls for."""
    if isinstance(error, OSError) and error.strerror:
        warn(error.strerror, str(error.filename or file or ""))
    else:
        warn(str(error), file)
    return BREAKS_THE_RULES if isinstance(error, RecordError) and error.code else FAILED


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    """Add ``GAME``, ``--rule`` and ``--seed``."""
    add_game(parser)
    parser.add_argument("--seed", metavar="S", help="any text: the same seed gives the same deals")


def add_game(parser: argparse.ArgumentParser) -> None:
    """Add ``GAME`` and ``--rule``."""
    parser.add_argument("game", metavar="GAME", help="a name that 'trickengine games' lists")
    add_rule(parser)


def add_rule(parser: argparse.ArgumentParser) -> None:
    """Add ``--rule``."""
    parser.add_argument(
        "--rule", action="append", default=[], metavar="NAME=VALUE", help="set an option"
    )


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    """The rules that ``GAME`` and ``--rule`` ask for."""
    return named_rules(arguments.game, arguments.rule)


def named_rules(game_name: str, settings: Sequence[str]) -> Rules:
    """A game with these settings, each of which is ``NAME=VALUE``."""
    game = get_game(game_name)
    known = {option.name: option for option in game.options()}
    options: dict[str, Any] = {}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.partition("="))
        if not equals:
            raise OptionError(f"--rule takes NAME=VALUE, not {quote(setting)}.")
        name = name.replace("-", "_")
        options[name] = known[name].parse(text) if name in known else text
    return game(**options)
