"""Applying written moves to a game, and ruling on what a real table got wrong."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from typing import Any, Final, final

from trickengine.cards import Card
from trickengine.engine import Action, Award, Claim, Misdeal, NextDealer, Play, Ruling, State
from trickengine.engine.errors import IllegalActionError, RecordError
from trickengine.engine.hand.claims import after_claim, hand_out
from trickengine.engine.hand.phase import THE_TABLE, HandOver, Phase, TrickPhase
from trickengine.engine.match.out_of_turn import Interruption
from trickengine.engine.match.state import redo
from trickengine.fitting import FittedLine
from trickengine.fitting.courses import is_revoke, seats_phase
from trickengine.records.record import Line, Note, Record
from trickengine.records.replaying.hidden_cards import FittedHand, WrittenDeal, fit_hand
from trickengine.records.replaying.moves import WrittenHand, WrittenMove
from trickengine.records.replaying.placing import placed


@final
class Revoke:
    """A revoke, and the play after it. No state can hold that, but a ``phase`` can."""

    def __init__(self, error: RecordError, phase: Phase) -> None:
        self.error = error
        self.phase = phase
        self.cards: Final[list[Card]] = []
        self.notes: Final[list[str]] = []
        self._is_lost = False

    def follow(self, move: WrittenMove) -> None:
        """Take a card as it fell, or a claim. After anything else the play cannot be followed."""
        phase, action = self.phase, move.action
        assert isinstance(action, Action)
        self.notes.extend(move.notes)
        if isinstance(action, Play):
            self.cards.append(action.card)
        elif move.seat is not None and not self._is_lost:
            own = seats_phase(phase, move.seat, action)
            if isinstance(own, Interruption) and action in own.legal:
                self.phase = own.after(action)
                return
        self._is_lost |= move.seat not in (None, phase.turn)
        if self._is_lost or not isinstance(phase, TrickPhase):
            return
        if isinstance(action, Claim):
            self.phase = after_claim(phase, action.seat, action.tricks)
        elif action in phase.legal or is_revoke(phase, action):
            self.phase = phase.after(action)
        else:
            self._is_lost = True


@final
class Replayer:
    """A game as it is read, with all that will make its record.

    A broken rule raises ``RecordError``. If it is ``lenient``, a revoke does not: ``state`` stays
    before it, and whoever gave the moves calls ``rule_on_revoke`` after the last of the hand.
    """

    def __init__(self, state: State, *, lenient: bool, names: Sequence[str] = ()) -> None:
        self.state = state
        self._names: Final = names
        self.lenient: Final = lenient
        self.revoke: Revoke | None = None
        self.warnings: Final[list[str]] = []
        self._notes: Final[list[Note]] = []
        self._lines: Final[list[Line]] = []

    def record(self, players: Sequence[str], title: str, metadata: Mapping[str, Any]) -> Record:
        """The record of the game so far."""
        about = (players, title, self._notes, self._lines)
        return Record(self.state, *about, metadata=metadata, warnings=tuple(self.warnings))

    def seat_due(self) -> int | None:
        """Whose call or card comes next, even past a revoke. ``None`` outside a hand."""
        phase = self.state.current_phase if self.revoke is None else self.revoke.phase
        if isinstance(phase, TrickPhase):
            return phase.owner()
        return None if phase.turn == THE_TABLE else phase.turn

    def play(self, moves: Iterable[WrittenMove], fault: RecordError | None = None) -> None:
        """Apply moves that leave nothing open. ``fault`` is what a parser found after them."""
        for move in moves:
            if self.revoke is not None:
                self.revoke.follow(move)
                continue
            action, seat, state = move.action, move.seat, self.state
            try:
                self.state = state.apply(action) if seat is None else redo(state, seat, action)
            except IllegalActionError as refusal:
                self._refuse(move, refusal)
            else:
                if move.notes:
                    self.note(move.notes)
        if fault is not None and self.revoke is None:
            raise placed(fault, self.state)

    def _refuse(self, move: WrittenMove, refusal: IllegalActionError) -> None:
        phase, seat = self.state.current_phase, self.seat_due()
        if seat is None and move.seat is not None:
            refusal = IllegalActionError("game_over", "The moves go on after the end of the hand.")
        error = placed(refusal, self.state, seat if move.seat is None else move.seat, move.line)
        if not (self.lenient and move.seat in (None, phase.turn) and is_revoke(phase, move.action)):
            raise error from None
        self.revoke = Revoke(error, phase)
        self.revoke.follow(move)

    def deal_to_fit(self, deal: WrittenDeal, hand: WrittenHand) -> RecordError | None:
        """Make a deal that fits a hand's moves, for a caller that then plays and ends it.

        Returns the revoke that no deal avoids, in words that name no assumed card.
        """
        fitted = fit_hand(self.state, deal, [hand], lenient=self.lenient)
        self.play([WrittenMove(fitted.fit.lines[0].deal)])
        return fitted.revoke

    def play_with_hidden_cards(
        self, deal: WrittenDeal, lines: Sequence[WrittenHand], *, is_last: bool
    ) -> FittedLine:
        """Fit a deal to a hand and then its alternative lines, play it, and rule on its end."""
        fitted = fit_hand(self.state, deal, lines, lenient=self.lenient)
        self.play_fitted(fitted, lines)
        if self.revoke is not None:
            self.rule_on_revoke()
        elif self.lenient:
            self.rule_on_unfinished(may_go_on=is_last)
        for number in sorted(set(range(len(lines))) - set(fitted.kept)):
            self.warnings.append(f"Alternative line {number} follows the revoke, and is lost.")
        return fitted.fit.lines[0]

    def play_fitted(self, fitted_hand: FittedHand, lines: Sequence[WrittenHand]) -> None:
        """Deal and play a hand as it was fitted, and keep its alternative lines."""
        fit, kept, revoke = fitted_hand
        hand, step = fit.lines[0], self.state.step + 1
        self.play([WrittenMove(hand.deal)])
        self.note(lines[0].notes)
        for action, seat, written in zip(hand.actions, hand.seats, lines[0].moves, strict=True):
            move = WrittenMove(action, written.line, seat)
            move.notes.extend(written.notes)
            self.play([move])
        if self.revoke is not None and revoke is not None:
            # The engine's own sentence may name cards that are only assumed.
            self.revoke.error = revoke
        for number, fitted in zip(kept[1:], fit.lines[1:], strict=True):
            line = lines[number]
            remarks = [line.notes, *[move.notes for move in line.moves[line.shared :]]]
            start = step + line.shared
            notes = [Note(at, text) for at, texts in enumerate(remarks, start) for text in texts]
            own = slice(line.shared, None)
            self._lines.append(Line(start, fitted.actions[own], notes, fitted.seats[own]))

    def note(self, texts: Iterable[str]) -> None:
        """Remark on the latest action."""
        self._notes.extend([Note(self.state.step, text) for text in texts])

    def rule(self, ruling: Ruling | None, why: str) -> None:
        """Depart from the record, with a warning and a note that say why."""
        if ruling is not None:
            self.state = self.state.apply(ruling)
        self.note([why])
        self.warnings.append(why)

    def deal_by(self, seat: int, line: int | None = None, fault: str = "", why: str = "") -> None:
        """See that this seat may deal. A format may have its own words for one that may not."""
        state = self.state
        if state.turn is not None:
            sentence = "The deal before this one is unfinished, and only the last may be."
            raise placed(IllegalActionError("wrong_phase", sentence), state, None, line, ())
        if seat == state.dealer or state.is_over:
            return
        if not self.lenient:
            usual = f"It is seat {state.dealer}'s turn to deal: the deal passes to the left."
            raise placed(IllegalActionError("not_your_turn", fault or usual), state, seat, line)
        usual = f"Seat {seat} deals out of turn, for seat {state.dealer}."
        self.rule(NextDealer(seat), why or usual)

    def rule_on_revoke(
        self, stated: Sequence[int] | None = None, called: str = "", *, misdeal: str = ""
    ) -> None:
        """End the hand before its revoke, with the ``stated`` points, or else as its cards fell.

        A format may instead give its own cause for a ``misdeal``.
        """
        revoke, self.revoke = self.revoke, None
        assert revoke is not None and revoke.error.seat is not None
        error, names = revoke.error, self._names or self.state.rules.seat_names
        who = names[revoke.error.seat] if names else f"Seat {error.seat}"
        why = (
            f"{who} revoked in trick {error.trick}. {error.reason} The recorded play goes on with "
            f"{' '.join(map(str, revoke.cards))}. The hand is kept up to the revoke, and"
        )
        points = certain_points(revoke.phase) if stated is None else stated
        if points is None or misdeal:
            cause = misdeal or "its tricks do not settle the score"
            self.rule(Misdeal(), f"{why} is a misdeal, as {cause}.")
        else:
            source = "what its recorded tricks score" if stated is None else called
            self.rule(Award(points), f"{why} is awarded {source}.")
        self.note(revoke.notes)

    def rule_on_unfinished(self, *, may_go_on: bool) -> None:
        """End a hand whose moves stop short, unless its score is open and it ``may_go_on``."""
        state = self.state
        if state.turn is None:
            return
        points = certain_points(state.current_phase)
        if points is not None:
            seats = [seat for seat in range(len(points)) if seat not in state.sitting_out]
            claim = Claim(max(seats, key=lambda seat: (points[seat], state.tricks_won[seat])))
            self.rule(claim, "The hand is unfinished, but its score is certain, so it is claimed.")
        elif not may_go_on:
            self.rule(Misdeal(), "The hand is unfinished, so it is a misdeal.")


def certain_points(phase: Phase) -> tuple[int, ...] | None:
    """The points of a hand, unless they change with how many more tricks some seat takes."""
    if not isinstance(phase, TrickPhase):
        return phase.points if isinstance(phase, HandOver) else None
    table = phase.current_table()
    seats = [seat for seat in range(table.players) if seat not in table.sitting_out]
    try:
        points = hand_out(phase, seats[:1]).points
        for count in range(len(table.hand(phase.owner()))):
            for first, rest in permutations(seats, 2):
                if hand_out(phase, [first] * count + [rest]).points != points:
                    return None
    except IllegalActionError:  # The hand has more to decide than its tricks.
        return None
    return points
