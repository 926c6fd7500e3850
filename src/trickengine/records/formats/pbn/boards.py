"""What the tags of a PBN board mean."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from trickengine.engine.errors import RecordError, quote
from trickengine.games.bridge.facts import Vulnerable
from trickengine.records.files.text import parse_json
from trickengine.records.formats.board import notation
from trickengine.records.formats.board.model import Board, Outcome
from trickengine.records.formats.board.replay import replay
from trickengine.records.formats.pbn.grouping import Inheritance, split_boards, value_of
from trickengine.records.formats.pbn.sections import Footnotes, read_auction, read_play
from trickengine.records.formats.pbn.tags import SECTIONS, Tag, read_tags
from trickengine.records.record import Record

# The tags that every board has, in the order that the standard gives them.
ROSTER: Final = (
    *("Event", "Site", "Date", "Board", "West", "North", "East", "South", "Dealer", "Vulnerable"),
    *("Deal", "Scoring", "Declarer", "Contract", "Result"),
)
_WITH_NO_SECTION: Final = frozenset(["", "note", *[name.lower() for name in ROSTER]])
_VULNERABLE: Final[dict[str, Vulnerable]] = {
    **dict.fromkeys(["none", "love", ""], "none"),
    **dict.fromkeys(["all", "both"], "both"),
    "ns": "ns",
    "ew": "ew",
}
_SCORE: Final = re.compile(r"(?:(NS|EW)\s*)?([-+]?[0-9]{1,6})(?:\s+(?:NS|EW)\s*[-+]?[0-9]{1,6})?")
_BY_SIDE: Final = re.compile(r"(NS|EW)([^A-Z]+)(?:(?!\1)(NS|EW)([^A-Z]+))?")
_PART_SCORE: Final = re.compile(r"(?:.*[\s/])?([1-9]?0)\s*")


def read_boards(
    lines: Iterable[tuple[int, str]], *, lenient: bool
) -> Iterator[Record | RecordError]:
    """Each board of a file, or the error that refuses it."""
    inheritance, is_empty = Inheritance(), True
    for tags in split_boards(read_tags(lines)):
        warnings: list[str] = []
        named = inheritance.by_name(tags, warnings)
        faults = [tag.fault for tag in tags if tag.fault is not None]
        # Some programs begin with an empty board, to carry a heading.
        if faults or any(
            value_of(named.get(key)) for key in ("board", "deal", "auction", "contract")
        ):
            is_empty = False
            try:
                yield (
                    faults[0] if faults else replay(_board(tags, named, warnings), lenient=lenient)
                )
            except RecordError as error:
                yield error
    if is_empty:
        raise RecordError("This PBN has no board, as it has no Deal.")


def _board(tags: list[Tag], named: dict[str, Tag], warnings: list[str]) -> Board:
    values = {key: value for key, tag in named.items() if (value := value_of(tag))}
    if "deal" in values:
        line = named["deal"].line
        board = Board(line, *_deal(values.pop("deal"), line))
    elif "auction" in values or "contract" in values:
        board = Board(tags[1].line, 0, notation.NO_HANDS)
        warnings.append("The board has no Deal, so its cards are assumed.")
    else:
        raise RecordError("This board has no Deal.", line=tags[1].line)
    board.warnings, board.title = warnings, values.pop("event", "")
    board.players = tuple([values.pop(seat.lower(), "") for seat in notation.SEATS])

    footnotes = Footnotes(tags)
    _read_remarks(board, tags, footnotes)
    for key, read in (("auction", read_auction), ("play", read_play)):
        values.pop(key, None)
        if key in named:
            read(named[key], board, footnotes)
    board.notes += footnotes.unused()

    _read_scoring(board, values, named)
    _read_conditions(board, values, named)
    _read_outcome(board, values, named)
    for key, value in values.items():
        rows = [row.text for row in named[key].section()] if key.endswith("table") else []
        name = key.title() if key in ("board", "room", "table") else named[key].name
        board.metadata[name] = [value, *rows] if rows else value
    return board


def _read_remarks(board: Board, tags: list[Tag], footnotes: Footnotes) -> None:
    """The comments on the board as a whole, and the first text that is passed over."""
    strays = []
    for tag in tags:
        for row in tag.rows:
            if row.is_comment:
                if row.text and tag.key not in SECTIONS and not footnotes.takes(row):
                    board.notes.append(row.text)
            elif row.is_prose or tag.key in _WITH_NO_SECTION:
                strays.append(row)
    if strays:
        text, line = quote(strays[0].text), strays[0].line
        board.warnings.append(f"Text that is not PBN is ignored, from {text} on line {line}.")


def _deal(text: str, line: int) -> tuple[int, notation.Hands]:
    """The seat that a deal starts from, and the hands from North on."""
    seat, colon, rest = text.partition(":")
    written = rest.split()
    # Of two hands, or beside a wide space, there is no telling which are left out.
    is_clear = len(written) == 4 or (len(written) in (1, 3) and "  " not in rest.strip())
    if not (colon and is_clear):
        raise RecordError(
            "A Deal is a seat, a colon and four hands, with '-' for any that is not known.",
            line=line,
        )
    first, written = notation.read_seat(seat, line), written + ["-"] * 3
    return first, notation.read_deal([written[(seat - first) % 4] for seat in range(4)], line)


def scoring_of(text: str) -> tuple[bool, bool]:
    """Whether a ``Scoring`` tag is of a rubber, and whether honours count in it."""
    words = re.findall(r"[a-z]+", text.lower())
    return "rubber" in words, "rubber" in words and "no" not in words and (
        "honours" in words or "honors" in words
    )


def _read_scoring(board: Board, values: dict[str, str], named: dict[str, Tag]) -> None:
    method = values.get("scoring") or values.get("competition", "")
    board.is_rubber, board.honours = scoring_of(method)
    if "chicago" in method.lower():
        # Some tables score Chicago as duplicate and others as rubber, and no tag says which.
        board.warnings.append("Chicago is scored as duplicate, with no part-scores or honours.")
    if "gameoptionsjson" in values:
        _read_trickster_options(board, values["gameoptionsjson"], named["gameoptionsjson"].line)
    key = "partscores" if "partscores" in values else "scorerubberhistory"
    if board.is_rubber and key in values:
        # Each side's last number is what it has below the line in the present game.
        found = [_PART_SCORE.fullmatch(text) for text in _by_side(values[key])]
        points = [int(match[1]) for match in found if match]
        if len(points) != 2:
            sentence = f"{quote(values[key])} does not end in a part-score for each of NS and EW."
            raise RecordError(sentence, line=named[key].line)
        board.part_scores = (points[0], points[1])
        values.pop("partscores", None)


def _read_trickster_options(board: Board, text: str, line: int) -> None:
    options = parse_json(text, line)
    if not isinstance(options, dict):
        raise RecordError("GameOptionsJson must be a JSON object.", line=line)
    variation = options.get("variation", 0)
    if variation == 1:
        board.is_rubber, board.honours = True, options.get("honorsBonus") is True
    elif variation:
        board.warnings.append(f"Trickster's variation {quote(variation)} is scored as duplicate.")


def _by_side(text: str) -> list[str]:
    """What follows NS and what follows EW, in a value such as ``NS 10 EW 3``."""
    match = _BY_SIDE.fullmatch(text.upper().replace("N-S", "NS").replace("E-W", "EW"))
    if match is None:
        return ["", ""]
    given = {match[1]: match[2], match[3] or "": match[4] or ""}
    return [given.get("NS", ""), given.get("EW", "")]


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
        board.assume_vulnerability(number)
        return
    text = values.pop("vulnerable")
    vulnerable = _VULNERABLE.get(text.lower().replace("-", "").replace("/", ""))
    if vulnerable is None:
        sentence = f"Vulnerable is None, NS, EW or All, not {quote(text)}."
        raise RecordError(sentence, line=named["vulnerable"].line)
    board.vulnerable = vulnerable


def _read_outcome(board: Board, values: dict[str, str], named: dict[str, Tag]) -> None:
    """What the tags say of the outcome. A score in a form that is not read stays in ``values``."""
    contract = declarer = tricks = score = None
    if text := values.pop("contract", ""):
        contract = notation.read_contract(text, named["contract"].line)
    is_played = contract != notation.PASSED_OUT
    if (text := values.pop("declarer", "")) and is_played:
        declarer = _declarer(board, text, named["declarer"].line)
    elif is_played and (contract or board.calls) and (leader := board.opening_leader()) is not None:
        declarer = (leader - 1) % 4
    # On a board in progress the result is only the tricks so far, which the play tells.
    if (text := values.pop("result", "")) and is_played and not board.is_in_progress:
        tricks = _result(board, text.removeprefix("^"), contract, named["result"].line)
    match = _SCORE.fullmatch(values.get("score", "").upper())
    if match and (match[1] or declarer is not None):
        # With no side named, it is the declarer's.
        is_ours = match[1] == "NS" if match[1] else declarer in (0, 2)
        score = int(match[2]) if is_ours else -int(match[2])
        del values["score"]
    board.stated = Outcome(contract, declarer, tricks, score)


def _declarer(board: Board, text: str, line: int) -> int:
    seat = notation.read_seat(text.removeprefix("^"), line)
    if text[0] != "^":
        return seat
    sentence = f"{quote(text)} marks that the declarer and the dummy were swapped"
    if any(map(any, board.rows)):
        raise RecordError(f"{sentence}, and such play is not read.", line=line)
    board.notes.append(f"{sentence}.")
    return (seat + 2) % 4


def _result(board: Board, text: str, contract: str | None, line: int) -> int | None:
    """The declarer's tricks. Those of a side go to the board, as its declarer may not be known."""
    if contract is not None and (made := notation.tricks_by_margin(contract, text)) is not None:
        return made
    ours, theirs = _by_side(text)
    if not (ours or theirs):
        return notation.read_tricks(text, line)
    taken = notation.read_tricks(ours, line) if ours else 13 - notation.read_tricks(theirs, line)
    if theirs and taken + notation.read_tricks(theirs, line) != 13:
        raise RecordError(f"The result {quote(text)} does not add up to 13 tricks.", line=line)
    board.north_south_tricks = taken
    return None
