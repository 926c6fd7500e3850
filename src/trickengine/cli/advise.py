"""``trickengine advise``."""

import argparse
import json
import os
from collections.abc import Sequence

from trickengine import CardSet, OptionError, RecordError, TrickEngineError, View, game_names
from trickengine.analysis import Suggestion, advise
from trickengine.analysis.positions.moves import checked_seat
from trickengine.analysis.positions.sights import cards_in_sight
from trickengine.cli.advise_position import given_view
from trickengine.cli.common import add_rule, report
from trickengine.cli.files import add_reading, entries
from trickengine.cli.tables import in_columns, with_interval
from trickengine.engine import Deal, Dealt
from trickengine.engine.errors import listed, printable
from trickengine.engine.values.actions import Play, is_guess, mark_of
from trickengine.records import Record

_OF_A_POSITION = ("hand", "seen", "dealer", "scores", "hands_scored", "carried", "rule", "actions")
_OF_A_FILE = ("step", "game", "lenient", "encoding")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """A position or a file, and how hard to think."""
    parser.add_argument(
        "source", metavar="GAME|FILE", help="a game's name, a record, or - for standard input"
    )
    parser.add_argument(
        "actions",
        nargs="*",
        default=[],
        metavar="ACTION",
        help="all that the seats have done since the deal; hidden actions may be left out",
    )
    parser.add_argument(
        "--seat", type=int, metavar="N", help="your seat (default: 0, or in a FILE the one to act)"
    )
    parser.add_argument(
        "--effort", type=int, metavar="N", help="more takes longer, and narrows the intervals"
    )
    parser.add_argument("--seconds", type=float, metavar="S", help="think no longer than this")
    parser.add_argument(
        "--seed", default="0", metavar="S", help="any text: the same seed gives the same advice"
    )
    add_rule(parser)
    add_reading(parser)
    parser.add_argument("--json", action="store_true", help="print the advice as one line of JSON")

    game = parser.add_argument_group("a position in a GAME")
    game.add_argument("--hand", metavar="CARDS", help="your cards, as they were dealt")
    game.add_argument(
        "--seen",
        action="append",
        default=[],
        metavar="CARDS",
        help="cards turned up, shown or given to you since, in that order",
    )
    game.add_argument("--dealer", type=int, metavar="N", help="who dealt (default: the last seat)")
    game.add_argument("--scores", metavar="A,B", help="the score of each seat, or of each side")
    game.add_argument("--hands-scored", type=int, metavar="N", help="how many came before this")
    game.add_argument(
        "--carried",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a fact that earlier hands have left, such as bags=3,7",
    )

    file = parser.add_argument_group("a position in a FILE")
    file.add_argument("--step", type=int, metavar="N", help="after this many actions, not all")
    file.add_argument("--game", type=int, metavar="N", help="take this game of the file, from 1")


def run(arguments: argparse.Namespace) -> int:
    """Print every legal action, best first."""
    source = arguments.source
    is_file = source == "-" or (source not in game_names() and os.path.exists(source))
    if not is_file and (source in game_names() or arguments.hand is not None):
        _refuse_flags(arguments, _OF_A_FILE, "a FILE")
        view = given_view(arguments)
    else:
        _refuse_flags(arguments, _OF_A_POSITION, "a GAME")
        try:
            view = _view_in_file(arguments)
        except (TrickEngineError, OSError) as error:
            return report(error, source)
    choices = advise(view, effort=arguments.effort, seed=arguments.seed, seconds=arguments.seconds)
    if arguments.json:
        ranked = [choice.to_dict() for choice in choices]
        print(json.dumps({"game": view.rules.name, "seat": view.seat, "choices": ranked}))
    else:
        print(*map(printable, [*str(view).splitlines(), "", *_lines(choices)]), sep="\n")
    return 0


def _refuse_flags(arguments: argparse.Namespace, names: Sequence[str], owner: str) -> None:
    for name in names:
        value = getattr(arguments, name)
        if value is not None and value is not False and value != []:
            flag = "An ACTION" if name == "actions" else f"--{name.replace('_', '-')}"
            raise OptionError(f"{flag} goes only with {owner}.")


def _view_in_file(arguments: argparse.Namespace) -> View:
    if os.path.isdir(arguments.source):
        raise RecordError("This is a folder. Give one of its files.")
    entry = next(entries([arguments.source], arguments, only=arguments.game))
    if entry.count != 1:
        raise RecordError("This file has several games. Choose one with --game.")
    return _recorded_view(entry.record(), arguments.step, arguments.seat)


def _recorded_view(record: Record, step: int | None, seat: int | None) -> View:
    """The view of a seat that is to act after so many actions: by default the turn's, at the end.

    It is refused if that seat saw a card which the record only assumes.
    """
    state = record.state if step is None else record.state_at(step)
    if state.turn is None:
        when = "the game is over" if state.is_over else "no hand is under way"
        raise TrickEngineError(f"At step {state.step} {when}. Choose a step within a hand.")
    seat = state.turn if seat is None else checked_seat(state.rules, seat)
    if seat not in state.waiting_for:
        due = listed(state.waiting_for, "or")
        raise TrickEngineError(f"At step {state.step} it is seat {due}'s turn, not seat {seat}'s.")
    view: View = state.view(seat)
    seen = CardSet()
    for event in view.seen:
        seen |= (event.hands[seat] or ()) if isinstance(event, Dealt) else cards_in_sight(event)
    assumed = CardSet()
    actions = [action for _, action in state.history]
    for action in actions[max(n for n, each in enumerate(actions) if isinstance(each, Deal)) :]:
        assumed |= mark_of(action) or ()
        if isinstance(action, Play) and is_guess(action, assumed):
            seen |= action.card
    if not seen.isdisjoint(assumed):
        raise TrickEngineError(f"The record does not give all the cards that seat {seat} saw.")
    return view


def _lines(choices: Sequence[Suggestion]) -> list[str]:
    if choices[0].doubt == "not_judged":
        return [
            f"The basic bot's choice is '{choices[0].action}'. {choices[0].reason}",
            "No value can be put on this choice, as a partner builds on what it says.",
        ]
    has_end = choices[0].win_chance is not None
    rows = [["", "action", "points", "chance to win the game"]]
    for rank, choice in enumerate(choices, 1):
        points = with_interval(choice.points, "+.2f", "deals")
        chance = with_interval(choice.win_chance, ".1%", "deals")
        points += " *" if choice.doubt else ""
        rows.append([f"{rank:{len(str(len(choices)))}}", str(choice.action), points, chance])
    doubts = ["A value marked * rests on few deals, and may be far off."]
    return [
        *in_columns([row if has_end else row[:-1] for row in rows]),
        "",
        f"On '{choices[0].action}': {choices[0].reason}",
        "",
        "Points are yours against your rivals' in this hand, and more is better.",
        "In brackets are 95% confidence intervals, which --effort narrows.",
        *(doubts if any(choice.doubt for choice in choices) else []),
    ]
