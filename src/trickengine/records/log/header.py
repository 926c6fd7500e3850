"""The first line of a log: from a record, and back to the start of its game."""

import contextlib
import functools
import json
import os
import re
from typing import Any

import attrs
import cattrs

from trickengine.engine.errors import RecordError, TrickEngineError, UnknownGameError, quote
from trickengine.engine.game.registry import check_game_class, get_game, registered_name
from trickengine.engine.game.rules import Rules
from trickengine.engine.match.state import State, start_of
from trickengine.engine.values.json_data import converter
from trickengine.engine.values.notation import vocabulary
from trickengine.records.files.text import parse_json
from trickengine.records.log.lines import Header, structure
from trickengine.records.record import Record, check_players

FORMAT = "trickengine"
VERSION = 1

_SEED = '"seed": "'
_MARKER = re.compile(rf'\s*\{{[^\n]*?"format"\s*:\s*"{FORMAT}"')


def is_log(text: str) -> bool:
    """Whether clean text says that it is a log, though it may be a broken one."""
    return _MARKER.match(text) is not None


def header_of(record: Record) -> Header:
    """The header of a record. Refuses rules that would load as anything else."""
    start = start_of(record.state)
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
    before, _, rest = line.partition(_SEED)
    seed, _, after = rest.partition('"')
    known = _but_for_seed(before, after) if seed.isalnum() and len(line) < 2000 else None
    if known is not None and type(known[1]) is _game(known[0], game):
        header, rules = known
    else:
        header, rules = _with_rules(line, game)
        seed = header.seed
    start = (seed, header.dealer, header.scores, header.hands_scored)
    if header.carried is None:
        return rules.new_game(*start)
    return rules.new_game(*start, carried=_carried(header.carried, rules))


def _carried(data: dict[str, Any], rules: Rules) -> Any:
    facts = vocabulary(type(rules)).facts
    for key in data.keys() - {field.alias for field in attrs.fields(facts)}:
        raise RecordError(f"'carried' has an unknown key, {quote(key)}.")
    try:
        return converter.structure(data, facts)
    except (TypeError, ValueError, LookupError, AttributeError):
        raise RecordError(f"'carried' cannot be {quote(data)}.") from None


@functools.lru_cache(maxsize=128)
def _but_for_seed(before: str, after: str) -> tuple[Header, Rules] | None:
    """A header costs as much to read as a hand, and those of one batch differ only in the seed."""
    # If this comes out as the seed, the gap is where the seed goes, and not in the metadata.
    probe = os.urandom(16).hex()
    try:
        header, rules = _with_rules(f'{before}{_SEED}{probe}"{after}', None)
    except TrickEngineError:
        return None
    return (header, rules) if header.seed == probe else None


def _with_rules(line: str, game: type[Rules] | None) -> tuple[Header, Rules]:
    header = read_header(line)
    rules = _rules(_game(header, game), header.options)
    check_players(header.players, rules.players)
    return header, rules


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
    return structure(data, Header)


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
        if _rules(type(rules), options) == rules:
            return options
    raise RecordError(f"{quote(rules)} cannot be saved, as JSON cannot hold its options.")


def _as_json(value: object) -> Any:
    if value is None or type(value) in (bool, int):
        return value
    return parse_json(json.dumps(converter.unstructure(value)))


def _rules(game: Any, options: dict[str, Any]) -> Rules:
    values = tuple(options.values())
    try:
        hash(values)
    except TypeError:
        return _build_rules(game, tuple(options), *values)
    return _known_rules(game, tuple(options), *values)


def _build_rules(game: type[Rules], names: tuple[str, ...], *values: object) -> Rules:
    """Rules from options in JSON. Those left out have their defaults."""
    options = dict(zip(names, values, strict=True))
    for option in game.options():
        field = getattr(attrs.fields(game), option.name)
        if field.alias in options:
            options[field.alias] = _from_json(options[field.alias], field, option.choices)
    try:
        return game(**options)
    except (TypeError, ValueError) as error:
        # A plugin's own validators need not raise our errors.
        ours = isinstance(error, TrickEngineError)
        raise RecordError(str(error) if ours else f"Bad options: {quote(str(error))}.") from None


def _from_json(value: object, field: "attrs.Attribute[Any]", choices: tuple[Any, ...]) -> object:
    """The value of an option that JSON has no type for, such as a suit or a tuple."""
    for choice in choices:
        with contextlib.suppress(TypeError, ValueError):
            written = _as_json(choice)
            if type(written) is type(value) and written == value:
                return choice
    # A declared option checks itself. A plain attrs field has only its type.
    if field.validator is not None and field.metadata:
        return value
    try:
        return converter.structure(value, field.type or Any)
    except cattrs.errors.StructureHandlerNotFoundError:
        return value
    except (TypeError, ValueError, LookupError, AttributeError):
        raise RecordError(f"{field.alias} cannot be {quote(value)}.") from None


# Checking options costs more than replaying a hand. Typed, or true would pass for 1.
_known_rules = functools.lru_cache(maxsize=64, typed=True)(_build_rules)
