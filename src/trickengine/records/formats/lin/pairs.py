"""The syntax of LIN: pairs of a key and a value, and which board each belongs to."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import attrs

from trickengine.engine.errors import RecordError, quote

_KEY = re.compile(r"[a-z0-9]{2}")
_MOVES = ("mb", "an", "pc", "mc", "nt")
_OF_A_BOARD = ("qx", "ah", "sv", "md")
# Names and a broadcast's header and results hold until they are given again.
_LASTING = ("pn", "vg", "rs")


class Pair(NamedTuple):
    """``key|value|``, and the line on which it starts."""

    key: str
    value: str
    line: int


@attrs.define
class Pairs:
    """The pairs of one board: those that describe it by their key, and its ``moves`` in order."""

    header: dict[str, Pair] = attrs.Factory(dict)
    moves: list[Pair] = attrs.Factory(list)
    is_under_way: bool = False
    fault: RecordError | None = None

    def is_ended_by(self, key: str) -> bool:
        """Whether a key can only belong to the next board."""
        if "md" not in self.header and not self.is_under_way:
            return False
        is_given = key in self.header and key in (*_OF_A_BOARD, "pn")
        return is_given or key in ("md", "qx", "vg") or (key == "pn" and self.is_under_way)


def split_boards(lines: Iterable[tuple[int, str]]) -> Iterator[Pairs]:
    """The pairs of each board, as soon as the next begins."""
    board, lasting = Pairs(), dict[str, Pair]()
    for pair in _pairs(lines):
        if isinstance(pair, RecordError):
            board.fault = board.fault or pair
            continue
        if board.is_ended_by(pair.key):
            yield attrs.evolve(board, header=lasting | board.header)
            board = Pairs()
        if pair.key == "vg":
            lasting.pop("rs", None)
        if pair.key in _LASTING:
            lasting[pair.key] = pair
        if pair.key in _MOVES:
            board.moves.append(pair)
            board.is_under_way |= pair.key != "nt"
        elif pair.key in (*_OF_A_BOARD, "pn"):
            board.header[pair.key] = pair
    if "md" in board.header or board.is_under_way or board.fault:
        yield attrs.evolve(board, header=lasting | board.header)


def _pairs(lines: Iterable[tuple[int, str]]) -> Iterator[Pair | RecordError]:
    key, start = None, 0
    for number, field, is_closed in _fields(lines):
        if key is not None:
            yield Pair(key, field, start)
            if not is_closed and key in ("mc", "md"):
                yield RecordError(f"The file ends within '{key}', which has no '|'.", line=start)
            key = None
        elif _KEY.fullmatch(field.lower()):
            key, start = field.lower(), number
        elif field:
            # Passing over it alone finds the keys again.
            yield RecordError(
                f"{quote(field)} stands where a key of two letters is due.", line=number
            )


def _fields(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, bool]]:
    """The text between bars, with the line on which it ends and whether a bar ends it."""
    open_parts: list[str] = []
    number = 0
    for number, line in lines:
        *closed, rest = line.split("|")
        for field in closed:
            yield number, " ".join([*open_parts, field]).strip(), True
            open_parts.clear()
        if rest.strip() and not line.startswith("%"):
            open_parts.append(rest.strip())
    if last := " ".join(open_parts).strip("\x1a"):
        yield number, last, False
