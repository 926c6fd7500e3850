"""``trickengine play``."""

import argparse
import os
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import cycle

from trickengine import OptionError, RecordError, Rules, State, TrickEngineError, bots
from trickengine.analysis.positions.moves import checked_seat
from trickengine.cli.common import add_game_arguments, chosen_rules, report
from trickengine.engine import Bot
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import quote
from trickengine.records import Journal, Record

_BOTS: dict[str, Callable[[int], Bot]] = {
    "random": bots.random,
    "easy": bots.easy,
    "basic": bots.basic,
    "search": partial(bots.search, seconds=0.8),
}
# The key of a saved game's metadata that holds the person's seat, unless that is 0.
_SEAT_KEY = "played_from_seat"
# Clockwise from seat 0, for a game that does not name its seats.
_COMPASS = {
    2: ("South", "North"),
    3: ("South", "West", "East"),
    4: ("South", "West", "North", "East"),
    5: ("South", "West", "Northwest", "Northeast", "East"),
    6: ("South", "Southwest", "Northwest", "North", "Northeast", "Southeast"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the game, its options, who sits where, and ``--save``."""
    add_game_arguments(parser)
    parser.add_argument(
        "--bots",
        default="search",
        metavar="A,B",
        help="random, easy, basic or search (the default): one for all, or one each in turn",
    )
    parser.add_argument("--seat", type=int, metavar="N", help="your seat (default: 0)")
    parser.add_argument("--names", metavar="A,B", help="your name, or one for each seat from 0")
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
        record = _new_record(state, arguments)
        seat = _seat(record, arguments)
        Session(state, record.players, seat, _bots(rules, seat, arguments.bots), None).run()
        return 0
    try:
        with _journal(state, arguments) as journal:
            _check_same_game(journal.state, rules, arguments)
            record = journal.record
            if record.assumed or record.assumed_actions:
                raise RecordError(
                    "Some of this game is assumed, not known, so it cannot be played on."
                )
            rules, seat = journal.state.rules, _seat(record, arguments)
            names = _names(rules, seat, arguments.names, record.players)
            Session(journal.state, names, seat, _bots(rules, seat, arguments.bots), journal).run()
    except RecordError as error:
        return report(error, arguments.save)
    return 0


def _journal(start: State, arguments: argparse.Namespace) -> Journal:
    if os.path.exists(arguments.save):
        return Journal.open(arguments.save, type(start.rules))
    return Journal.create(arguments.save, _new_record(start, arguments))


def _new_record(start: State, arguments: argparse.Namespace) -> Record:
    rules = start.rules
    seat = checked_seat(rules, arguments.seat or 0)
    # A wrong flag must be refused before a file is made.
    _bots(rules, seat, arguments.bots)
    names = _names(rules, seat, arguments.names, ())
    return Record(start, names, metadata={_SEAT_KEY: seat} if seat else {})


def _seat(record: Record, arguments: argparse.Namespace) -> int:
    seat = record.metadata.get(_SEAT_KEY, 0) if arguments.seat is None else arguments.seat
    return checked_seat(record.state.rules, seat)


def _names(rules: Rules, seat: int, given: str | None, saved: tuple[str, ...]) -> tuple[str, ...]:
    """A name for each seat. Those that are given come before those of a saved game."""
    players = rules.players
    compass = _COMPASS.get(players, ())
    if rules.anticlockwise:
        compass = (*compass[:1], *compass[:0:-1])
    usual = saved or shown_names((), players, usual=rules.seat_names or compass)
    names = usual if given is None else tuple(name.strip() for name in given.split(","))
    if len(names) == 1:
        return (*usual[:seat], *names, *usual[seat + 1 :])
    if len(names) != players:
        raise OptionError(f"--names takes your name or {players} names, not {len(names)}.")
    return names


def _bots(rules: Rules, seat: int, given: str) -> dict[int, Bot]:
    """The bot of each other seat."""
    others = [(seat + step) % rules.players for step in range(1, rules.players)]
    names = [name.strip().lower() for name in given.split(",")]
    for name in names:
        if name not in _BOTS:
            raise OptionError(f"There is no bot {quote(name)}, only {', '.join(_BOTS)}.")
    if {"easy", "basic"} & {*names} and rules.basic_bot() is None:
        raise OptionError(f"The game {rules.name} has no basic bot. Take search or random.")
    if len(names) not in (1, len(others)):
        raise OptionError(f"--bots takes one bot or {len(others)}, not {len(names)}.")
    return {other: _BOTS[name](0) for other, name in zip(others, cycle(names))}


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
