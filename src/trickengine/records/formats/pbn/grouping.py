"""Which tags make up a board: where one ends, and what it takes from those before it.

The standard ends a board at a blank line. Real files have those within a board too, and none
between two, so a board is known to have ended only when a tag comes that it cannot have twice.
"""

from collections.abc import Iterable, Iterator
from typing import Final, final

from trickengine.engine.errors import RecordError, quote
from trickengine.records.formats.pbn.tags import SECTIONS, Tag

_OF_A_DEAL: Final = ("board", "dealer", "vulnerable", "deal")
_OF_THE_GAME: Final = frozenset([*_OF_A_DEAL, *SECTIONS, "declarer", "contract", "result"])
_ONCE: Final = _OF_THE_GAME | {"north", "east", "south", "west"}
_OF_A_TABLE: Final = ("auction", "contract")
# Earlier values must not pile up without end.
_MOST_REMEMBERED: Final = 200


def split_boards(tags: Iterable[Tag]) -> Iterator[list[Tag]]:
    """The tags of each board, of which the first is nameless and has what precedes them."""
    board = _Gathering()
    try:
        for tag in tags:
            if start := board.add(tag):
                yield board.split_at(start)
    except RecordError as error:
        damage = error
    else:
        yield board.tags
        return
    # The file breaks off, which should not cost the last whole board.
    if board.gaps and "deal" in board.first:
        yield board.split_at(board.gaps[-1])
    raise damage


@final
class _Gathering:
    """The tags so far. All else is places among them: of each name, and of those after a gap."""

    def __init__(self) -> None:
        self.tags: list[Tag] = []
        self.gaps: list[int] = []
        self.first: dict[str, int] = {}
        self._again: dict[str, int] = {}

    def add(self, tag: Tag) -> int:
        """Take a tag. If it shows that another board has begun, return the place where."""
        tags, first, key = self.tags, self.first, tag.key
        place, is_new = len(tags), key not in first
        if tags and tags[-1].gap is not None and not (is_new and key in SECTIONS):
            self.gaps.append(place)
        tags.append(tag)
        if not is_new:
            self._again[key] = place
            return (self._after_gap(first[key]) or self._joined()) if key in _ONCE else 0
        first[key] = place
        if key == "deal" and "auction" in first:
            return self._after_gap(first["auction"])
        if key == "deal" and "contract" not in first:
            self.gaps.clear()
        return 0

    def _after_gap(self, earlier: int) -> int:
        """The latest gap since an ``earlier`` tag, or one before it if a heading lies between."""
        start = 0
        for gap in reversed(self.gaps):
            keys = [tag.key for tag in self.tags[gap:start]]
            is_heading = _ONCE.isdisjoint(keys) and any(self.first[key] < gap for key in keys)
            if gap <= earlier or (start and not is_heading):
                break
            start = gap
        return start

    def _joined(self) -> int:
        """With no gap, it takes another deal, or the same one at another table."""
        tags, first, again = self.tags, self.first, self._again
        if "deal" not in again:
            return 0
        deals = [tags[first["deal"]].value.strip(), tags[again["deal"]].value.strip()]
        is_another = all(deals) and deals[0] != deals[1]
        for key in ("deal",) if is_another else _OF_A_TABLE:
            if key in again:
                after, start = max(first[key], first["deal"]), min(again[key], again["deal"])
                if start > after:
                    return self._start_between(after, start)
        return 0

    def _start_between(self, after: int, start: int) -> int:
        opening = self._again.get(self.tags[1].key, 0)
        if after < opening <= start:
            return opening
        while start - 1 > after and self.first[self.tags[start - 1].key] < start - 1:
            start -= 1
        return start

    def split_at(self, start: int) -> list[Tag]:
        """The tags before a place. Those from there on stay."""
        ended, rest = self.tags[:start], self.tags[start:]
        last = ended[-1]
        gap = len(last.rows) if last.gap is None else last.gap
        opening = Tag("", "", rest[0].line, last.rows[gap:])
        del last.rows[gap:]
        self.tags, self.gaps, self.first, self._again = [], [], {}, {}
        for tag in [opening, *rest]:
            self.add(tag)
        return ended


@final
class Inheritance:
    """What the boards so far hand on to the next."""

    def __init__(self) -> None:
        self._latest: Final[dict[str, Tag]] = {}
        self._lasting: Final[set[str]] = set()
        self._previous: dict[str, Tag] = {}

    def by_name(self, tags: list[Tag], warnings: list[str]) -> dict[str, Tag]:
        """A board's tags by their keys. Of two with one name, the first that says something."""
        own: dict[str, Tag] = {}
        repeats: dict[str, Tag] = {}
        settled = {"", "note"}
        for tag in tags:
            key, is_lasting = tag.key, tag.value.startswith("##")
            if key not in settled:
                own[key] = tag = self._resolved(tag)
                # A value with ## may be the file's heading, which the board then overrides.
                if not is_lasting and _content(tag):
                    settled.add(key)
            elif key in _OF_THE_GAME and _content(tag):
                repeats.setdefault(key, tag)
        warnings += [
            f"{tag.name} is given as {quote(own[key].value)}, and again on line {tag.line} as "
            f"{quote(tag.value)}. The first one counts."
            for key, tag in repeats.items()
            if tag.value != "#" and _content(tag) != _content(own[key])
        ]
        named = {key: self._latest[key] for key in sorted(self._lasting)} | own
        if _is_second_table(own, self._previous):
            shared = {key: tag for key, tag in self._previous.items() if key in _OF_A_DEAL}
            named = shared | named
        self._previous = named
        return named

    def _resolved(self, tag: Tag) -> Tag:
        latest, key, value = self._latest, tag.key, tag.value
        earlier = latest.pop(key, None)
        if value == "#":
            value = "" if earlier is None else earlier.value
        elif value.startswith("##"):
            value = value[2:]
            self._lasting.add(key)
        # A value is handed on without its section.
        latest[key] = Tag(tag.name, value, tag.line, []) if tag.rows or value != tag.value else tag
        if len(latest) > _MOST_REMEMBERED:
            oldest = next(iter(latest))
            del latest[oldest]
            self._lasting.discard(oldest)
        return tag if value == tag.value else Tag(tag.name, value, tag.line, tag.rows)


def value_of(tag: Tag | None) -> str:
    """A tag's value, or nothing where it is unknown."""
    value = "" if tag is None else tag.value.strip()
    is_unknown = value == "?" or (value == "-" and tag is not None and tag.key != "vulnerable")
    return "" if is_unknown else value


def _content(tag: Tag) -> str:
    return " ".join([row.text for row in tag.section()]) if tag.key in SECTIONS else value_of(tag)


def _is_second_table(own: dict[str, Tag], previous: dict[str, Tag]) -> bool:
    for key in ("board", "deal"):
        if key in own and value_of(own[key]) != value_of(previous.get(key)):
            return False
    follows_a_deal = bool(value_of(previous.get("board")) or value_of(previous.get("deal")))
    return follows_a_deal and any(key in own for key in _OF_A_TABLE)
