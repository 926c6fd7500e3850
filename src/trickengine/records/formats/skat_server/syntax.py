"""From lines to games, and from a game to its properties, such as ``ID[727]``."""

import re
from collections.abc import Iterator

import attrs

from trickengine.engine.errors import RecordError, quote
from trickengine.records.files.lines import Lines

MAX_GAME = 16 << 10
"""Characters in a game. A real one has under a thousand."""

_OPENING, _CLOSING = "(;", re.compile(r";?\s*\)")
_AFTER_A_GAME = re.compile(r"(?<=\] ;\))|(?<=\];\))")
_REMAINS_OF_A_GAME = re.compile(r"[A-Z0-9]\[|;\)")
_PROPERTY = re.compile(r"\s*([A-Za-z][A-Za-z0-9]*)\s*\[([^\]\\]*(?:\\.[^\]\\]*)*)\]")
_ESCAPE = re.compile(r"\\([\]\\])")


@attrs.define
class GameText:
    """A game from its first ``line`` on, perhaps after some prose."""

    line: int
    text: str
    follows_prose: bool


def game_texts(lines: Lines) -> Iterator[GameText]:
    """Each game, whole or damaged. One that an editor has wrapped is joined again."""
    game, prose = None, False
    for number, line in lines:
        for part in map(str.strip, _AFTER_A_GAME.split(line)):
            if part.startswith(_OPENING) or (game is None and _REMAINS_OF_A_GAME.search(part)):
                if game is not None:
                    yield game
                game, prose = GameText(number, part, prose), False
            elif game is None:
                prose = prose or bool(part)
            elif part and len(game.text) <= MAX_GAME:
                game.text += " " + part
            if game is not None and part.endswith(";)"):
                yield game
                game = None
    if game is not None:
        yield game


def properties(text: str) -> dict[str, str]:
    """The properties of one game, by their names in upper case."""
    if len(text) > MAX_GAME:
        raise RecordError(f"The game is larger than the limit of {MAX_GAME >> 10} KiB.")
    if not text.startswith(_OPENING):
        raise RecordError(f"A game begins with '(;', not with {quote(text)}.")
    found: dict[str, str] = {}
    position = len(_OPENING)
    while match := _PROPERTY.match(text, position):
        name, value = match[1].upper(), match[2].strip()
        if name == "GM" and value.lower() != "skat":
            raise RecordError(f"This is SGF of another game than Skat: its GM is {quote(value)}.")
        if name in found:
            raise RecordError(f"The game has {quote(name)} twice.")
        found[name] = _ESCAPE.sub(r"\1", value) if "\\" in value else value
        position = match.end()
    rest = text[position:].strip()
    if not _CLOSING.fullmatch(rest):
        if not text.endswith(")") and "]" not in rest and ")" not in rest:
            raise RecordError("The game is cut off: it does not end with ';)'.")
        raise RecordError(f"A property such as ID[727] was expected, not {quote(rest)}.")
    return found
