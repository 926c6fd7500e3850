"""Writing whole games and matches, as version 1.6 of EGN's schema has them."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from trickengine.cards import CardSet
from trickengine.engine import Deal
from trickengine.engine.errors import RecordError, quote
from trickengine.engine.match.start import RECORDED
from trickengine.engine.values.rulings import Ruling
from trickengine.records.files.text import MAX_LINE, check_characters
from trickengine.records.formats.egn.deal_writing import Hand, Json, write_deal
from trickengine.records.formats.egn.deals import MOST_LINES
from trickengine.records.formats.egn.games import GAME, KEPT_KEYS, MATCH, OWN_KEY
from trickengine.records.formats.egn.roster import Roster
from trickengine.records.formats.egn.ruleset import write_ruleset
from trickengine.records.formats.egn.schema import game_warnings, match_warnings
from trickengine.records.formats.transcript.model import SEATS
from trickengine.records.record import Line, Record

T = TypeVar("T")

_GAME_VERSION = "1.6"
_NO_NAMES = ("",) * SEATS


def write_game(record: Record) -> tuple[str, list[str]]:
    """The text of a game, and a sentence for each thing that it could not hold."""
    losses: list[str] = []
    game = _game(record, record.players, losses)
    if _own(record, "match", dict):
        losses.append("A .egn file cannot hold the details of the match that this game is from.")
    return _text(game), list(dict.fromkeys(losses))


def write_match(records: Sequence[Record]) -> tuple[str, list[str]]:
    """The text of a match, and a sentence for each thing that it could not hold."""
    losses: list[str] = []
    about = _own(records[0], "match", dict)
    if any(_own(record, "match", dict) != about for record in records):
        losses.append("The games are not all from one match, so its details are lost.")
        about = {}
    roster = Roster(about)
    entries = []
    for index, record in enumerate(records):
        ids = roster.seat(record.players or _NO_NAMES, _own(record, "ids", list) if about else ())
        game = _game(record, _names_inside(record), losses)
        entries.append({"gameIndex": index, "playersOverride": ids, "gameData": game})
    about = about | {"players": roster.players}
    losses += match_warnings(about)
    match = {"fileType": MATCH, "version": _version(about), "metadata": about, "games": entries}
    return _text(match), list(dict.fromkeys(losses))


def _names_inside(record: Record) -> Sequence[str]:
    """The names within a game of a match, which its ids outrank."""
    names = _own(record, "overridden", list)
    return names if [type(name) for name in names] == [str] * SEATS else record.players


def _version(about: Json) -> str:
    """The version of a match: 1.2, which more programs read, unless it needs what 1.3 added."""
    form = about.get("matchFormat")
    is_new = isinstance(form, dict) and (form.get("type") == "DUPLICATE" or "parameters" in form)
    return "1.3" if is_new else "1.2"


def _text(data: Json) -> str:
    check_characters(json.dumps(data, ensure_ascii=False))
    text = json.dumps(data, indent=2) + "\n"
    if len(text) > MAX_LINE:
        raise RecordError(f"The EGN would be over the limit of {MAX_LINE >> 20} MiB: write a log.")
    return text


def _own(record: Record, key: str, kind: type[T]) -> T:
    """What the reader left for the trip back. A log may hold anything there."""
    own = record.metadata.get(OWN_KEY)
    value = own.get(key) if isinstance(own, Mapping) else None
    return value if isinstance(value, kind) else kind()


def _game(record: Record, names: Sequence[str], losses: list[str]) -> Json:
    start = record.state.start
    ruleset = write_ruleset(start.rules, start.hands_scored)
    for step, (_, action) in enumerate(record.state.history, 1):
        if isinstance(action, Ruling):
            raise RecordError(
                f"EGN cannot hold a ruling, and step {step} is {quote(str(action))}: write a log."
            )
    if start.carried is not None:
        losses.append("EGN cannot hold the facts that were carried into its first deal.")
    if not start.seed.startswith(RECORDED):
        losses.append("EGN cannot hold the seed, so any further deals would be different ones.")
    if start.hands_scored:
        losses.append("EGN cannot hold how many hands were scored before its first deal.")
    if start.dealer and not record.state.step:
        losses.append("EGN cannot hold the first dealer of a game that has no deal yet.")
    about = {"title": record.title} if record.title else {}
    metadata: Json = _own(record, "other", dict) | about | _kept_metadata(record, losses)
    if "gameId" not in metadata and isinstance(metadata.get("matchId"), str):
        # Logs saved by trickengine 1.0 keep the old spelling among the other keys.
        metadata["gameId"] = metadata.pop("matchId")
    players = _players(record, names or _NO_NAMES)
    metadata.update(players=players, initialScore=list(start.scores[:2]), ruleset=ruleset)
    if record.state.is_over:
        metadata.setdefault("finalScore", list(record.state.scores[:2]))
    deals = [write_deal(number, hand, losses) for number, hand in enumerate(_hands(record, losses))]
    game = {"fileType": GAME, "version": _GAME_VERSION, "metadata": metadata, "deals": deals}
    losses += game_warnings(game)
    return game


def _kept_metadata(record: Record, losses: list[str]) -> Json:
    kept = {key: value for key, value in record.metadata.items() if _is_kept(key, value)}
    lost = [quote(key) for key in record.metadata if key not in (*kept, OWN_KEY)]
    if lost:
        losses.append(
            f"EGN cannot hold the metadata {', '.join(lost[:8])}{'...' * bool(lost[8:])}."
        )
    on_the_game = [note.text for note in record.notes if note.step == 0]
    if on_the_game:
        losses.append("EGN has no notes on the whole game, so they have joined its description.")
        kept["description"] = "\n\n".join(filter(None, [kept.get("description"), *on_the_game]))
    return kept


def _is_kept(key: str, value: object) -> bool:
    if isinstance(value, list) and KEPT_KEYS.get(key) is list:
        kind = int if key == "finalScore" else str
        return [type(each) for each in value] == [kind, kind]
    return type(value) is KEPT_KEYS.get(key)


def _players(record: Record, names: Sequence[str]) -> list[Any]:
    details = [*_own(record, "players", list), *[None] * SEATS]
    return [
        detail if isinstance(detail, dict) and detail.get("name") == name else name
        for name, detail in zip(names, details, strict=False)
    ]


def _hands(record: Record, losses: list[str]) -> list[Hand]:
    """The record, cut up by deal."""
    stated = _own(record, "stated", dict)
    notes = defaultdict(list)
    lines: dict[int, list[Line]] = defaultdict(list)
    for note in record.notes:
        notes[note.step].append(note)
    for line in record.lines:
        lines[line.step] += _within_its_hand(line, losses)
    hands: list[Hand] = []
    states = record.states()
    next(states)
    for state, (_, action) in zip(states, record.state.history, strict=True):
        if isinstance(action, Deal):
            given = stated.get(str(state.step))
            assumed = record.assumed.get(state.step, CardSet())
            hands.append(Hand(state, action, assumed, given if isinstance(given, list) else ()))
        else:
            hands[-1].actions.append(action)
        hands[-1].notes.extend(notes.get(state.step, ()))
        hands[-1].lines.extend(lines.get(state.step, ()))
        if len(hands[-1].lines) > MOST_LINES:
            losses.append(f"EGN holds only the first {MOST_LINES} alternative lines of a deal.")
            del hands[-1].lines[MOST_LINES:]
    return hands


def _within_its_hand(line: Line, losses: list[str]) -> list[Line]:
    actions = tuple(takewhile(lambda action: not isinstance(action, Deal | Ruling), line.actions))
    if not line.actions:
        losses.append("EGN cannot hold an alternative line with no actions.")
    elif actions != line.actions and isinstance(line.actions[len(actions)], Ruling):
        losses.append("EGN cannot hold a ruling, so an alternative line stops before it.")
    elif actions != line.actions:
        losses.append("EGN keeps an alternative line within one deal, so the rest of it is lost.")
    notes = [note for note in line.notes if note.step <= line.step + len(actions)]
    return [Line(line.step, actions, notes)] if actions else []
