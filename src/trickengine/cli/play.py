"""``trickengine play``."""

import argparse
import os
from importlib.util import find_spec

from trickengine import OptionError, RecordError, Rules, State, TrickEngineError
from trickengine.cli.common import add_game_arguments, chosen_rules, report
from trickengine.engine.errors import quote
from trickengine.records import Journal, Record

# Clockwise from the person, who has seat 0.
_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
    5: ("South", "West", "Northwest", "Northeast", "East"),
    6: ("South", "Southwest", "Northwest", "North", "Northeast", "Southeast"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the game, its options and ``--save``."""
    add_game_arguments(parser)
    parser.add_argument(
        "--save", metavar="FILE", help="keep every move in this file, or take up the game in it"
    )


def run(arguments: argparse.Namespace) -> int:
    """Play until the game is over or the person leaves."""
    rules = chosen_rules(arguments)
    if find_spec("rich") is None:
        raise TrickEngineError("Playing needs Rich: pip install 'trickengine[cli]'")
    from trickengine.cli.play_session import Session

    state = rules.new_game(arguments.seed)
    if arguments.save is None:
        Session(state, _names(state), None).run()
        return 0
    try:
        with _journal(arguments.save, state) as journal:
            _check_same_game(journal.state, rules, arguments)
            record = journal.record
            if record.assumed:
                raise RecordError(
                    "Some cards of this game are assumed, not known, so it cannot be played on."
                )
            Session(journal.state, record.players or _names(journal.state), journal).run()
    except RecordError as error:
        return report(error, arguments.save)
    return 0


def _journal(path: str, start: State) -> Journal:
    if os.path.exists(path):
        return Journal.open(path, type(start.rules))
    return Journal.create(path, Record(start, _names(start)))


def _names(state: State) -> tuple[str, ...]:
    players = state.rules.players
    return _COMPASS.get(players) or tuple(f"Seat {seat}" for seat in range(players))


def _check_same_game(saved: State, rules: Rules, arguments: argparse.Namespace) -> None:
    """Options that are left out come from the file. Those that are given must agree with it."""
    for setting in arguments.rule:
        name = setting.partition("=")[0].strip().replace("-", "_")
        if getattr(saved.rules, name) != getattr(rules, name):
            raise OptionError(
                f"The saved game has {name}={getattr(saved.rules, name)}. "
                "Leave out that --rule, or save to another file."
            )
    if arguments.seed is not None and arguments.seed != saved.seed:
        raise OptionError(
            f"The saved game's seed is not {quote(arguments.seed)}. "
            "Leave out --seed, or save to another file."
        )
