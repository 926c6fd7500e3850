"""``trickengine games``."""

import argparse

from trickengine import UnknownGameError, game_names, get_game
from trickengine.cli.common import report
from trickengine.engine.errors import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This command takes none."""


def run(arguments: argparse.Namespace) -> int:
    """List every game. A plugin that fails to load is reported, and spoils no other."""
    for name in game_names():
        try:
            options = get_game(name).options()
        except UnknownGameError as error:
            report(error)
            continue
        print(printable(name))
        settings = [f"{option.name}={option.default}" for option in options]
        width = max(map(len, settings), default=0)
        for setting, option in zip(settings, options, strict=True):
            allowed = "" if isinstance(option.default, bool) else f" ({option.allowed})"
            print(printable(f"  {setting:{width}}  {option.description}{allowed}"))
    return 0
