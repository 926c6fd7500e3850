"""A game, with what people wrote about it."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import starmap
from typing import Any, Generic, cast

import attrs
from typing_extensions import Self, TypeVar

from trickengine.cards import CardSet
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import IllegalActionError, RecordError, TrickEngineError, quote
from trickengine.engine.match.state import State, assumed_cards, first_state, redo, replayed
from trickengine.engine.old_pickles import with_defaults
from trickengine.engine.values.actions import (
    Action,
    Deal,
    assuming,
    cards_named,
    is_made_up,
    mark_of,
)
from trickengine.engine.values.rulings import Ruling, read_ruling
from trickengine.records.files.text import MAX_DEPTH, MAX_DIGITS

T = TypeVar("T")
S_co = TypeVar("S_co", bound=State, covariant=True, default=State)
AtStep = TypeVar("AtStep", "Note", "Line")


def _expect(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or isinstance(value, bool):
        raise RecordError(f"{what} must be of type {kind.__name__}, not {quote(value)}.")
    return value


def _of_type(kind: type) -> "Callable[[object, attrs.Attribute[Any], object], None]":
    """A validator like attrs's ``instance_of``, which raises ``RecordError`` and takes no bool."""

    def check(owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        _expect(value, kind, f"The {field.name} of a {type(owner).__name__.lower()}")

    return check


def _each(values: object, kind: type[T], what: str) -> tuple[T, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise RecordError(f"{what} must be a sequence, not {quote(values)}.")
    each = f"Each of {what}"
    return tuple([_expect(value, kind, each) for value in values])


@attrs.frozen
class Note:
    """A remark on the action that brought the game to ``step``; at step 0, on the whole game."""

    step: int = attrs.field(validator=_of_type(int))
    text: str = attrs.field(validator=_of_type(str))


def _notes(notes: Iterable[Note]) -> tuple[Note, ...]:
    return tuple(sorted(_each(notes, Note, "notes"), key=lambda note: note.step))


def _actions(actions: Iterable[Action]) -> tuple[Action, ...]:
    return _each(actions, Action, "the actions of a line")


def _seats(seats: Iterable[int | None]) -> tuple[int | None, ...]:
    given = _each(seats, object, "the seats of a line")
    return tuple(None if s is None else _expect(s, int, "A seat of a line") for s in given)


@with_defaults
@attrs.frozen
class Line:
    """An alternative line: keep ``step`` actions of the game, then play ``actions`` instead.

    The steps of its ``notes`` count on from there, as they would on a state. A note at ``step``
    itself is on the line as a whole. ``seats`` has the seat of each action, as in a history. It is
    needed only where several seats choose at once, and a record keeps it only where it matters.
    """

    step: int = attrs.field(validator=_of_type(int))
    actions: tuple[Action, ...] = attrs.field(converter=_actions)
    notes: tuple[Note, ...] = attrs.field(default=(), converter=_notes)
    seats: tuple[int | None, ...] = attrs.field(default=(), converter=_seats, repr=False)

    @notes.validator
    def _check_notes(self, _: object, notes: tuple[Note, ...]) -> None:
        for note in notes:
            _check_step(note.step, "A note of this line", self.step + len(self.actions), self.step)

    @seats.validator
    def _check_seats(self, _: object, seats: tuple[int | None, ...]) -> None:
        if len(seats) not in (0, len(self.actions)):
            raise RecordError("A line must have a seat for each of its actions, or for none.")


def _players(players: Iterable[str]) -> tuple[str, ...]:
    return _each(players, str, "players")


def _lines(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(sorted(_each(lines, Line, "lines"), key=lambda line: line.step))


def _assumed(assumed: Mapping[int, CardSet]) -> Mapping[int, CardSet]:
    if not isinstance(assumed, Mapping):
        raise RecordError(f"assumed must map steps to cards, not be {quote(assumed)}.")
    steps = sorted(_each(assumed, int, "the steps in assumed"))
    return {step: cards for step in steps if (cards := CardSet(assumed[step]))}


def _metadata(metadata: Mapping[str, Any]) -> Mapping[str, Any]:
    if not isinstance(metadata, Mapping):
        raise RecordError(f"metadata must be a mapping, not {quote(metadata)}.")
    # The header of a log is one level of nesting.
    copied: Mapping[str, Any] = _json_copy(metadata, MAX_DEPTH - 1)
    return copied


def _json_copy(value: object, levels: int) -> Any:
    """A copy that comes back equal from a log."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, (list, tuple, Mapping)):
        if not levels:
            raise RecordError("metadata is nested too deeply for a log.")
        if isinstance(value, (list, tuple)):
            return [_json_copy(item, levels - 1) for item in value]
        keys = _each(value, str, "the keys of metadata")
        return {key: _json_copy(value[key], levels - 1) for key in keys}
    if isinstance(value, int) and -(10 ** (MAX_DIGITS - 1)) < value < 10**MAX_DIGITS:
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    raise RecordError(f"metadata must be plain JSON data, which {quote(value)} is not.")


class _Timeline:
    """The states that led to ``end``.

    It keeps the state just after each deal that it has passed, so any state is within one hand
    of a kept one. Keeping them all would take many times the memory of the game.
    """

    def __init__(self, end: State) -> None:
        self._end = end
        start = first_state(end.start)
        self._kept = {0: start, end.step: end}

    @cached_property
    def _history(self) -> tuple[tuple[int | None, Action], ...]:
        return self._end.history

    def state_at(self, step: int) -> State:
        """The state after this many actions, from 0 to all of them."""
        state = next(self._kept[each] for each in range(step, -1, -1) if each in self._kept)
        while state.step < step:
            seat, action = self._history[state.step]
            state = redo(state, seat, action)
            if isinstance(action, Deal):
                self._kept[state.step] = state
        return state


def _remembered(record: "Record") -> Mapping[int, CardSet]:
    # Defaults are made before any validator runs.
    return assumed_cards(record.state) if isinstance(record.state, State) else {}


@attrs.frozen
class Record(Generic[S_co]):
    """A state with its players, title, notes, alternative lines and assumed cards.

    ``players`` is empty or names every seat. ``notes`` and ``lines`` are kept in the order of
    their steps. ``assumed`` maps the step of a deal (``state.step`` just after it) to the cards of
    that deal that the source never placed. They were filled in to make the play legal, and are not
    facts. It also maps the step of a guess, such as a discard that nobody saw, to the cards that
    it could have named, unless the deal has them all. By default they are those that the state
    remembers, from a file or from ``state_after``, and the record's ``state`` remembers just these.
    ``metadata`` is any JSON data, and ``warnings`` tells what was odd about the source.
    Whatever does not fit the game raises ``RecordError``.
    """

    state: S_co = attrs.field(validator=_of_type(State))
    players: tuple[str, ...] = attrs.field(default=(), converter=_players)
    title: str = attrs.field(default="", validator=_of_type(str))
    notes: tuple[Note, ...] = attrs.field(default=(), converter=_notes)
    lines: tuple[Line, ...] = attrs.field(default=(), converter=_lines)
    assumed: Mapping[int, CardSet] = attrs.field(
        default=attrs.Factory(_remembered, takes_self=True), converter=_assumed, hash=False
    )
    metadata: Mapping[str, Any] = attrs.field(factory=dict, converter=_metadata, hash=False)
    warnings: tuple[str, ...] = attrs.field(default=(), eq=False)

    @players.validator
    def _check_players(self, _: object, players: tuple[str, ...]) -> None:
        check_players(players, self.state.rules.players)

    @notes.validator
    @lines.validator
    def _check_steps(self, _: object, items: Iterable[Note | Line]) -> None:
        for item in items:
            _check_step(item.step, f"A {type(item).__name__.lower()}", self.state.step)

    @assumed.validator
    def _check_assumed(self, _: object, assumed: Mapping[int, CardSet]) -> None:
        history = self.state.history if assumed else ()
        for step, cards in assumed.items():
            action = history[step - 1][1] if 1 <= step <= len(history) else None
            if action is None or not can_assume(action, cards, self.state.rules.pack):
                raise RecordError(
                    f"assumed does not fit: step {quote(step)} is no deal of {cards}, "
                    "nor a guess among them."
                )

    def __attrs_post_init__(self) -> None:
        if _assumed(assumed_cards(self.state)) != self.assumed:
            state = replayed(self.state.start, self.state.history, self.assumed)
            object.__setattr__(self, "state", state)
        if self.lines:
            object.__setattr__(self, "lines", tuple(_checked(*at) for at in branch_points(self)))

    @property
    def names(self) -> tuple[str, ...]:
        """A name to show for each seat, on one line. Namesakes are told apart by their seats."""
        rules = self.state.rules
        return shown_names(self.players, rules.players, usual=rules.seat_names)

    @property
    def assumed_actions(self) -> tuple[int, ...]:
        """The steps of made-up actions without cards, such as calls that were not recorded."""
        history = enumerate(self.state.iter_history(), 1)
        return tuple(step for step, (_, action) in history if is_made_up(action))

    def states(self) -> Iterator[S_co]:
        """Every state of the game, from the one before the first deal to ``state``."""
        state = self.state_at(0)
        yield state
        for seat, action in self.state.history:
            state = cast(S_co, redo(state, seat, action))
            yield state

    def state_at(self, step: int) -> S_co:
        """The state after this many actions. Apply another action to it to branch."""
        _check_step(_expect(step, int, "step"), "A state", self.state.step)
        return cast(S_co, self._timeline.state_at(step))

    def state_after(self, line: Line) -> S_co:
        """The state at the end of an alternative line."""
        state = self.state_at(line.step)
        return cast(S_co, [state, *states_along(line, state)][-1])

    def with_note(self, step: int, text: str) -> Self:
        """This record with one more note."""
        note = Note(step, text)
        _check_step(step, "A note", self.state.step)
        return self._with("notes", _inserted(self.notes, note))

    def with_line(
        self, step: int, actions: Iterable[Action | str], *, seats: Iterable[int | None] = ()
    ) -> Self:
        """This record with one more alternative line. Its actions may be text, but for rulings."""
        parse = self.state.rules.parse_action
        given = _each(actions, object, "actions")
        line = Line(step, [a if isinstance(a, Ruling) else parse(a) for a in given], seats=seats)
        _check_step(step, "A line", self.state.step)
        return self._with("lines", _inserted(self.lines, _checked(line, self.state_at(step))))

    def __reduce__(self) -> tuple[object, ...]:
        def notes(each: Iterable[Note]) -> list[tuple[int, str]]:
            return [(note.step, note.text) for note in each]

        def spelt(action: Action) -> str | tuple[str, str]:
            mark = mark_of(action)
            return str(action) if mark is None else (str(action), str(mark))

        lines = [
            (line.step, list(map(spelt, line.actions)), notes(line.notes), line.seats)
            for line in self.lines
        ]
        assumed = {step: str(cards) for step, cards in self.assumed.items()}
        texts = (self.players, self.title, notes(self.notes), lines, assumed)
        return load_record, (self.state, *texts, self.metadata, self.warnings)

    @cached_property
    def _timeline(self) -> _Timeline:
        return _Timeline(self.state)

    def _with(self, field: str, checked: object) -> Self:
        """A copy with one field changed. ``attrs.evolve`` would check all the rest again."""
        record = object.__new__(type(self))
        for each in attrs.fields(Record):
            object.__setattr__(record, each.name, getattr(self, each.name))
        object.__setattr__(record, field, checked)
        object.__setattr__(record, "_timeline", self._timeline)
        return record


def load_record(
    state: State, players: Any, title: str, notes: Any, lines: Any, *others: Any
) -> Record:
    """A record from its pickle, which names this function. So it never moves or changes."""

    def read(given: str | tuple[str, str]) -> Action:
        if isinstance(given, tuple):
            return assuming(read(given[0]), CardSet(given[1]))
        return read_ruling(given) or state.rules.parse_action(given)

    branches = [
        Line(step, list(map(read, texts)), starmap(Note, remarks), seats)
        for step, texts, remarks, seats in lines
    ]
    return Record(state, players, title, starmap(Note, notes), branches, *others)


def branch_points(record: Record) -> Iterator[tuple[Line, State]]:
    """Each line with the state that it leaves from, in one pass over the game."""
    states = record.states()
    state = None
    for line in record.lines:
        while state is None or state.step < line.step:
            state = next(states)
        yield line, state


def as_record(game: State | Record) -> Record:
    """A record as it is, or a bare one around a state."""
    if not isinstance(game, (State, Record)):
        raise TrickEngineError(f"{quote(game)} is neither a state nor a record.")
    return game if isinstance(game, Record) else Record(game)


def place_of(record: Record) -> dict[str, str]:
    """The ``board``, ``room`` and ``table`` of a game of duplicate, if its metadata has them."""
    given = {name.lower(): record.metadata.get(name) for name in ("Board", "Room", "Table")}
    return {
        name: str(value) for name, value in given.items() if value and type(value) in (str, int)
    }


def heading_of(record: Record) -> str:
    """The title with the place, which tells a game from the others of its event."""
    place = [
        f"{value.lower()} room" if value.lower() in ("open", "closed") else f"{name} {value}"
        for name, value in place_of(record).items()
    ]
    if record.title:
        return ", ".join([record.title, *place])
    text = ", ".join(place)
    return text[:1].upper() + text[1:]


def holds_secrets(games: Iterable[Record]) -> bool:
    """Whether some game is not over, so that its hands and its seed are not for all to read."""
    return not all(game.state.is_over for game in games)


def check_players(players: Sequence[str], seats: int) -> None:
    """Refuse names unless there are none, or one for each seat."""
    if players and len(players) != seats:
        raise RecordError(f"players must name all {seats} seats or none, not {len(players)}.")


def can_assume(action: Action, cards: CardSet, pack: CardSet) -> bool:
    """Whether these cards could be the mark of an action."""
    is_about = isinstance(action, Deal) or not cards or not cards.isdisjoint(cards_named(action))
    return is_about and cards <= pack


def _inserted(items: tuple[AtStep, ...], item: AtStep) -> tuple[AtStep, ...]:
    """The items, with one more after all those of its step."""
    position = bisect_right(items, item.step, key=lambda each: each.step)
    return items[:position] + (item,) + items[position:]  # noqa: RUF005 - unpacking copies twice


def _check_step(step: int, what: str, last: int, first: int = 0) -> None:
    if not first <= step <= last:
        raise RecordError(f"{what} must be at a step from {first} to {last}, not {quote(step)}.")


def states_along(line: Line, state: State) -> Iterator[State]:
    """The state after each action of a line that leaves from ``state``."""
    for index, action in enumerate(line.actions):
        seat = line.seats[index] if line.seats else None
        try:
            state = redo(state, seat, action)
        except TrickEngineError as error:
            raise RecordError(
                f"In the alternative line from step {line.step}: {error}",
                code=error.code if isinstance(error, IllegalActionError) else None,
                seat=state.turn if seat is None else seat,
                state=state,
            ) from None
        yield state


def _checked(line: Line, state: State) -> Line:
    """A line that proved legal, with its seats only if it would go otherwise without them."""
    seats, is_plain = [], True
    for after in states_along(line, state):
        assert after.last_action is not None
        seat, action = after.last_action
        seats.append(seat)
        if line.seats and seat is not None and state.needs_seat(action):
            is_plain &= (
                action in state.legal_actions()
                and state.apply(action).last_action == after.last_action
            )
        state = after
    return attrs.evolve(line, seats=() if is_plain else seats) if line.seats else line
