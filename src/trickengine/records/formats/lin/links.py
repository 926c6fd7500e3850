"""The LIN within links to Bridge Base's hand viewer. A link is only read, and never fetched."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote, unquote_plus

from trickengine.engine.errors import RecordError
from trickengine.records.formats.lin import LINK
from trickengine.records.formats.lin.boards import read_boards
from trickengine.records.record import Record

_LIN = re.compile(r"(?:^|[&;])lin=", re.IGNORECASE)
_NEXT_PARAMETER = re.compile(r"&(?:amp;)?\w+=")
_BAR = re.compile(r"\||%7C", re.IGNORECASE)


def read_links(
    lines: Iterable[tuple[int, str]], *, lenient: bool
) -> Iterator[Record | RecordError]:
    """The boards of each link in a text, or the error that refuses it."""
    for number, query in _queries(lines):
        try:
            yield from read_boards([(number, _lin_in(query, number))], lenient=lenient)
        except RecordError as error:
            error.line = number
            yield error


def _queries(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """What follows the ``?`` of each link. One that a mail program has wrapped is joined again."""
    start, parts = 0, list[str]()
    for number, line in lines:
        before, *queries = LINK.split(line)
        if parts and not queries and _BAR.search(before):
            parts.append(before.strip())
            continue
        for query in queries or [None]:
            if parts:
                yield start, "".join(parts)
            start, parts = number, [] if query is None else [query.rstrip()]
    if parts:
        yield start, "".join(parts)


def _lin_in(query: str, line: int) -> str:
    found = _LIN.search(query)
    if found is None:
        raise RecordError("This link has no 'lin=', so its board is not in it.", line=line)
    text = _NEXT_PARAMETER.split(query[found.end() :], maxsplit=1)[0]
    # Where the bars are not escaped, neither is the plus of an explanation such as "5+ hearts".
    decode = unquote if "|" in text else unquote_plus
    try:
        pairs, bar, rest = decode(text, errors="strict").rpartition("|")
    except UnicodeDecodeError:
        raise RecordError("The escapes of this link are not UTF-8.", line=line) from None
    # A sentence may go on after the link.
    return pairs + bar + re.split(r"\W", rest, maxsplit=1)[0]
