"""The server's games as records."""

from collections.abc import Iterator

from trickengine.engine import Award, Ruling
from trickengine.engine.errors import RecordError
from trickengine.games.skat import Skat
from trickengine.records.files.lines import Lines
from trickengine.records.formats.skat_server.endings import early_end, for_revoke, for_unfinished
from trickengine.records.formats.skat_server.notation import Move, Result, read_moves, read_result
from trickengine.records.formats.skat_server.replay import Replay
from trickengine.records.formats.skat_server.syntax import GameText, game_texts, properties
from trickengine.records.record import Record

_RULES = Skat(hands=1)
_PLAYERS = {"P0": "Forehand", "P1": "Middlehand", "P2": "Rearhand"}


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
    moves, result = read_moves(found.pop("MV", "")), read_result(found.get("R", ""))
    if not moves:
        raise RecordError("The game has no moves: MV is missing or empty.")
    warnings = ["The text before this game is ignored."] * game.follows_prose
    replay = _played(moves, result, lenient, warnings)
    if result is not None and replay.state.scores != result.points:
        warnings.append(
            f"The server's result is {_points(result.points)}, "
            f"but by the rules the game comes to {_points(replay.state.scores)}."
        )
    names = {usual: found.pop(key, "") for key, usual in _PLAYERS.items()}
    return Record(
        replay.state,
        players=[name or usual for usual, name in names.items()] * any(names.values()),
        title=f"Game {found['ID']}" if found.get("ID") else "",
        notes=replay.notes,
        metadata={name: value for name, value in found.items() if value},
        warnings=tuple(warnings),
    )


def _played(moves: list[Move], result: Result | None, lenient: bool, warnings: list[str]) -> Replay:
    """The moves, and any ruling that ends them."""
    replay = Replay(_RULES, moves)

    def remedy(ruling: Ruling | None, why: str) -> None:
        if ruling is not None:
            replay.state = replay.state.apply(ruling)
        replay.note(why)
        warnings.append(why)

    try:
        replay.run()
    except RecordError as error:
        if lenient and error.code == "must_follow_suit":
            remedy(*for_revoke(error, moves, result))
        elif lenient and error.code == "game_over":
            remedy(None, "The moves after the end of the hand are ignored.")
        else:
            raise
    if replay.broken_off:
        replay.note(replay.broken_off)
    if replay.state.turn is None:
        return replay
    ruling = early_end(replay, result)
    if ruling is None and lenient:
        remedy(*for_unfinished(replay.state))
    elif ruling is None:
        warnings.append("The game is unfinished, and has no result.")
    elif isinstance(ruling, Award) and not (replay.broken_off or replay.resigned):
        remedy(ruling, "The moves stop for no recorded reason, so the server's result is awarded.")
    else:
        replay.state = replay.state.apply(ruling)
    return replay


def _points(points: tuple[int, ...]) -> str:
    scored = [f"{score} for seat {seat}" for seat, score in enumerate(points) if score]
    return ", ".join(scored) or "no score"
