"""What the tags of a PBN board mean."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from trickengine.cards import CardSet
from trickengine.engine.errors import RecordError, quote
from trickengine.games.bridge import Bridge
from trickengine.games.bridge.facts import Vulnerable
from trickengine.records.formats.board import notation
from trickengine.records.formats.board.model import Board, Outcome
from trickengine.records.formats.board.replay import replay
from trickengine.records.formats.pbn.sections import Footnotes, read_auction, read_play
from trickengine.records.formats.pbn.tags import Tag, Tags, split_boards
from trickengine.records.record import Record

_VULNERABLE: Final[dict[str, Vulnerable]] = {
    **dict.fromkeys(["none", "love", ""], "none"),
    **dict.fromkeys(["all", "both"], "both"),
    "ns": "ns",
    "ew": "ew",
}
# A value that starts with ## holds for later boards too. They must not pile up without end.
_MOST_LASTING: Final = 100
_SHARED_BY_TABLES: Final = ("board", "dealer", "vulnerable", "deal")
_SCORE: Final = re.compile(r"(?:(NS|EW)\s*)?([-+]?[0-9]{1,6})(?:\s+(?:NS|EW)\s*[-+]?[0-9]{1,6})?")


def read_boards(
    lines: Iterable[tuple[int, str]], *, lenient: bool
) -> Iterator[Record | RecordError]:
    """Each board of a file, or the error that refuses it."""
    previous: dict[str, Tag] = {}
    is_empty = True
    for tags in split_boards(lines):
        is_empty = False
        named = previous = _by_name(tags, previous)
        try:
            yield replay(_board(tags, named), lenient=lenient)
        except RecordError as error:
            yield error
    if is_empty:
        raise RecordError("This PBN has no board.")


def _by_name(tags: Tags, previous: dict[str, Tag]) -> dict[str, Tag]:
    """A board's tags by their names in lower case, with what it takes from the board before."""
    lasting = [(name, tag) for name, tag in previous.items() if tag.value.startswith("##")]
    named = dict(lasting[:_MOST_LASTING])
    own: dict[str, Tag] = {}
    for tag in tags.tags[1:]:
        name = tag.key
        if tag.value == "#":
            tag = previous.get(name) or Tag(tag.name, "", tag.line, tag.rows)
        first = own.setdefault(name, tag)
        if first is not tag and name != "note" and (tag.value != first.value or tag.rows):
            sentence = f"The tag {quote(tag.name)} is given twice."
            tags.fault = tags.fault or RecordError(sentence, line=tag.line)
    named |= own
    own.pop("note", None)
    is_same_board = "board" not in own or _value(own, "board") == _value(previous, "board")
    has_a_table = not own.keys().isdisjoint(["auction", "contract"])
    if "deal" not in own and is_same_board and has_a_table and not tags.fault:
        return {name: previous[name] for name in _SHARED_BY_TABLES if name in previous} | named
    return named


def _value(named: dict[str, Tag], name: str) -> str:
    """A tag's value, or nothing where it is unknown."""
    value = named[name].value.removeprefix("##").strip() if name in named else ""
    return "" if value == "?" else value


def _board(tags: Tags, named: dict[str, Tag]) -> Board:
    if tags.fault is not None:
        raise tags.fault
    notes = _comments(tags)
    values = {name: value for name in named if (value := _value(named, name)) and name != "note"}
    if "deal" not in values:
        raise RecordError("This board has no Deal.", line=tags.tags[0].line)
    line = named["deal"].line
    first, hands = _deal(values.pop("deal"), line)
    board = Board(line, first, "none", hands, notes=notes, title=values.pop("event", ""))
    board.players = tuple([values.pop(seat.lower(), "") for seat in notation.SEATS])

    footnotes = Footnotes(tags.tags)
    for name, read in (("auction", read_auction), ("play", read_play)):
        values.pop(name, None)
        if name in named:
            read(named[name], board, footnotes)
    board.notes += footnotes.unused()

    _read_conditions(board, values, named)
    board.stated = _stated(values, named)
    if board.is_in_progress:
        # The result is only the tricks so far, which the play tells.
        board.stated = board.stated._replace(tricks=None)
    for name, value in values.items():
        rows = [row.text for row in named[name].rows if not row.is_comment]
        board.metadata["Board" if name == "board" else named[name].name] = (
            [value, *rows] if rows else value
        )
    return board


def _comments(tags: Tags) -> list[str]:
    """The comments on the board as a whole. Any other text must be under a tag that has rows."""
    comments = []
    for tag in tags.tags:
        if tag.key in ("auction", "play"):
            continue
        for row in tag.rows:
            if row.is_comment:
                comments += [row.text] * bool(row.text)
            elif not tag.key.endswith("table"):
                sentence = f"{quote(row.text)} is neither a tag nor a row of a table."
                raise RecordError(sentence, line=row.line)
    return comments


def _deal(text: str, line: int) -> tuple[int, tuple[CardSet, ...]]:
    """The seat that a deal starts from, and the hands from North on."""
    seat, _, rest = text.partition(":")
    written = rest.split()
    if len(written) != 4 or any(hand != "-" and hand.count(".") != 3 for hand in written):
        raise RecordError(
            "A Deal is a seat, a colon and four hands, each as spades.hearts.diamonds.clubs.",
            line=line,
        )
    first = notation.read_seat(seat, line)
    hands = [CardSet() if h == "-" else notation.read_hand(h.split("."), line) for h in written]
    return first, notation.whole_deal([hands[(seat - first) % 4] for seat in range(4)], line)


def _read_conditions(board: Board, values: dict[str, str], named: dict[str, Tag]) -> None:
    """The dealer and who is vulnerable, which the board's number tells if no tag does."""
    number = notation.board_number(values.get("board", ""))
    if "dealer" in values:
        board.dealer = notation.read_seat(values.pop("dealer"), named["dealer"].line)
    elif board.first_caller is not None:
        board.dealer = board.first_caller
    elif number is not None:
        board.dealer = (number - 1) % 4
    if "vulnerable" not in values:
        board.vulnerable = Bridge().vulnerable_on(number or 1)
        board.warnings.append(f"The vulnerability is not given, and taken as '{board.vulnerable}'.")
        return
    text = values.pop("vulnerable")
    vulnerable = _VULNERABLE.get(text.lower().replace("-", "").replace("/", ""))
    if vulnerable is None:
        sentence = f"Vulnerable is None, NS, EW or All, not {quote(text)}."
        raise RecordError(sentence, line=named["vulnerable"].line)
    board.vulnerable = vulnerable


def _stated(values: dict[str, str], named: dict[str, Tag]) -> Outcome:
    """What the tags say of the outcome. A score in a form that is not read stays in ``values``."""
    contract = declarer = tricks = score = None
    if text := values.pop("contract", ""):
        contract = notation.read_contract(text, named["contract"].line)
    is_played = contract != notation.PASSED_OUT
    if (text := values.pop("declarer", "")) and is_played:
        declarer = notation.read_seat(text.removeprefix("^"), named["declarer"].line)
    if (text := values.pop("result", "")) and is_played:
        tricks = notation.read_tricks(text.removeprefix("^"), named["result"].line)
    match = _SCORE.fullmatch(values.get("score", "").upper())
    if match and (match[1] or declarer is not None):
        # With no side named, it is the declarer's.
        is_ours = match[1] == "NS" if match[1] else declarer in (0, 2)
        score = int(match[2]) if is_ours else -int(match[2])
        del values["score"]
    return Outcome(contract, declarer, tricks, score)
