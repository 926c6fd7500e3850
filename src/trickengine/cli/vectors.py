"""``trickengine vectors``."""

import argparse
import json

from trickengine.bots.playing import at_least_one
from trickengine.cli.common import add_game_arguments, chosen_rules, warn
from trickengine.engine.errors import listed
from trickengine.testing.vectors.selection import Vectors, is_promised


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the game's arguments and ``--count``."""
    add_game_arguments(parser)
    parser.add_argument(
        "--count", type=int, default=1000, metavar="N", help="how many cases (default: 1000)"
    )
    parser.set_defaults(seed="0")


def run(arguments: argparse.Namespace) -> int:
    """Print a case on each line, and on standard error what the cases do not cover."""
    rules, count = chosen_rules(arguments), at_least_one("--count", arguments.count)
    vectors = Vectors(rules, arguments.seed)
    if not rules.possible_outcomes():
        warn(f"{rules.name} lists no outcomes, so the cases may lack a rare one.")
    if vectors.missing_outcomes:
        warn(f"No hand was found that ends as {listed(vectors.missing_outcomes, 'or')}.")
    if vectors.missing_codes:
        warn(f"No action was found that is refused as {listed(vectors.missing_codes, 'or')}.")
    kept, cut = vectors.cover[:count], vectors.cover[count:]
    lost = {tag for c in cut for tag in c["tags"]} - {tag for c in kept for tag in c["tags"]}
    if promised := sorted(filter(is_promised, lost)):
        enough = len(vectors.cover)
        warn(f"--count {count} leaves out {listed(promised)}. --count {enough} has every tag.")
    for case in vectors.first(count):
        # Unlike show, this stops once the reader has left.
        print(json.dumps(case, separators=(",", ":")))
    return 0
