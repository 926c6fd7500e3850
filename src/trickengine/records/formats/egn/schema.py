"""Where a file that we write goes past EGN's published schemas.

The calls and cards always fit. What may not is whatever people wrote: metadata and annotations.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any

from trickengine.engine.errors import quote

Check = Callable[[Any, str], Iterator[str]]
"""Given a value and what it is called, yields each end of "EGN's schema allows ..." it breaks."""

_DATE = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?)?)?", re.ASCII
)


def _only(allowed: str, fits: Callable[[Any], bool]) -> Check:
    def check(value: Any, what: str) -> Iterator[str]:
        if not fits(value):
            yield f"only {allowed} as {what}, not {quote(value)}"

    return check


def _one_of(*words: str) -> Check:
    return _only(f"one of {', '.join(words)}", lambda value: value in words)


def _text(most: int, called: str = "") -> Check:
    def check(value: Any, what: str) -> Iterator[str]:
        if not isinstance(value, str):
            yield f"only text as {called or what}, not {quote(value)}"
        elif len(value) > most:
            yield f"only {most} characters in {called or what}"

    return check


def _list(item: Check, most: int | None = None, items: str = "") -> Check:
    def check(value: Any, what: str) -> Iterator[str]:
        if not isinstance(value, list):
            yield f"only a list as {what}, not {quote(value)}"
            return
        if most is not None and len(value) > most:
            yield f"only {most} {items or f'items in {what}'}"
        for each in value:
            yield from item(each, f"an item of {what}")

    return check


def _object(keys: Mapping[str, Check], *required: str, others: Check | None = None) -> Check:
    def check(value: Any, what: str) -> Iterator[str]:
        if not isinstance(value, dict):
            yield f"only an object as {what}, not {quote(value)}"
            return
        yield from (f"{what} only with its '{key}'" for key in required if key not in value)
        unknown = [] if others else [key for key in value if key not in keys]
        if unknown:
            yield f"no key {' or '.join(map(quote, unknown[:8]))} in {what}"
        for key, each in value.items():
            if inner := keys.get(key, others):
                yield from inner(each, quote(key))

    return check


def _anything(value: Any, what: str) -> Iterator[str]:
    yield from ()


def _is_date(value: object) -> bool:
    match = _DATE.fullmatch(value) if isinstance(value, str) and len(value) <= 64 else None
    if match is None:
        return value == ""
    try:
        datetime.fromisoformat(f"{match[1]}T{match[2] or '00:00'}")
    except ValueError:
        return False
    return True


def _name_or_player(value: Any, what: str) -> Iterator[str]:
    return _object(_PLAYER, "name")(value, what) if isinstance(value, dict) else _NAME(value, what)


_SHORT = _text(64)
_NAME = _text(64, "a name")
_PLAYER = {
    "id": _SHORT,
    "name": _NAME,
    "playerIds": _list(_object({"id": _SHORT, "source": _SHORT}, "id", "source"), 10),
}
_HEADING = {
    "title": _text(128, "a title"),
    "description": _text(1024, "a description"),
    "date": _only("a date such as 2026-03-06 or 2026-03-06T20:00", _is_date),
}
_NOTES = _object({}, others=_list(_text(1024, "an annotation"), 50, "notes on one action"))
_PHASES = _list(_object({"callAnnotations": _NOTES, "playAnnotations": _NOTES}, others=_anything))
_LINES = _list(_object({"phases": _PHASES}, others=_anything))
_DEAL = _object({"phases": _PHASES, "alternativeLines": _LINES}, others=_anything)
_ABOUT_A_GAME = {
    **_HEADING,
    "gameId": _SHORT,
    "players": _list(_name_or_player),
    "teamNames": _list(_NAME, 2),
    "initialScore": _anything,
    "finalScore": _list(_only("a whole number", lambda value: type(value) is int), 2),
    "ruleset": _anything,
}
_GAME = _object(
    {"metadata": _object(_ABOUT_A_GAME), "deals": _list(_DEAL, 100, "deals")}, others=_anything
)

_TEAM = {"id": _SHORT, "name": _NAME, "playerIds": _list(_SHORT), "color": _text(32)}
_MATCH_FORMAT = {
    "type": _one_of(
        *("BEST_OF_N", "PROGRESSIVE", "ROUND_ROBIN", "CUSTOM", "FIXED_GAMES", "TARGET_SCORE"),
        *("ELIMINATION", "SWISS", "TIMED", "SINGLE_GAME", "DUPLICATE"),
    ),
    "target": _only("a whole number from 1", lambda value: type(value) is int and value > 0),
    "parameters": _object({}, others=_SHORT),
}
_RESULT = {
    "status": _one_of("COMPLETED", "IN_PROGRESS", "FORFEIT", "DRAW"),
    "winner": _list(_only("text", lambda value: isinstance(value, str))),
    "scores": _object({}, others=_only("a number", lambda value: type(value) in (int, float))),
}
_ABOUT_A_MATCH = {
    **_HEADING,
    "matchId": _SHORT,
    "players": _list(_object(_PLAYER, "id", "name")),
    "teams": _list(_object(_TEAM, "id", "name")),
    "matchFormat": _object(_MATCH_FORMAT, "type"),
    "result": _object(_RESULT),
}


def game_warnings(game: Mapping[str, Any]) -> list[str]:
    """A sentence for each thing in a game that its schema does not allow."""
    return _sentences(_GAME(game, "a game"))


def match_warnings(about: Mapping[str, Any]) -> list[str]:
    """The same, for the metadata of a match."""
    return _sentences(_object(_ABOUT_A_MATCH)(about, "the metadata of a match"))


def _sentences(broken: Iterator[str]) -> list[str]:
    return [
        f"EGN's schema allows {what}. All is kept, but other programs may object."
        for what in broken
    ]
