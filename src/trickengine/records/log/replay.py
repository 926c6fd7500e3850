"""Replaying the lines of a log. This is the hot loop of ``loads``, so it is compiled."""

from __future__ import annotations

import re
from typing import Any, Final, final

from trickengine._native import let_python_run
from trickengine.cards.cardset import CardSet
from trickengine.engine.errors import IllegalActionError, RecordError, TrickEngineError, quote
from trickengine.engine.hand.phase import AtOnce
from trickengine.engine.match.state import State, redo, with_mark
from trickengine.engine.values.actions import Action, Deal, is_made_up, mark_of
from trickengine.engine.values.rulings import read_ruling
from trickengine.records.log.lines import ActionLine, NoteLine, UndoLine, read_line
from trickengine.records.record import Line, Note, can_assume
from trickengine.records.replaying.placing import placed

# An action line just as we write it, which needs no JSON parser.
_PLAIN: Final = re.compile(r'\{"seat": (null|[0-9]), "action": "([ /0-9A-Za-z]{1,200})"\}')
_KNOWN: Final[dict[str, _KnownLine]] = {}
_MOST_KNOWN: Final = 8192
_LONGEST_KNOWN: Final = 64
# Lines are split off a block at a time, so that a long log is never held twice.
_BLOCK: Final = 1 << 16


@final
class _KnownLine:
    """An action line, with the action that it last came to: a game finds its own much faster."""

    __slots__ = ("action", "seat", "text")

    def __init__(self, seat: int | None, text: str) -> None:
        self.seat: Final = seat
        self.text: Final = text
        self.action: Any = None


@final
class LogReader:
    """A game being read. Its notes and lines are kept in the order of steps."""

    __slots__ = ("lines", "notes", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.notes: Final[list[Note]] = []
        self.lines: Final[list[Line]] = []

    def read(self, text: str, start: int, number: int) -> None:
        """Replay the text from position ``start``, where the line of this number begins."""
        while start < len(text):
            end = text.find("\n", start + _BLOCK)
            if end < 0:
                end = len(text)
            for line in text[start:end].split("\n"):
                try:
                    move = _KNOWN.get(line)
                    if move is not None:
                        self._act(move)
                    elif line:
                        self._read_closely(line)
                except RecordError as error:
                    error.line = number
                    error.state = self.state
                    raise
                number += 1
            start = end + 1
            let_python_run()

    def _read_closely(self, line: str) -> None:
        plain = _PLAIN.fullmatch(line)
        if plain is not None:
            seat = plain[1]
            move = _KnownLine(None if seat == "null" else int(seat), plain[2])
        elif line.isspace():
            return
        else:
            entry = read_line(line)
            if not isinstance(entry, ActionLine) or entry.assumed is not None or entry.is_assumed:
                self._follow(entry)
                return
            move = _KnownLine(entry.seat, entry.action)
        self._act(move)
        if len(line) <= _LONGEST_KNOWN:
            if len(_KNOWN) >= _MOST_KNOWN:
                _KNOWN.clear()
            _KNOWN[line] = move

    def _act(self, move: _KnownLine) -> None:
        state = self.state
        try:
            if move.seat != state.turn or move.seat is None:
                self.state = _beside_the_turn(state, move)
                return
            phase = state.current_phase
            for listed in () if isinstance(phase, AtOnce) else phase.legal:
                if listed is move.action:
                    self.state = state.apply(listed)
                    return
            self.state = redo(state, move.seat, move.text)
            move.action = self.state.action
        except TrickEngineError as error:
            raise _refusal(error, state, move.seat) from None

    def _follow(self, entry: ActionLine | NoteLine | UndoLine) -> None:
        if isinstance(entry, NoteLine):
            self.notes.append(Note(self.state.step, entry.note))
        elif isinstance(entry, UndoLine):
            self._undo(entry)
        else:
            self._act_with_assumed(entry)

    def _act_with_assumed(self, entry: ActionLine) -> None:
        before = self.state
        self._act(_KnownLine(entry.seat, entry.action))
        after, self.state = self.state, before
        pack: CardSet = after.rules.pack
        try:
            cards = CardSet(entry.assumed or (), 0, pack.origin)
        except TrickEngineError as error:
            raise RecordError(str(error)) from None
        if cards - pack:
            raise RecordError(f"Assumed cards must be in the deal, which has no {cards - pack}.")
        if not can_assume(after.action, cards, pack):
            raise RecordError("Only a deal can have assumed cards, or an action that names one.")
        marked = with_mark(after, cards)
        if entry.is_assumed and (entry.seat is None or not is_made_up(marked.action)):
            raise RecordError("Only a seat's action that names no card can have is_assumed.")
        self.state = marked if entry.is_assumed == is_made_up(marked.action) else after

    def _undo(self, entry: UndoLine) -> None:
        state = self.state
        step = state.step - entry.undo
        if not 0 <= step <= state.step - (0 if entry.keep else 1):
            raise RecordError(
                f"{quote(entry.undo)} actions cannot be undone, after {state.step} so far."
            )
        if entry.notes and not entry.keep:
            raise RecordError("Only an undo that keeps its actions can have notes.")
        actions: list[Action] = []
        seats: list[int | None] = []
        for _ in range(entry.undo):
            last, previous = state.last_action, state.previous
            assert last is not None and previous is not None
            seats.append(last[0])
            actions.append(last[1])
            state = previous
        notes, is_nested = self._forget_after(step)
        if entry.keep:
            has_assumed_deal = any(isinstance(a, Deal) and bool(mark_of(a)) for a in actions)
            if is_nested or has_assumed_deal or any(map(is_made_up, actions)):
                raise RecordError("An alternative line cannot hold another, nor anything assumed.")
            opening = [Note(step, note) for note in entry.notes]
            line = Line(step, tuple(actions[::-1]), tuple(opening + notes), tuple(seats[::-1]))
            self.lines.append(line)
        self.state = state

    def _forget_after(self, step: int) -> tuple[list[Note], bool]:
        """Drop what hangs on later steps. Return those notes, and whether a line went too."""
        notes: list[Note] = []
        while self.notes and self.notes[-1].step > step:
            notes.append(self.notes.pop())
        count = len(self.lines)
        while self.lines and self.lines[-1].step > step:
            self.lines.pop()
        return notes[::-1], len(self.lines) < count


def _beside_the_turn(state: State, move: _KnownLine) -> State:
    """The table deals, ends or rules, or a seat acts that does not have the turn."""
    if move.seat is None:
        is_due = state.turn is None or read_ruling(move.text) is not None
    else:
        is_due = move.seat in state.waiting_for or _is_not_for_its_turn(state, move)
    if not is_due:
        raise _out_of_turn(state, move)
    return redo(state, move.seat, move.text)


def _is_not_for_its_turn(state: State, move: _KnownLine) -> bool:
    """Whether a seat's action is taken out of turn, or refused by a rule for doing so."""
    refusal = state.why_not(move.text, seat=move.seat)
    return not isinstance(refusal, IllegalActionError) or refusal.code != "not_your_turn"


def _out_of_turn(state: State, move: _KnownLine) -> TrickEngineError:
    state.rules.parse_action(move.text)
    if state.is_over:
        return IllegalActionError("game_over", "The game is over.")
    if move.seat is not None and not 0 <= move.seat < state.rules.players:
        return TrickEngineError(f"There is no seat {quote(move.seat)}.")
    due = "the table" if state.turn is None else f"seat {state.turn}"
    given = "the table" if move.seat is None else f"seat {move.seat}"
    return IllegalActionError("not_your_turn", f"It is {due}'s turn, not {given}'s.")


def _refusal(error: TrickEngineError, state: State, seat: int | None) -> RecordError:
    """The error of an action, with its place in the game."""
    refusal = placed(error, state, seat)
    if not state.is_over:
        refusal.deal = 1 + sum([not result.between_hands for result in state.results])
    return refusal
