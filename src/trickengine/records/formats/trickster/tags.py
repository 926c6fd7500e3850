"""The lines of a Trickster record, and the cards in them.

The format has no specification. An entry that no known record explains is refused.
"""

import re
from collections.abc import Iterator

import attrs

from trickengine.cards import JOKER, Card
from trickengine.cards.suits import tidy
from trickengine.engine.errors import RecordError, quote

SEAT_LETTERS = "NESW"
# A real record has about 30 lines, of under 200 characters.
_LONGEST = 64 << 10
# Older exports leave a closing bracket off.
_TAG = re.compile(r'\[\s*([A-Za-z]\w*)\s*"(.*)"\s*\]?')
_CARD = re.compile(r"([CDHS])([2-9TJQKA])|J[HL]")
_WITH_ROWS = ("auction", "play")
_REPEATED = ("cardsadded", "cardsremoved", "cardspassed")


@attrs.frozen
class Entry:
    """A tag's value, or a row. ``source`` is its whole line."""

    text: str
    line: int
    source: str

    def refusal(self, why: str) -> RecordError:
        """An error that quotes this entry."""
        return RecordError(f"{quote(self.source)} cannot be read: {why}.", line=self.line)

    def seat(self, text: str) -> int:
        """A seat that this entry names."""
        letter = tidy(text)
        if len(letter) != 1 or letter not in SEAT_LETTERS:
            raise self.refusal(f"{quote(text)} is not N, E, S or W")
        return SEAT_LETTERS.index(letter)

    def cards(self, text: str) -> list[Card]:
        """Cards that this entry runs together, each with its suit first."""
        run = "".join(tidy(text).split()).replace("10", "T")
        cards = []
        for start in range(0, len(run), 2):
            match = _CARD.fullmatch(run, start, start + 2)
            if match is None:
                word = quote(run[start : start + 2])
                raise self.refusal(f"{word} is not a card, which has its suit first, as in HT")
            cards.append(Card(match[2] + match[1]) if match[1] else JOKER)
        return cards


@attrs.frozen
class Tag(Entry):
    """A line ``[Name "value"]``, with the rows under it."""

    name: str
    rows: list[Entry] = attrs.Factory(list)


class Tags:
    """The tags of a record, by name in any letter case. Those never asked for are ``unread``."""

    def __init__(self, text: str) -> None:
        if len(text) > _LONGEST:
            raise RecordError(f"A hand record is limited to {_LONGEST >> 10} KiB.")
        self.unread: dict[str, list[Tag]] = {}
        for tag in _tags(text):
            same = self.unread.setdefault(tag.name.lower(), [])
            if same and tag.name.lower() not in _REPEATED:
                raise tag.refusal("the tag is given twice, and a record holds one hand")
            same.append(tag)

    def each(self, name: str) -> list[Tag]:
        """Every tag of this name that has a value."""
        return [tag for tag in self.unread.pop(name.lower(), []) if tag.text or tag.rows]

    def one(self, name: str) -> Tag | None:
        """The tag of this name, if it is there."""
        return next(iter(self.each(name)), None)


def _tags(text: str) -> Iterator[Tag]:
    tag = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("%"):
            continue
        row = Entry(line, number, line)
        if match := _TAG.fullmatch(line):
            value = re.sub(r'\\(["\\])', r"\1", match[2])
            tag = Tag(value.strip(), number, line, match[1])
            yield tag
        elif line.startswith("["):
            raise row.refusal('a tag is written [Name "value"]')
        elif tag is None or tag.name.lower() not in _WITH_ROWS:
            raise row.refusal("only Auction and Play have rows")
        else:
            tag.rows.append(row)
