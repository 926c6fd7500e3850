"""The first line of a log: from a record, and back to the start of its game."""

import contextlib
import functools
import json
import re
from typing import Any

import attrs

from trickengine.engine.errors import RecordError, UnknownGameError, quote
from trickengine.engine.game.options_json import rules_with
from trickengine.engine.game.registry import check_game_class, get_game, registered_name
from trickengine.engine.game.rules import Rules
from trickengine.engine.match.state import State
from trickengine.engine.values.json_data import converter, from_data
from trickengine.engine.values.notation import vocabulary
from trickengine.records.files.text import parse_json
from trickengine.records.log.lines import Header
from trickengine.records.record import Record, check_players

FORMAT = "trickengine"
VERSION = 1

_OPTIONS_THEN_SEED = '}, "seed": "'
_LONGEST_REMEMBERED = 2000
_MARKER = re.compile(rf'\s*\{{[^\n]*?"format"\s*:\s*"{FORMAT}"')


def is_log(text: str) -> bool:
    """Whether clean text says that it is a log, though it may be a broken one."""
    return _MARKER.match(text) is not None


def header_of(record: Record) -> Header:
    """The header of a record. Refuses rules that would load as anything else."""
    start = record.state.start
    game = type(start.rules)
    name = registered_name(game)
    if name is None:
        raise UnknownGameError(
            f"{game.__name__} cannot be saved, as it would not load as itself: "
            "give it a name of its own, and pass it to register_game."
        )
    return Header(
        FORMAT,
        VERSION,
        name,
        game.version,
        _options_of(start.rules),
        start.seed,
        start.dealer,
        start.scores,
        start.hands_scored,
        record.players,
        record.title,
        dict(record.metadata),
        None if start.carried is None else _as_json(start.carried),
    )


def first_state_of(line: str, game: type[Rules] | None) -> State:
    """The state that a header starts from. Given a game's class, another game is refused."""
    before, _, rest = line.partition(_OPTIONS_THEN_SEED)
    seed = rest.partition('"')[0]
    # A header costs as much to read as a hand, and those of a batch differ only in the seed.
    # After just one inner object, the key is the header's own, and not one in the metadata.
    if seed.isalnum() and before.count("{") == 2 and len(line) < _LONGEST_REMEMBERED:
        blanked = f"{before}{_OPTIONS_THEN_SEED}{'0' * len(seed)}{rest[len(seed) :]}"
        header = _remembered_header(blanked)
    else:
        header = read_header(line)
        seed = header.seed
    rules = rules_with(_game(header, game), header.options)
    check_players(header.players, rules.players)
    facts = vocabulary(type(rules)).facts
    carried = header.carried
    if carried is not None:
        carried = from_data(
            carried, facts, "a value for carried", pack=rules.pack.origin, closed=True
        )
    return rules.new_game(seed, header.dealer, header.scores, header.hands_scored, carried=carried)


def read_header(line: str) -> Header:
    """The header that a line holds."""
    data = None if line.strip() == "{" else parse_json(line)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise RecordError(
            "This is not the header of a log. Other formats are read by trickengine.records.read."
        )
    version = data.get("version", VERSION)
    if type(version) is int and version != VERSION:
        raise RecordError(
            f"This log has format version {quote(version)}, but this release reads {VERSION}."
            + (" It is from a newer trickengine: upgrade to read it." if version > VERSION else "")
        )
    header: Header = from_data(data, Header, "a valid header", closed=True, error=RecordError)
    return header


_remembered_header = functools.lru_cache(maxsize=128)(read_header)


def _game(header: Header, wanted: type[Rules] | None) -> type[Rules]:
    check_game_class(wanted)
    game = get_game(header.game)
    if wanted is not None and game is not wanted:
        raise RecordError(f"This is a log of {header.game}, not of {wanted.__name__}.")
    if header.rules_version != game.version:
        age = "a newer" if header.rules_version > game.version else "an older"
        raise RecordError(
            f"This log is from {age} version of the rules of {header.game}: "
            f"{quote(header.rules_version)}, where the installed one is {game.version}."
        )
    return game


def _options_of(rules: Rules) -> dict[str, Any]:
    with contextlib.suppress(TypeError, ValueError):
        fields = [field for field in attrs.fields(type(rules)) if field.init]
        options = {field.alias: _as_json(getattr(rules, field.name)) for field in fields}
        if rules_with(type(rules), options) == rules:
            return options
    raise RecordError(f"{quote(rules)} cannot be saved, as JSON cannot hold its options.")


def _as_json(value: object) -> Any:
    if value is None or type(value) in (bool, int):
        return value
    return parse_json(json.dumps(converter.unstructure(value)))
