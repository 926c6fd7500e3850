"""The game and the options of a Trickster record."""

from typing import Any

from trickengine.engine.errors import OptionError, RecordError, quote
from trickengine.games.euchre import Euchre
from trickengine.records.files.text import parse_json
from trickengine.records.formats.trickster.tags import Tag, Tags

_OPTIONS = {
    "stickthedealer": "stick_the_dealer",
    "defendalone": "defend_alone",
    "gounder": "go_under",
    "allownotrump": "no_trump",
    "callforbest": "partners_best",
    "alonetake5": "alone_must_take_five",
    "withjoker": "joker",
    "gameoverscore": "target",
    "decksize": "lowest_rank",
}
_LOWEST_RANKS = {24: 9, 28: 8, 32: 7}
_NOT_RULES = ("nowatching", "nosuggestions")


def read_rules(tags: Tags) -> Euchre:
    """The rules. Another game, or an option that we lack, is refused by name."""
    game = tags.one("GameCode")
    if game and game.text.lower() != "euchre":
        sentence = f"This is a record of {quote(game.text)}. Of Trickster's games we read Euchre."
        raise RecordError(sentence, line=game.line)
    tag = tags.one("GameOptionsJson")
    if tag is None:
        return Euchre()
    given = parse_json(tag.text, tag.line)
    if not isinstance(given, dict):
        raise tag.refusal("the options must be a JSON object")
    lacking = [key for key in given if key.lower() not in (*_OPTIONS, *_NOT_RULES)]
    if lacking:
        # Another variation brings many options with it, and is the cause of them all.
        key = "variation" if "variation" in lacking else lacking[0]
        sentence = f"The option {quote(key)}, set to {quote(given[key])}, is a rule that we lack."
        raise RecordError(sentence, line=tag.line)
    options: dict[str, Any] = {}
    for key in given:
        if name := _OPTIONS.get(key.lower()):
            value = _read_option(tag, key, name, given[key])
            if options.setdefault(name, value) != value:
                raise tag.refusal(f"the option {quote(key)} is given twice")
    return Euchre(**options)


def _read_option(tag: Tag, key: str, name: str, value: Any) -> Any:
    """The value of our option. A refusal names the key as the record has it."""
    refusal = f"The option {quote(key)}, set to {quote(value)}, cannot be played"
    if name == "lowest_rank":
        if type(value) is not int or value not in _LOWEST_RANKS:
            raise RecordError(f"{refusal}: the pack has 24, 28 or 32 cards.", line=tag.line)
        return _LOWEST_RANKS[value]
    try:
        Euchre(**{name: value})
    except OptionError as error:
        raise RecordError(f"{refusal}: {error}", line=tag.line) from None
    return value
