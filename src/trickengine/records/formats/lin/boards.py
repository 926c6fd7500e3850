"""What the pairs of a LIN board mean."""

import re
from collections.abc import Iterable, Iterator

from trickengine.cards import Suit
from trickengine.engine.errors import RecordError, quote
from trickengine.games.bridge.facts import Vulnerable
from trickengine.records.formats.board import notation
from trickengine.records.formats.board.model import Board, Outcome
from trickengine.records.formats.board.replay import replay
from trickengine.records.formats.lin.pairs import Pair, Pairs, split_boards
from trickengine.records.record import Record
from trickengine.records.replaying.moves import WrittenMove

_VULNERABLE: dict[str, Vulnerable] = {
    **dict.fromkeys(["o", "0", "-", ""], "none"),
    "n": "ns",
    "e": "ew",
    "b": "both",
}
_ROOMS = {"o": "Open", "c": "Closed"}
_RESULT = re.compile(r"([1-7](?:NT?|[CDHS]))([NESW])(X{0,2})(=|[-+][0-9]{1,2})")
_SUIT_SYMBOL = re.compile(r"[!@]([SHDC])|!([shdc])(?![a-rt-z])")
_ALERT = "Alert"


def read_boards(
    lines: Iterable[tuple[int, str]], *, lenient: bool
) -> Iterator[Record | RecordError]:
    """Each board of a file, or the error that refuses it."""
    is_empty = True
    for pairs in split_boards(lines):
        is_empty = False
        try:
            yield replay(_board(pairs), lenient=lenient)
        except RecordError as error:
            yield error
    if is_empty:
        raise RecordError("This LIN has no board, as it has no deal in 'md'.")


def _board(pairs: Pairs) -> Board:
    header = pairs.header
    if pairs.fault is not None:
        raise pairs.fault
    if "md" not in header:
        raise RecordError("This board has no deal in 'md'.", line=pairs.moves[0].line)
    board = _dealt(header["md"])
    number = _read_heading(board, {key: pair.value for key, pair in header.items()})
    if "sv" not in header:
        board.assume_vulnerability(number)
    else:
        _, text, line = header["sv"]
        if text.lower() not in _VULNERABLE:
            raise RecordError(f"'sv' is o, n, e or b, not {quote(text)}.", line=line)
        board.vulnerable = _VULNERABLE[text.lower()]
    _read_moves(board, pairs.moves)
    return board


def _from_south(items: list[str]) -> list[str]:
    """North's, East's, South's and West's of a list that starts with South."""
    south, west, north, east = [*items, "", "", "", ""][:4]
    return [north, east, south, west]


def _dealt(pair: Pair) -> Board:
    text = "".join(pair.value.upper().split())
    written = text[1:].rstrip(",").split(",")
    if text[:1] not in ("1", "2", "3", "4") or len(written) > 4:
        sentence = "'md' is the dealer from 1 to 4, and then four hands with commas between them."
        raise RecordError(sentence, line=pair.line)
    for hand in written:
        if hand.strip("-") and hand[0] not in "SHDC":
            sentence = f"{quote(hand)} is not a hand, which starts with a suit."
            raise RecordError(sentence, line=pair.line)
    return Board(
        pair.line, (int(text[0]) + 1) % 4, notation.read_deal(_from_south(written), pair.line)
    )


def _read_heading(board: Board, values: dict[str, str]) -> int | None:
    """The board's players, and what a broadcast says of it. Returns its number."""
    place = values.get("qx", "").lower().partition(",")[0]
    room, heading = place[:1], values.get("ah", "")
    number = notation.board_number(heading.lower().removeprefix("board").strip(" +"))
    if heading and number is None:
        board.title = heading
    number = number or notation.board_number(place[1:])
    names = [name.strip() for name in values.get("pn", "").split(",", 8)]
    board.players = tuple(_from_south(names[4:] if room == "c" and len(names) >= 8 else names))
    event, stage, _, first, _, home, _, visitors = [*values.get("vg", "").split(",", 8), *[""] * 8][
        :8
    ]
    board.title = event.strip() or board.title
    tags = {"Board": str(number or ""), "Room": _ROOMS.get(room, ""), "Stage": stage}
    tags |= {"HomeTeam": home, "VisitTeam": visitors}
    board.metadata = {name: value.strip() for name, value in tags.items() if value.strip()}
    first_number = notation.board_number(first.strip())
    if room in _ROOMS and number and first_number and 0 <= number - first_number < 200:
        index = 2 * (number - first_number) + (room == "c")
        results = values.get("rs", "")[:4000].split(",")
        board.stated = _stated(results[index] if index < len(results) else "", board.line)
    return number


def _stated(text: str, line: int) -> Outcome:
    """A result such as ``4SWx-4``. A broadcast leaves it empty or vague until it is known."""
    text = text.strip().upper()
    if text in ("P", "PASS"):
        return Outcome(notation.PASSED_OUT)
    match = _RESULT.fullmatch(text)
    if match is None:
        return Outcome()
    bid, declarer, doubles, margin = match.groups()
    contract = notation.read_contract(bid + doubles, line)
    tricks = notation.tricks_by_margin(contract, margin)
    return Outcome(contract, notation.read_seat(declarer, line), tricks)


def _read_moves(board: Board, moves: list[Pair]) -> None:
    notes = board.notes
    for key, value, line in moves:
        if not value.strip("-"):
            continue
        if key == "mb":
            if board.cards:
                raise RecordError("A call follows the play.", code="wrong_phase", line=line)
            board.calls.append(WrittenMove(notation.read_call(value.rstrip("!"), line), line))
            notes = board.calls[-1].notes
            if value.endswith("!"):
                notes.append(_ALERT)
        elif key == "pc":
            board.cards.append(WrittenMove(notation.read_card(value, line), line))
            notes = board.cards[-1].notes
        elif key == "mc":
            board.claim, notes = notation.read_tricks(value, line), board.last_notes
        elif key == "an" and board.calls:
            explained = board.calls[-1].notes
            if explained[:1] == [_ALERT]:
                explained[0] = f"{_ALERT}: {_with_symbols(value)}"
            else:
                explained.append(_with_symbols(value))
        else:
            notes.append(_with_symbols(value))


def _with_symbols(text: str) -> str:
    return _SUIT_SYMBOL.sub(lambda match: Suit(match[1] or match[2]).symbol, text)
