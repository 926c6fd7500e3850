"""The server's games as records."""

import re
from collections.abc import Iterator, Sequence

from trickengine.engine import Award, Claim
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import RecordError, quote
from trickengine.engine.match.start import recorded_seed
from trickengine.games.skat import Skat
from trickengine.records.files.lines import Lines
from trickengine.records.formats.skat_server.moves import RULES, ServerMoves
from trickengine.records.formats.skat_server.syntax import GameText, game_texts, properties
from trickengine.records.record import Record
from trickengine.records.replaying.moves import WrittenMove
from trickengine.records.replaying.replayer import Replayer

_PLAYERS = {"P0": "Forehand", "P1": "Middlehand", "P2": "Rearhand"}
_NUMBER = re.compile(r"-?[0-9]{1,6}")
# A hand that is passed in is not scored, so it would not end a game of one hand.
_ONE_DEAL = Skat(deals=1)

Points = tuple[int, ...]


def read_games(lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
    """Each game as it is read, or the error that refuses it."""
    for game in game_texts(lines):
        try:
            yield _read_game(game, lenient)
        except RecordError as error:
            error.line = game.line
            yield error


def _read_game(game: GameText, lenient: bool) -> Record:
    found = properties(game.text)
    if found.pop("GM", None) is None:
        raise RecordError("The game lacks GM[Skat], so it may be of another game.")
    given = {usual: found.pop(key, "") for key, usual in _PLAYERS.items()}
    players = [name or usual for usual, name in given.items()] * any(given.values())
    names = shown_names(players, RULES.players)
    moves, result = ServerMoves(found.pop("MV", ""), names), _read_result(found.get("R", ""))
    rules = _ONE_DEAL if moves.is_passed_in else RULES
    replayer = Replayer(rules.new_game(recorded_seed(), dealer=2), lenient=lenient, names=names)
    if game.follows_prose:
        replayer.warnings.append("The text before this game is ignored.")
    try:
        replayer.play(moves.hand.moves, moves.hand.fault)
    except RecordError as error:
        if not (lenient and error.code == "game_over"):
            raise
        replayer.rule(None, "The moves after the end of the hand are ignored.")
    _end(replayer, moves, result)
    if result is not None and replayer.state.scores != result:
        replayer.warnings.append(
            f"The server's result is {_in_words(result, names)}, "
            f"but by the rules the game comes to {_in_words(replayer.state.scores, names)}."
        )
    return replayer.record(
        players,
        f"Game {found['ID']}" if found.get("ID") else "",
        {name: value for name, value in found.items() if value},
    )


def _read_result(text: str) -> Points | None:
    """The score that ``R`` gives each seat, or ``None`` if it is empty."""
    words = text.split()
    if not words:
        return None
    fields = dict(word.partition(":")[::2] for word in words)
    declarer, score = fields.get("d"), fields.get("v", "")
    if "passed" in words or (declarer, score) == ("-1", "0"):
        return (0, 0, 0)
    if declarer in ("0", "1", "2") and _NUMBER.fullmatch(score):
        return tuple(int(score) if seat == declarer else 0 for seat in "012")
    raise RecordError(f"A result is 'passed' or like 'd:2 loss v:-54', not {quote(text)}.")


def _end(replayer: Replayer, moves: ServerMoves, result: Points | None) -> None:
    """End a hand that was not played out, or not by the rules."""
    if replayer.seat_due() is not None and (claim := _conceded(replayer, moves, result)):
        replayer.play([WrittenMove(claim)])
    is_open = replayer.seat_due() is not None
    if replayer.revoke:
        replayer.rule_on_revoke(result if is_open else None, "the server's result")
    elif not is_open:
        return
    elif result is None and replayer.lenient:
        replayer.rule_on_unfinished(may_go_on=False)
    elif result is None:
        replayer.warnings.append("The game is unfinished, and has no result.")
    elif moves.is_broken_off or moves.resigned:
        replayer.play([WrittenMove(Award(result))])
    else:
        why = "The moves stop for no recorded reason, so the server's result is awarded."
        replayer.rule(Award(result), why)


def _conceded(replayer: Replayer, moves: ServerMoves, result: Points | None) -> Claim | None:
    """The declarer's claim, which the defenders accept by resigning."""
    state = replayer.state
    declarer, contract = state.facts.declarer, state.facts.contract
    if declarer is None or contract is None:
        return None
    defenders = {0, 1, 2} - {declarer}
    claim = Claim(declarer, 0 if contract.game == "null" else None)
    # The server has also ended games on the word of one defender.
    if moves.resigned and moves.resigned < defenders and not moves.is_broken_off:
        return claim if not replayer.revoke and state.apply(claim).scores == result else None
    return claim if moves.resigned == defenders else None


def _in_words(points: Points, names: Sequence[str]) -> str:
    scored = [f"{score} for {name}" for name, score in zip(names, points, strict=True) if score]
    return ", ".join(scored) or "no score"
