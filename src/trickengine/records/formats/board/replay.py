"""Handing a board to the replayer, and holding what it states against what comes out."""

from typing import Final, get_args

from trickengine.engine import Award, Claim, Deal
from trickengine.engine.match.start import recorded_seed
from trickengine.games.bridge import Bridge, BridgeState
from trickengine.games.bridge.facts import Vulnerable
from trickengine.records.formats.board.model import Board, outcome_of
from trickengine.records.formats.board.notation import SEATS
from trickengine.records.record import Record
from trickengine.records.replaying.moves import WrittenMove
from trickengine.records.replaying.replayer import Replayer

_RULES: Final = {who: Bridge(hands=1, vulnerable=who) for who in get_args(Vulnerable)}


def replay(board: Board, *, lenient: bool) -> Record:
    """The record of a board. Raises ``RecordError`` if it breaks a rule."""
    start = _RULES[board.vulnerable].new_game(recorded_seed(), board.dealer)
    replayer, first = Replayer(start, lenient=lenient), board.first_caller
    replayer.note(board.notes)
    replayer.warnings.extend(board.warnings)
    if first is not None and first != board.dealer:
        fault = f"{SEATS[first]} calls first, though {SEATS[board.dealer]} is the dealer."
        why = f"{fault} {SEATS[first]} is taken to have dealt."
        replayer.deal_by(first, board.calls[0].line, fault, why)
    replayer.play([WrittenMove(Deal(board.hands), board.line), *board.calls])
    if replayer.state.phase == "playing":
        replayer.play(board.cards)
        _play_rows(replayer, board)
        _end(replayer, board.stated.tricks if board.claim is None else board.claim)
    elif unplayed := [*board.cards, *(move for row in board.rows for move in row.values())]:
        if board.calls:
            replayer.play(unplayed)
        replayer.warnings.append("The play is left out, as no auction leads to it.")
    replayer.note(board.last_notes)
    metadata = board.metadata | _stated_apart(board, replayer)
    return replayer.record(board.players if any(board.players) else (), board.title, metadata)


def _play_rows(replayer: Replayer, board: Board) -> None:
    """Play each row from the seat that leads to it, up to the first card that is missing."""
    first, left = replayer.seat_due(), sum([len(row) for row in board.rows])
    if first is not None and board.leader not in (None, first):
        sentence = f"The opening lead is taken to be {SEATS[first]}'s, by the auction."
        replayer.warnings.append(sentence)
    for row in board.rows:
        leader = replayer.seat_due() or 0
        trick: list[WrittenMove] = []
        for seat in range(leader, leader + 4):
            if seat % 4 not in row:
                break
            trick.append(row[seat % 4])
        left -= len(trick)
        if len(trick) < 4 and left:
            replayer.warnings.append("The play is left out from its first missing card on.")
        replayer.play(trick)
        if len(trick) < 4:
            break


def _end(replayer: Replayer, total: int | None) -> None:
    """End the play with the declarer's ``total`` of tricks, if the board gives one."""
    state = replayer.state
    if replayer.revoke:
        stated = None if total is None else _points(state, total)
        replayer.rule_on_revoke(stated, f"the score of the {total} tricks recorded")
    elif total is not None and state.turn is not None:
        declarer, won = state.facts.declarer, state.tricks_won
        taken, left = sum(won[declarer % 2 :: 2]), 13 - sum(won)
        if taken <= total <= taken + left:
            replayer.play([WrittenMove(Claim(declarer, total - taken))])
            return
        fault = f"The declarer cannot end with {total} tricks, having {taken} with {left} to play."
        if replayer.lenient:
            why = f"{fault} The board is scored for the {total} tricks recorded."
            replayer.rule(Award(_points(state, total)), why)
        else:
            replayer.warnings.append(f"{fault} The board is left unfinished.")


def _points(state: BridgeState, tricks: int) -> list[int]:
    score, declarer = state.rules.declarers_score(tricks, state.facts), state.facts.declarer
    assert declarer is not None
    return [max(-score if (seat - declarer) % 2 else score, 0) for seat in range(4)]


def _stated_apart(board: Board, replayer: Replayer) -> dict[str, str]:
    """What the board states that the replay does not give. A difference is warned of."""
    found = outcome_of(replayer.state).tags()
    apart = {name: value for name, value in board.stated.tags().items() if found.get(name) != value}
    if board.claim is not None and found.get("Result", str(board.claim)) != str(board.claim):
        apart.setdefault("Result", str(board.claim))
    for name, value in apart.items():
        if name in found:
            sentence = f"The {name.lower()} is given as {value}, but the replay has {found[name]}."
            replayer.warnings.append(sentence)
    return apart
