"""``trickengine simulate``."""

import argparse
import contextlib
import json
import os
import sys
from concurrent.futures import BrokenExecutor
from functools import partial

from trickengine import Rules, TrickEngineError
from trickengine.analysis import Simulation, simulate
from trickengine.analysis.simulation.failures import in_one_line
from trickengine.bots.playing import at_least_one, notes_on
from trickengine.cli.common import add_game_arguments, chosen_rules
from trickengine.cli.tables import in_columns, with_interval
from trickengine.cli.workers import worker_pool
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import printable

# A process pool on Windows takes no more.
_MOST_JOBS = 61


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The game, the bots, and how much to play."""
    add_game_arguments(parser)
    parser.add_argument(
        "--bots", metavar="A,B", help="of random, easy, basic and search (default: basic,random)"
    )
    parser.add_argument(
        "--games",
        type=int,
        default=100,
        metavar="N",
        help="how many, rounded up so that each bot has had each seat (default: 100)",
    )
    parser.add_argument(
        "--jobs", type=int, default=1, metavar="N", help="processes to play in (default: 1)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")


def run(arguments: argparse.Namespace) -> int:
    """Play the games, and print the standings."""
    rules = chosen_rules(arguments)
    jobs = min(at_least_one("--jobs", arguments.jobs), max(2, os.cpu_count() or 1), _MOST_JOBS)
    try:
        with worker_pool(jobs) if jobs > 1 else contextlib.nullcontext() as executor:
            result = simulate(
                rules,
                _bots(arguments.bots, rules),
                games=at_least_one("--games", arguments.games),
                seed=arguments.seed,
                executor=executor,
                progress=sys.stderr.isatty(),
            )
    except BrokenExecutor as error:
        raise TrickEngineError("A worker process died before its games were played.") from error
    except Exception as error:
        if not notes_on(error):
            raise
        # A bot's own error, which must not be taken for one of ours, such as a closed pipe.
        raise TrickEngineError(in_one_line(error)) from error
    if arguments.json:
        print(json.dumps(result.to_dict()))
    else:
        print(*map(printable, _lines(result)), sep="\n")
    return 0


def _bots(names: str | None, rules: Rules) -> list[str]:
    if names is None:
        return ["basic", "random"] if rules.basic_bot() else ["random"]
    return [name.strip().lower() for name in names.split(",")]


def _lines(result: Simulation) -> list[str]:
    cell = partial(with_interval, trials="games")
    rows = [("bot", "wins", "mean score", "lead")]
    names = shown_names([s.name for s in result.standings], len(result.standings), "Bot")
    rows += [
        (name, cell(s.win_rate, ".1%"), cell(s.score, ".2f"), cell(s.lead, "+.2f"))
        for name, s in zip(names, result.standings, strict=True)
    ]
    hands = sum(result.outcomes.values())
    outcomes = [f"{name.replace('_', ' ')} {n / hands:.1%}" for name, n in result.outcomes.items()]
    games = "1 game" if result.games == 1 else f"{result.games} games"
    return [
        f"{games} of {result.rules.name}, seed {result.seed}, with 95% confidence intervals",
        *in_columns(rows),
        f"Hands: {hands} ({', '.join(outcomes)})",
    ]
