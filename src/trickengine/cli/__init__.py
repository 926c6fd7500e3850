"""The command line: a thin shell over the Python API."""

import argparse
import contextlib
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import trickengine
from trickengine._native import is_compiled
from trickengine.cli.common import FAILED, report, warn
from trickengine.cli.streams import Output, standard_streams
from trickengine.engine.errors import TrickEngineError, printable

__all__ = ["main"]

# Each is a module with add_arguments(parser) and run(arguments), imported only when it is called.
_COMMANDS = {
    "replay": "check a recorded game, and tell it",
    "standings": "add up recorded games, for a season's table",
    "convert": "write a record in another format",
    "play": "play against bots",
    "rules": "tell how a game is played",
    "simulate": "play bots against each other",
    "advise": "rank the choices in a position",
    "review": "find the mistakes in a recorded game",
    "solve": "play a position perfectly with all cards open, or table a deal's contracts",
    "games": "list the installed games and their options",
    "schema": "print the JSON Schema of a game's views, events, actions and errors",
    "vectors": "write test cases for an engine in any language",
}
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(FAILED, f"{self.prog}: {printable(message)}\nTry '{self.prog} --help'.\n")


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
            # Only the command's own parser can take flags between its other words.
            return command.parse_intermixed_args(words[1:])
    return parser.parse_args(words)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    with standard_streams() as output:
        status = _run(list(sys.argv[1:] if argv is None else argv), output)
        with contextlib.suppress(OSError):
            output.flush()
        # A reader such as head leaves when it has all that it wants, which is no failure.
        if output.failure and not isinstance(output.failure, BrokenPipeError):
            return report(output.failure)
    return status


def _run(words: list[str], output: Output) -> int:
    """Nothing may escape, as Python would exit with 1, which means that a record breaks a rule."""
    try:
        arguments = _parse(words)
        status: int = arguments.run(arguments)
    except SystemExit as stop:
        if isinstance(stop.code, str):
            warn(stop.code)
        return FAILED if isinstance(stop.code, str) or stop.code == 1 else stop.code or 0
    except (TrickEngineError, OSError) as error:
        # main judges a failure of standard output. Rich raises an error of its own for it.
        is_of_output = output.failure is not None and type(error) is type(output.failure)
        return 0 if is_of_output else report(error)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except MemoryError as error:
        # The traceback holds on to whatever filled the memory.
        error.__traceback__ = None
        warn("There is not enough memory.")
        return FAILED
    except Exception:
        print(*map(printable, traceback.format_exc().splitlines()), sep="\n", file=sys.stderr)
        return FAILED
    return status
