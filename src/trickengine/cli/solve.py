"""``trickengine solve``."""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from trickengine import CardSet, State, TrickEngineError
from trickengine.analysis.solving import BUDGET, solve, solve_deal
from trickengine.cli.common import report
from trickengine.cli.files import add_reading, entries
from trickengine.cli.tables import in_columns
from trickengine.engine import Deal
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import printable
from trickengine.engine.values.actions import assumed_after
from trickengine.primitives.trick_play import TrickPlay
from trickengine.records import Record
from trickengine.solver.perfect_play import less_is_better


@attrs.frozen
class _Solution:
    """What was found for a position or a deal, as JSON data and as lines of text."""

    data: dict[str, Any]
    lines: Sequence[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The file, and the position in it."""
    parser.add_argument("file", metavar="FILE", help="a record, a folder, or - for standard input")
    parser.add_argument("--game", type=int, metavar="N", help="take only this game, from 1")
    parser.add_argument(
        "--step",
        type=int,
        metavar="N",
        help="after this many actions (default: each deal's table if the game has one, or the end)",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each")
    parser.add_argument(
        "--budget", type=int, default=BUDGET, metavar="N", help="give up after so many positions"
    )
    add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    """Solve each game that can be solved, and say why for each that cannot."""
    status, gap = 0, ""
    for entry in entries([arguments.file], arguments, only=arguments.game):
        heading = entry.heading(with_file=os.path.isdir(arguments.file))
        try:
            record = entry.record()
        except (TrickEngineError, OSError) as error:
            status = max(status, report(error, entry.file))
            continue
        about = {"game": record.state.rules.name, "number": entry.number, "title": record.title}
        try:
            for found in _solutions(record, arguments.step, arguments.budget):
                if arguments.json:
                    print(json.dumps(about | found.data), flush=True)
                    continue
                lines = [record.title, *found.lines] if record.title else found.lines
                print(gap + heading + "\n".join(map(printable, lines)), flush=True)
                heading, gap = "", "\n"
        except TrickEngineError as error:
            place = entry.file if entry.count == 1 else f"{entry.file}: game {entry.number}"
            status = max(status, report(error, place))
    return status


def _solutions(record: Record, step: int | None, budget: int) -> Iterator[_Solution]:
    end = record.state
    deals = [at for at, (_, action) in enumerate(end.history, 1) if isinstance(action, Deal)]
    if not deals:
        raise TrickEngineError("No cards have been dealt yet.")
    if step is None and end.rules.trial_contracts(end.dealer):
        for number, deal in enumerate(deals, 1):
            found = _table(record.state_at(deal), budget)
            caption = [f"Deal {number}"] if len(deals) > 1 else []
            yield _Solution(found.data, [*caption, *found.lines])
    else:
        state = end if step is None else record.state_at(step)
        deal = max((each for each in deals if each <= state.step), default=deals[0])
        yield _position(record, state, deal, budget)


def _table(dealt: State, budget: int) -> _Solution:
    _refuse_assumed(dealt, dealt.rules.pack)
    table = solve_deal(dealt, budget=budget)
    names = shown_names((), dealt.rules.players, usual=dealt.rules.seat_names)
    contracts = list(dict.fromkeys(name for row in table.values() for name in row))
    rows = [
        [names[seat], *(str(row.get(name, "-")) for name in contracts)]
        for seat, row in table.items()
    ]
    cells = [
        {"declarer": seat, "contract": name, "value": value}
        for seat, row in table.items()
        for name, value in row.items()
    ]
    data = {"step": dealt.step, "table": cells}
    return _Solution(data, in_columns([["declarer", *contracts], *rows]))


def _position(record: Record, state: State, deal: int, budget: int) -> _Solution:
    phase = state.current_phase
    if not isinstance(phase, TrickPlay):
        raise TrickEngineError(f"At step {state.step} no card is due. {_hint(record, deal)}")
    _refuse_assumed(state, _still_to_play(state))
    values, lowest = solve(state, budget=budget), less_is_better(phase)
    ranked = sorted(values.items(), key=lambda each: each[1], reverse=not lowest)
    choices = [{"action": str(action), "value": value} for action, value in ranked]
    rows = [[str(action), str(value)] for action, value in ranked]
    meaning = "what the side to move ends the hand with, in tricks or what the game counts in them"
    if not phase.kernel.has_one_goal_a_side():
        meaning = "the mover's points for the hand, less the best of the other side's"
    lines = [
        *str(state).splitlines(),
        "",
        *in_columns([["action", "value"], *rows]),
        "",
        f"A value is {meaning}.",
        f"All cards are open, and {'less' if lowest else 'more'} is better.",
    ]
    return _Solution({"step": state.step, "seat": phase.turn, "choices": choices}, lines)


def _hint(record: Record, deal: int) -> str:
    """Where the play of the hand starts, for a user who has no way to count steps."""
    for step in range(deal, record.state.step + 1):
        state = record.state_at(step)
        if isinstance(state.current_phase, TrickPlay):
            return f"The play of this hand starts at --step {step}."
        if state.turn is None:
            break
    return "The record has no play in this hand."


def _still_to_play(state: State) -> CardSet:
    """The cards of the seats that play, and any that they will draw from a stock."""
    cards = CardSet()
    while state.turn is not None:
        for seat in set(range(state.rules.players)) - set(state.sitting_out):
            cards |= state.hand(seat) - cards
        state = state.apply(state.legal_actions()[0])
    return cards


def _refuse_assumed(state: State, cards: CardSet) -> None:
    """Cards that were filled in would give exact figures for a deal that nobody held."""
    assumed = CardSet()
    for _, action in state.history:
        assumed = assumed_after(action, assumed)
    if not cards.isdisjoint(assumed):
        raise TrickEngineError("The record does not give all the cards that are to be played.")
