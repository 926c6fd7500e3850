"""``trickengine schema``."""

import argparse
import json

from trickengine import get_game, wire
from trickengine.cli.common import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add ``GAME``."""
    parser.add_argument("game", metavar="GAME", help="a name that 'trickengine games' lists")


def run(arguments: argparse.Namespace) -> int:
    """Print the game's JSON Schema."""
    show(json.dumps(wire.schema(get_game(arguments.game)), indent=2))
    return 0
