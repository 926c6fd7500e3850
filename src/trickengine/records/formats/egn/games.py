"""Reading whole games and matches."""

import json
import re
from collections.abc import Iterator
from typing import Any

import attrs

from trickengine.engine import State
from trickengine.engine.errors import OptionError, RecordError, quote
from trickengine.engine.match.start import recorded_seed
from trickengine.games.euchre import Euchre
from trickengine.records.files.text import MAX_LINE
from trickengine.records.formats.egn.deals import parse_deal, play_deal
from trickengine.records.formats.egn.fields import (
    EgnFile,
    EgnGame,
    EgnMatch,
    EgnMatchGame,
    EgnMetadata,
    EgnPlayer,
    read_object,
    read_value,
    split_keys,
)
from trickengine.records.formats.egn.roster import Roster
from trickengine.records.formats.egn.ruleset import read_ruleset
from trickengine.records.formats.transcript.model import SEATS
from trickengine.records.record import Record
from trickengine.records.replaying.replayer import Replayer

GAME = "Euchre Game Notation"
MATCH = "Euchre Match Notation"
OWN_KEY = "egn"
"""The key of ``Record.metadata`` for what only the trip back to EGN needs."""
KEPT_KEYS: dict[str, type] = {
    "gameId": str,
    "description": str,
    "date": str,
    "teamNames": list,
    "finalScore": list,
}

_VERSION = re.compile(r"1\.[0-6](\.[0-9]+)?")


def read_egn(data: dict[str, Any], lenient: bool) -> Iterator[Record | RecordError]:
    """The games of a file, given its JSON."""
    if data.get("fileType") == MATCH:
        yield from _read_match(data, lenient)
    else:
        yield _read_game(data, lenient)


def _check_heading(data: object, file_type: str, what: str) -> None:
    given, version = attrs.astuple(read_object(data, EgnFile, what))
    if given != file_type:
        raise RecordError(f"'fileType' is {quote(given)}, where '{file_type}' was expected.")
    if not _VERSION.fullmatch(str(version)):
        raise RecordError(f"This is version {quote(version)} of {file_type}. We read 1.0 to 1.6.")


def _read_game(data: object, lenient: bool) -> Record:
    _check_heading(data, GAME, "the game")
    warnings: list[str] = []
    file = read_object(data, EgnGame, "the game", warnings)
    known, other = split_keys(file.metadata, EgnMetadata)
    about = read_value(known, EgnMetadata, "'metadata'")
    rules, names = read_ruleset(about.ruleset), _read_names(about.players)
    start = _read_score(about.initialScore, "initialScore")
    final = about.finalScore and _read_score(about.finalScore, "finalScore")
    metadata = {key: known[key] for key in KEPT_KEYS if known.get(key, []) != []}

    game, stated = _play(rules, start, file.deals, warnings, lenient)
    if final and final != (replayed := game.state.scores[:2]):
        warnings.append(
            f"'finalScore' is {quote(list(final))}, but the play comes to {list(replayed)}."
        )
    has_details = any(isinstance(player, dict) for player in about.players)
    own = {"players": has_details and about.players, "other": other, "stated": stated}
    if any(own.values()):
        metadata[OWN_KEY] = {key: value for key, value in own.items() if value}
    game.warnings.extend(warnings)
    return game.record(names, about.title, metadata)


def _read_score(score: list[int], key: str) -> tuple[int, ...]:
    if len(score) != 2:
        raise RecordError(f"'{key}' must be two whole numbers, not {quote(score)}.")
    return tuple(score)


def _read_names(players: list[Any]) -> tuple[str, ...]:
    if len(players) > SEATS:
        raise RecordError(f"'players' has {len(players)} names, but there are {SEATS} seats.")
    names = [
        read_object(player, EgnPlayer, "a player").name
        if isinstance(player, dict)
        else read_value(player, str, "a player")
        for player in players
    ]
    return (*names, *[""] * (SEATS - len(names))) if any(names) else ()


def _play(
    rules: Euchre, start: tuple[int, ...], deals: list[Any], warnings: list[str], lenient: bool
) -> tuple[Replayer, dict[str, list[str]]]:
    """The game, and what its deals state for the trip back."""
    game = Replayer(_new_game(rules, start, dealer=0), lenient=lenient)
    stated: dict[str, list[str]] = {}
    for number, data in enumerate(deals, 1):
        try:
            deal = parse_deal(data, rules.pack)
            if number == 1:
                game.state = _new_game(rules, start, deal.transcript.dealer)
            if game.state.is_over:
                raise _over_too_soon(game.state, start, len(deals) - number + 1)
            stated |= play_deal(game, deal, is_last=number == len(deals))
        except RecordError as error:
            error.deal = number
            if error.state is None and number > 1:
                error.state = game.state
            raise
        warnings += [f"deal {number}: {warning}" for warning in dict.fromkeys(game.warnings)]
        game.warnings.clear()
    return game, stated


def _new_game(rules: Euchre, start: tuple[int, ...], dealer: int) -> State:
    if rules.is_over(start * 2, 0):
        sentence = f"The game is over before it starts: 'initialScore' is {quote(list(start))}."
        raise RecordError(sentence, code="game_over")
    try:
        return rules.new_game(recorded_seed(), dealer, start * 2)
    except OptionError:
        raise RecordError(f"'initialScore' is too large: {quote(list(start))}.") from None


def _over_too_soon(state: State, start: tuple[int, ...], left: int) -> RecordError:
    end = " to ".join(map(str, state.scores[:2]))
    more = "1 more deal follows" if left == 1 else f"{left} more deals follow"
    sentence = f"The game is over at {end}, but {more}."
    if any(start) and state.rules.target is not None:
        sentence += f" Is the starting score of {start[0]} to {start[1]} ('initialScore') right?"
    return RecordError(sentence, code="game_over", state=state)


def _read_match(data: object, lenient: bool) -> Iterator[Record | RecordError]:
    _check_heading(data, MATCH, "the match")
    of_the_match: list[str] = []
    file = read_object(data, EgnMatch, "the match", of_the_match)
    about, games, roster = file.metadata, file.games, Roster(file.metadata)
    if not games:
        raise RecordError("The match has no games.")
    if len(games) * len(json.dumps(about)) > MAX_LINE:
        raise RecordError(
            "Each game keeps a copy of the match's metadata, and together they pass the limit of "
            f"{MAX_LINE >> 20} MiB."
        )
    for number, entry in enumerate(games, 1):
        try:
            record = _read_entry(entry, about, roster, lenient)
        except RecordError as error:
            error.game = number
            yield error
            continue
        warnings = [f"game {number}: {warning}" for warning in record.warnings]
        yield attrs.evolve(record, warnings=(*of_the_match, *warnings))
        of_the_match.clear()


def _read_entry(data: object, about: dict[str, Any], roster: Roster, lenient: bool) -> Record:
    of_the_entry: list[str] = []
    entry = read_object(data, EgnMatchGame, "a game of the match", of_the_entry)
    record = _read_game(entry.gameData, lenient)
    # The key for the seats' ids changed its name in version 1.1.
    ids = list(entry.playersOverride or entry.players)
    warnings = [*record.warnings, *of_the_entry]
    names = _read_names(roster.names(ids, record.players, warnings))
    own = {**record.metadata.get(OWN_KEY, {}), "match": about, "ids": ids}
    if record.players not in ((), names):
        own["overridden"] = list(record.players)
    metadata = {**record.metadata, OWN_KEY: own}
    return attrs.evolve(record, players=names, metadata=metadata, warnings=tuple(warnings))
