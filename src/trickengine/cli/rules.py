"""``trickengine rules``."""

import argparse
import shutil
import textwrap

from trickengine.cli.common import add_game, chosen_rules
from trickengine.engine.errors import printable
from trickengine.render.wording import rules_in_words

_WIDEST = 80


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the game and its options."""
    add_game(parser)


def run(arguments: argparse.Namespace) -> int:
    """Print how to play, under the options that were chosen."""
    rules = chosen_rules(arguments)
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for line in [rules_in_words(rules), "", *rules.how_to_play().splitlines()]:
        print(textwrap.fill(printable(line), width))
    return 0
