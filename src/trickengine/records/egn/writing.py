"""Writing whole games and matches, as version 1.6 of EGN's schema has them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, TypeVar

from trickengine.cards import CardSet
from trickengine.engine import Deal
from trickengine.engine.errors import RecordError, quote
from trickengine.records.egn.deal_writing import Hand, Json, write_deal
from trickengine.records.egn.deals import MOST_LINES
from trickengine.records.egn.games import GAME, KEPT_KEYS, MATCH, OWN_KEY
from trickengine.records.egn.ruleset import write_ruleset
from trickengine.records.record import Line, Record
from trickengine.records.text import MAX_LINE, check_characters
from trickengine.records.transcript.model import SEATS, SEED

T = TypeVar("T")

_GAME_VERSION = "1.6"
_MATCH_VERSION = "1.2"


def write_game(record: Record) -> tuple[str, list[str]]:
    """The text of a game, and a sentence for each thing that it could not hold."""
    losses: list[str] = []
    game = _game(record, losses)
    if _own(record, "match", dict):
        losses.append("A .egn file cannot hold the details of the match that this game is from.")
    return _text(game), list(dict.fromkeys(losses))


def write_match(records: Sequence[Record]) -> tuple[str, list[str]]:
    """The text of a match, and a sentence for each thing that it could not hold."""
    losses: list[str] = []
    games = [_game(record, losses) for record in records]
    about = _own(records[0], "match", dict)
    ids = [_own(record, "ids", list) for record in records]
    if not about or any(_own(record, "match", dict) != about for record in records):
        if any(_own(record, "match", dict) for record in records):
            losses.append("The games are not all from one match, so its details are lost.")
        about, ids = _roster(records)
    entries = [
        {"gameIndex": index, "playersOverride": seats, "gameData": game}
        for index, (seats, game) in enumerate(zip(ids, games, strict=True))
    ]
    match = {"fileType": MATCH, "version": _MATCH_VERSION, "metadata": about, "games": entries}
    return _text(match), list(dict.fromkeys(losses))


def _roster(records: Sequence[Record]) -> tuple[Json, list[list[Any]]]:
    """A match's list of players, and each game's ids. A name is one player, unless seated twice."""
    ids: dict[tuple[str, int], str] = {}
    seated = []
    for record in records:
        names = record.players or ("",) * SEATS
        players = [(name, names[:seat].count(name)) for seat, name in enumerate(names)]
        seated.append([ids.setdefault(player, f"p-{len(ids) + 1:02}") for player in players])
    return {"players": [{"id": id_, "name": name} for (name, _), id_ in ids.items()]}, seated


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


def _game(record: Record, losses: list[str]) -> Json:
    start = record.state._match.start
    ruleset = write_ruleset(start.rules, start.hands_scored)
    if start.seed != SEED:
        losses.append("EGN cannot hold the seed, so any further deals would be different ones.")
    if start.hands_scored:
        losses.append("EGN cannot hold how many hands were scored before its first deal.")
    about = {"title": record.title} if record.title else {}
    metadata: Json = _own(record, "other", dict) | about | _kept_metadata(record, losses)
    metadata.update(players=_players(record), initialScore=list(start.scores[:2]), ruleset=ruleset)
    if record.state.is_over:
        metadata.setdefault("finalScore", list(record.state.scores[:2]))
    deals = [write_deal(number, hand, losses) for number, hand in enumerate(_hands(record, losses))]
    for what in _past_the_schema(record, metadata, deals):
        losses.append(f"EGN's schema allows {what}. All is kept, but other programs may object.")
    return {"fileType": GAME, "version": _GAME_VERSION, "metadata": metadata, "deals": deals}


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


def _players(record: Record) -> list[Any]:
    names = record.players or ("",) * SEATS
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
    actions = tuple(takewhile(lambda action: not isinstance(action, Deal), line.actions))
    if not line.actions:
        losses.append("EGN cannot hold an alternative line with no actions.")
    elif actions != line.actions:
        losses.append("EGN keeps an alternative line within one deal, so the rest of it is lost.")
    notes = [note for note in line.notes if note.step <= line.step + len(actions)]
    return [Line(line.step, actions, notes)] if actions else []


def _past_the_schema(record: Record, metadata: Json, deals: list[Json]) -> Iterator[str]:
    notes = [*record.notes, *(note for line in record.lines for note in line.notes)]
    sizes: list[tuple[str, int, Sequence[Any]]] = [
        ("deals", 100, [deals]),
        ("characters in a title", 128, [record.title]),
        ("characters in a name", 64, record.players),
        ("characters in a description", 1024, [metadata.get("description", "")]),
        ("characters in an annotation", 1024, [note.text for note in notes]),
    ]
    for what, most, values in sizes:
        if any(len(value) > most for value in values if isinstance(value, Sequence)):
            yield f"only {most} {what}"
