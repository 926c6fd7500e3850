"""The game and the options of a Trickster record."""

from typing import Any

from trickengine.engine.errors import OptionError, RecordError, quote
from trickengine.games.euchre import Euchre
from trickengine.records.text import parse_json
from trickengine.records.trickster.tags import Tags

_OPTIONS = {
    "stickthedealer": "stick_the_dealer",
    "defendalone": "defend_alone",
    "gounder": "go_under",
    "allownotrump": "no_trump",
    "callforbest": "partners_best",
    "alonetake5": "alone_must_take_five",
    "withjoker": "joker",
    "gameoverscore": "target",
}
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
    options: dict[str, Any] = {}
    for key, value in given.items():
        if key.lower() in _OPTIONS:
            options[_OPTIONS[key.lower()]] = value
        elif key.lower() not in _NOT_RULES:
            sentence = f"The option {quote(key)}, set to {quote(value)}, is a rule that we lack."
            raise RecordError(sentence, line=tag.line)
    try:
        return Euchre(**options)
    except OptionError as error:
        raise RecordError(f"The options cannot be played: {error}", line=tag.line) from None
