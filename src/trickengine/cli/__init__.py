"""The command line: a thin shell over the Python API."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import trickengine
from trickengine._native import is_compiled
from trickengine.cli.common import UNREADABLE, drop_output, report, show
from trickengine.engine.errors import TrickEngineError, printable

__all__ = ["main"]

# Each is a module with add_arguments(parser) and run(arguments), imported only when it is called.
_COMMANDS = {
    "replay": "check a recorded game, and tell it",
    "convert": "write a record in another format",
    "play": "play against bots",
    "simulate": "play bots against each other",
    "review": "find the mistakes in a recorded game",
    "games": "list the installed games and their options",
}
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(UNREADABLE, f"{self.prog}: {printable(message)}\nTry '{self.prog} --help'.\n")


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="trickengine", description=trickengine.__doc__, allow_abbrev=False)
    build = "compiled" if is_compiled(trickengine.State) else "plain Python"
    version = f"trickengine {trickengine.__version__} ({build})"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, job in _COMMANDS.items():
        command = commands.add_parser(name, help=job, description=job, allow_abbrev=False)
        if words[:1] == [name]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        arguments = _parse(list(sys.argv[1:] if argv is None else argv))
        status: int = arguments.run(arguments)
        show("", end="")
    except SystemExit as stop:
        return int(stop.code or 0)
    except BrokenPipeError:
        # The reader, such as head, has all it wants.
        drop_output()
        return 0
    except (TrickEngineError, OSError) as error:
        return report(error)
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status
