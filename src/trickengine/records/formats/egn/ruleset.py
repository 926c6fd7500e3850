"""EGN's ``ruleset``, and the options that it stands for."""

from typing import Any

import attrs

from trickengine.engine import Rules
from trickengine.engine.errors import OptionError, RecordError, quote
from trickengine.games.euchre import Euchre
from trickengine.records.formats.egn.fields import read_value, tidied

# For each key, our option and EGN's default.
_OPTIONS: dict[str, tuple[str, Any]] = {
    "std": ("stick_the_dealer", True),
    "canadian": ("canadian_loner", False),
    "loner_lead": ("loner_lead", "LEFT_OF_DEALER"),
    "winning_score": ("target", 10),
    "num_deals": ("hands", 0),
    "loner_march_score": ("lone_march_points", 4),
    "loner_euchred_score": ("lone_euchre_points", 2),
    "min_rank": ("lowest_rank", 9),
    "allow_no_trump": ("no_trump", False),
    "joker": ("joker", False),
    "defend_alone": ("defend_alone", False),
    "partners_best": ("partners_best", False),
    "go_under": ("go_under", False),
}
_ALWAYS_WRITTEN = ("std", "canadian", "loner_lead")
_NOT_PLAYED = {"farmers": False, "fast_break": False, "four_trick_tokens": False, "num_players": 4}


def read_ruleset(data: dict[str, Any]) -> Euchre:
    """The rules. A key or a value that we have no option for is refused by name."""
    for key, usual in _NOT_PLAYED.items():
        if (value := _read_key(data, key, usual)) != usual:
            setting = str(value).lower() if isinstance(value, bool) else quote(value)
            raise RecordError(f"The ruleset has {key}: {setting}, a rule that trickengine lacks.")
    options = {name: _read_option(data, key) for key, (name, _) in _OPTIONS.items()}
    for key, value in data.items():
        if key not in (*_OPTIONS, *_NOT_PLAYED) and value is not None:
            raise RecordError(f"The ruleset has {quote(key)}, a rule that trickengine lacks.")
    if options["hands"]:
        options["target"] = None
    try:
        return Euchre(**options)
    except OptionError as error:
        raise RecordError(f"The ruleset cannot be played: {error}") from None


def _read_key(data: dict[str, Any], key: str, default: Any) -> Any:
    value = tidied(data.get(key), key)
    return default if value is None else read_value(value, type(default), f"the ruleset's {key}")


def _read_option(data: dict[str, Any], key: str) -> Any:
    name, default = _OPTIONS[key]
    value = _read_key(data, key, default)
    if name in ("target", "hands"):
        value = value or None
    option: dict[str, Any] = {name: value.lower() if isinstance(value, str) else value}
    try:
        Euchre(**option)
    except OptionError as error:
        raise RecordError(f"The ruleset's {key} cannot be played: {error}") from None
    return option[name]


def write_ruleset(rules: Rules, hands_scored: int) -> dict[str, Any]:
    """The ruleset of a game taken up after so many hands. Refuses what EGN cannot express."""
    if not isinstance(rules, Euchre) or type(rules) is not Euchre:
        raise RecordError(f"EGN holds only games of Euchre, and this is {type(rules).__name__}.")
    expressed = [name for name, _ in _OPTIONS.values()]
    for option in rules.options():
        value = getattr(rules, option.name)
        if option.name not in expressed and value != option.default:
            raise RecordError(f"EGN cannot express the option {option.name}={value}.")
    if (rules.target is None) == (rules.hands is None):
        raise RecordError(
            f"EGN cannot express target={rules.target} with hands={rules.hands}: "
            "its games have exactly one of the two."
        )
    if rules.hands is not None:
        rules = attrs.evolve(rules, hands=rules.hands - hands_scored)
    ruleset = {}
    for key, (name, default) in _OPTIONS.items():
        value = getattr(rules, name)
        if key in _ALWAYS_WRITTEN or value not in (None, default):
            ruleset[key] = value.upper() if isinstance(value, str) else value
    return ruleset
