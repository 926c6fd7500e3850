"""Our own format: a game as JSON Lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar, overload

from trickengine.engine.errors import RecordError, TrickEngineError, quote
from trickengine.engine.game.protocols import Game
from trickengine.engine.match.state import State
from trickengine.engine.values.actions import Action, Deal, is_made_up, mark_of
from trickengine.records.files.disk import FilePath, read_bytes, write_atomically
from trickengine.records.files.lines import Lines
from trickengine.records.files.text import MAX_SIZE, UTF_8, check_size, decode
from trickengine.records.format import Format
from trickengine.records.log.header import first_state_of, header_of, is_log, read_header
from trickengine.records.log.lines import ActionLine, Header, NoteLine, UndoLine, write_line
from trickengine.records.log.replay import LogReader
from trickengine.records.record import (
    Line,
    Note,
    Record,
    as_record,
    branch_points,
    holds_secrets,
    states_along,
)

S = TypeVar("S", bound=State)

# The line of a deal of the standard pack is a little shorter.
_LONGEST_ZEROED = 256


def dumps(state: State | Record) -> str:
    """The log of a state or a record. It holds every secret: all the hands, and the seed.

    Raises ``UnknownGameError`` for rules whose exact class is not registered.
    """
    text = "".join(_lines(as_record(state)))
    check_size(len(text))
    return text


def save(state: State | Record, path: FilePath) -> None:
    """Write the log of a state or a record. If that fails, an existing file is left whole.

    A new file of a game that is not over is for its owner alone, as it holds the secrets.
    """
    record = as_record(state)
    write_atomically(path, dumps(record), is_secret=holds_secrets([record]))


@overload
def loads(text: str | bytes, game: None = None, *, encoding: str = UTF_8) -> State: ...
@overload
def loads(text: str | bytes, game: type[Game[S]], *, encoding: str = UTF_8) -> S: ...
def loads(text: str | bytes, game: Any = None, *, encoding: str = UTF_8) -> State:
    """Replay a log, checking every action. Raises ``RecordError``.

    Given the game's class, the state is typed, and another game is refused. Bytes are UTF-8, unless
    ``encoding`` names another.
    """
    return replay_log(decode(text, encoding), game).state


@overload
def load(path: FilePath, game: None = None, *, encoding: str = UTF_8) -> State: ...
@overload
def load(path: FilePath, game: type[Game[S]], *, encoding: str = UTF_8) -> S: ...
def load(path: FilePath, game: Any = None, *, encoding: str = UTF_8) -> State:
    """Replay the log in a file, as ``loads`` does."""
    state: State = loads(read_bytes(path), game, encoding=encoding)
    return state


class Log(Format):
    """The log, as one of the formats that ``read`` and ``write`` choose from."""

    name = "a trickengine log"
    suffixes = (".jsonl", ".ndjson", ".log")
    max_size = MAX_SIZE

    def confidence(self, start: str) -> float:
        if is_log(start):
            return 1
        return 0.2 if start.startswith("{") and '"action"' in start else 0

    def read(self, lines: Lines, *, lenient: bool) -> Iterator[Record | RecordError]:
        text = lines.text()
        if not is_log(text):
            raise RecordError("This looks like a log, but its first line is not a whole header.")
        yield read_log(text)

    def write(self, records: Sequence[Record], suffix: str) -> tuple[str, Sequence[str]]:
        if len(records) > 1:
            raise RecordError(
                f"A {suffix} file holds one game, not {len(records)}: "
                "choose one, as with --game N, or write a format that holds several."
            )
        return dumps(records[0]), ()


def read_log(text: str) -> Record:
    """The record in a log that has been through ``decode``."""
    replay = replay_log(text, None)
    return record_of(read_header(text[slice(*_first_line(text))]), replay)


def record_of(header: Header, replay: LogReader) -> Record:
    """The record that a log's header and its replay make."""
    return Record(
        replay.state,
        players=header.players,
        title=header.title,
        notes=replay.notes,
        lines=replay.lines,
        metadata=header.metadata,
    )


def replay_log(text: str, game: Any) -> LogReader:
    """What the lines of a clean log come to."""
    start, end = _first_line(text)
    number = text.count("\n", 0, start) + 1
    try:
        replay = LogReader(first_state_of(text[start:end], game))
    except TrickEngineError as error:
        reason = error.reason if isinstance(error, RecordError) else str(error)
        raise RecordError(reason, line=number) from None
    try:
        replay.read(text, end + 1, number + 1)
    except RecordError as error:
        if error.line == text.count("\n") + 1 and is_torn(
            text.rpartition("\n")[2], text[start:end]
        ):
            reason = "The last line is torn, as by a crash. Opening a Journal on it repairs that."
            raise RecordError(reason, line=error.line, state=error.state) from None
        raise
    return replay


def _first_line(text: str) -> tuple[int, int]:
    start = 0 if text.startswith("{") else len(text) - len(text.lstrip())
    if start == len(text):
        raise RecordError("The log is empty.")
    end = text.find("\n", start)
    return start, len(text) if end < 0 else end


def is_torn(last_line: str, header: str) -> bool:
    """Whether a line without a newline is the start of one, rather than whole."""
    # After a power cut, a file can have grown by zeros in place of the line. More of them than
    # that would hide lines that were acknowledged.
    if "\0" in last_line:
        return len(last_line) <= max(_LONGEST_ZEROED, _length_of_a_deal(header))
    if not last_line.lstrip().startswith("{"):
        return False
    # No line after the header nests objects, so its first brace outside a string is its end.
    outside = "".join(last_line.replace("\\\\", "").replace('\\"', "").split('"')[::2])
    return "}" not in outside and outside.count("]") <= outside.count("[")


def _length_of_a_deal(header: str) -> int:
    """The most that the line of a deal takes in a log with this header, or 0 if it is unsound."""
    try:
        rules = first_state_of(header, None).rules
    except TrickEngineError:
        return 0
    return len(write_line(ActionLine(None, f"deal {rules.pack}" + " /" * rules.players)))


def action_line(seat: int | None, action: Action) -> str:
    """The line of an action, with its mark."""
    if is_made_up(action):
        return write_line(ActionLine(seat, str(action), is_assumed=True))
    mark = mark_of(action)
    assumed = None if mark is None or (seat is None and not mark) else tuple(map(str, mark))
    return write_line(ActionLine(seat, str(action), assumed))


def header_line(state: State | Record) -> str:
    """The first line of a game's log, with its newline. It holds the seed, which is a secret."""
    return write_line(header_of(as_record(state)))


def step_line(state: State) -> str:
    """The log's line for the action that led to a state, with its newline, in constant time."""
    if not isinstance(state, State):
        raise TrickEngineError(f"{quote(state)} is not a state.")
    if state.last_action is None:
        raise TrickEngineError("Nothing has happened yet: this game's log is only its header.")
    return action_line(*state.last_action)


def _lines(record: Record) -> Iterator[str]:
    yield header_line(record)
    after = _note_lines(record.notes)
    for line, state in branch_points(record):
        after[line.step].extend(_alternative(line, state))
    yield from after.get(0, ())
    # A long game repeats a few hundred lines. Its state keeps the actions, and so their ids.
    written: dict[tuple[int | None, int], str] = {}
    for step, (seat, action) in enumerate(record.state.iter_history(), 1):
        key = (seat, id(action))
        yield written.get(key) or written.setdefault(key, action_line(seat, action))
        if step in after:
            yield from after[step]


def _alternative(line: Line, state: State) -> Iterator[str]:
    after = _note_lines(line.notes)
    for each in states_along(line, state):
        assert each.last_action is not None
        seat, action = each.last_action
        is_deal = isinstance(action, Deal)
        yield write_line(ActionLine(seat, str(action))) if is_deal else action_line(seat, action)
        yield from after[each.step]
    opening = tuple(note.text for note in line.notes if note.step == line.step)
    yield write_line(UndoLine(len(line.actions), keep=True, notes=opening))


def _note_lines(notes: Iterable[Note]) -> defaultdict[int, list[str]]:
    by_step = defaultdict(list)
    for note in notes:
        by_step[note.step].append(write_line(NoteLine(note.text)))
    return by_step
