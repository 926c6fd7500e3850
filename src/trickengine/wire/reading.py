"""Values from their JSON data. Data of any other shape raises ``TrickEngineError``."""

from collections.abc import Mapping
from typing import Any, TypeVar

import attrs

from trickengine.engine import Action, Event, Facts, HandResult, Rules
from trickengine.engine.errors import (
    IllegalActionError,
    NotationError,
    OptionError,
    TrickEngineError,
)
from trickengine.engine.game.options_json import rules_with
from trickengine.engine.game.registry import check_game_class
from trickengine.engine.values.json_data import from_data
from trickengine.engine.values.notation import vocabulary

A = TypeVar("A", bound=Action)
E = TypeVar("E", bound=Event)
F = TypeVar("F", bound=Facts)
R = TypeVar("R", bound=Rules)


def action_from_dict(data: Mapping[str, Any], game: type[Rules[A, Any, Any]]) -> A:
    """One of a game's actions, by its ``type`` and fields. Like text, it is never a ruling."""
    check_game_class(game, needed=True)
    action: A = _of_game(data, vocabulary(game).action, "an action", game)
    return action


def event_from_dict(data: Mapping[str, Any], game: type[Rules[Any, E, Any]]) -> E:
    """One of a game's events."""
    check_game_class(game, needed=True)
    event: E = _of_game(data, vocabulary(game).event, "an event", game)
    return event


def result_from_dict(data: Mapping[str, Any], game: type[Rules[Any, Any, F]]) -> HandResult[F]:
    """A line of a game's score sheet."""
    check_game_class(game, needed=True)
    kind: Any = HandResult
    result: HandResult[F] = _of_game(data, kind[vocabulary(game).facts], "a result", game)
    return result


def _of_game(data: object, kind: Any, what: str, game: type[Rules]) -> Any:
    return from_data(data, kind, f"{what} of {game.__name__}", pack=vocabulary(game).pack())


def rules_from_dict(data: Mapping[str, Any], game: type[R]) -> R:
    """A game under these options. Those left out have their defaults. Raises ``OptionError``."""
    check_game_class(game, needed=True)
    return rules_with(
        game, from_data(data, dict[str, Any], f"a set of options for {game.__name__}")
    )


@attrs.frozen
class _Sent:
    code: str
    message: str
    details: dict[str, Any]


def error_from_dict(data: Mapping[str, Any]) -> TrickEngineError:
    """An error of the class that its code tells. Its ``details`` stay plain JSON data."""
    sent: _Sent = from_data(data, _Sent, "an error")
    if sent.code == OptionError.code:
        named = from_data(sent.details.get("options"), tuple[str, ...], "the options of an error")
        return OptionError(sent.message, options=named)
    if sent.code not in (NotationError.code, "bad_input"):
        return IllegalActionError(sent.code, sent.message, sent.details)
    error = (NotationError if sent.code == NotationError.code else TrickEngineError)(sent.message)
    error.details = sent.details
    return error
