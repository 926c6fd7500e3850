"""The course of a typed game: who deals, what the table ruled, and the scores that it kept."""

from collections.abc import Mapping, Sequence

from trickengine.engine import Award, Misdeal, NextDealer, State
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import IllegalActionError, RecordError, listed
from trickengine.engine.hand.phase import HandOver
from trickengine.records.formats.typed.blame import IF_SO, verbs_due
from trickengine.records.formats.typed.hands import Score, TypedHand
from trickengine.records.formats.typed.heading import Heading
from trickengine.records.formats.typed.phrases import Ruled
from trickengine.records.formats.typed.playing import HandInPlay
from trickengine.records.formats.typed.syntax import Row
from trickengine.records.formats.typed.words import Wordbook
from trickengine.records.record import Record
from trickengine.records.replaying.moves import WrittenMove
from trickengine.records.replaying.placing import placed
from trickengine.records.replaying.replayer import Replayer


class TypedTable:
    """One game, which takes its hands in order. The first is the time before any hand."""

    def __init__(self, heading: Heading, book: Wordbook, lenient: bool) -> None:
        self._heading, self._book, self._lenient = heading, book, lenient
        self._names = shown_names(heading.players, book.rules.players, usual=book.rules.seat_names)
        self._preface: TypedHand | None = None
        self._game: Replayer | None = None
        self._deals = 0
        self._number: int | None = None
        self._warnings: list[str] = []

    def record(self, title: str, metadata: Mapping[str, str]) -> Record:
        """The record, after the last hand."""
        assert self._game is not None
        self._game.warnings[:] = self._warnings
        return self._game.record(self._heading.players, title, metadata)

    @property
    def state(self) -> State | None:
        """The game so far, if it has begun."""
        return None if self._game is None else self._game.state

    def play(self, hand: TypedHand, following: Row | None) -> None:
        """Go on with a hand, after which the row ``following`` starts another."""
        if hand.row is None:
            self._preface = hand
            if following is None:
                self._start(None)
            return
        game = self._game or self._start(hand)
        self._deals += 1
        try:
            self._pass_the_deal(game, hand, hand.row)
            for score in hand.opening:
                self._check(game, score, is_opening=True)
            closing = HandInPlay(game, hand, self._names, is_last=following is None).play()
            self._close(game, closing)
            if game.state.turn is not None and following is not None:
                self._end_unfinished(game, following.line)
        except RecordError as error:
            error.deal, error.line = self._deals, error.line or hand.row.line
            raise
        self._warnings += [f"deal {self._deals}: {warning}" for warning in game.warnings]
        game.warnings.clear()

    def _start(self, first: TypedHand | None) -> Replayer:
        preface, dealer, before = self._preface, self._book.rules.players - 1, 0
        assert preface is not None
        if first is not None and first.row is not None:
            if first.dealer is None:
                name = self._book.names[-1]
                raise first.row.error(f"Say who dealt the first hand, as in 'Dealer: {name}'.")
            dealer = first.dealer[0]
            before = max((first.number and first.number[0]) or 1, 1) - 1
        stated = next(((Row(s.line, "", []), s.points) for s in preface.opening), None)
        state = self._heading.start(dealer, stated, before)
        game = self._game = Replayer(state, lenient=self._lenient, names=self._names)
        game.note(preface.notes)
        self._close(game, [*preface.opening[1:], *preface.closing])
        self._warnings += game.warnings
        game.warnings.clear()
        return game

    def _pass_the_deal(self, game: Replayer, hand: TypedHand, row: Row) -> None:
        state = game.state
        if state.is_over:
            raise row.error(
                f"The game is over at {score_text(state, state.scores)}, but another hand follows. "
                "Start a new game with 'Game:', or give the table's own end under 'Rules:'.",
                "game_over",
            )
        last, self._number = self._number, None if self._number is None else self._number + 1
        if hand.number is not None and hand.number[0] is not None:
            number, is_redeal = hand.number[0], _was_thrown_in(state)
            if last is not None and number != last + 1 and not (is_redeal and number == last):
                raise hand.number[1].error(
                    f"This is numbered {number}, but hand {last + 1} comes next. "
                    "Put in any hand that is missing, or mend the number."
                )
            self._number = number
        if hand.dealer is not None:
            seat, names = hand.dealer[0], self._names
            fault = (
                f"It is {names[state.dealer]}'s turn to deal, not {names[seat]}'s. Is a hand "
                f"missing, or are the players out of order? {IF_SO}"
            )
            why = f"{names[seat]} deals out of turn, for {names[state.dealer]}."
            game.deal_by(seat, hand.dealer[1].line, fault, why)

    def _close(self, game: Replayer, entries: Sequence[Ruled | Score]) -> None:
        for entry in entries:
            if isinstance(entry, Score):
                self._check(game, entry)
            else:
                if game.state.turn is not None and isinstance(entry.action, NextDealer):
                    self._end_unfinished(game, entry.line)
                game.play([WrittenMove(entry.action, entry.line)])
            game.note(entry.notes)

    def _check(self, game: Replayer, score: Score, *, is_opening: bool = False) -> None:
        state = game.state
        if score.points == state.scores:
            return
        change = [stated - own for stated, own in zip(score.points, state.scores, strict=True)]
        stated = score_text(state, score.points)
        if state.turn is not None:
            if not self._lenient:
                raise self._unfinished(state, score.line)
            why = f"The hand is unfinished, so it is awarded what makes the score {stated}."
        else:
            own = score_text(state, state.scores)
            why = f"The score is given as {stated}, but the play comes to {own}."
        if not self._lenient:
            if is_opening and not state.step:
                advice = "A starting score goes above the first hand."
            elif state.results and state.results[-1].points == score.points:
                advice = "Give the totals so far, and not the points of one hand."
            else:
                advice = f"Check the bidding, the tricks and the 'Rules:'. {IF_SO}"
            raise placed(
                IllegalActionError("wrong_score", f"{why} {advice}"), state, None, score.line, ()
            )
        if state.why_not(Award(change)) is not None:
            game.rule(None, f"{why} The play's score stands.")
        else:
            game.rule(Award(change), why + " The difference is awarded." * (state.turn is None))

    def _end_unfinished(self, game: Replayer, line: int) -> None:
        if not self._lenient:
            raise self._unfinished(game.state, line)
        game.rule(Misdeal(), "The hand is unfinished, so it is a misdeal.")

    def _unfinished(self, state: State, line: int) -> RecordError:
        due = listed([self._names[seat] for seat in state.waiting_for])
        if state.trick is None:
            where = f"{due} must still {verbs_due(state.current_phase)}"
        else:
            where = f"trick {len(state.tricks) + 1} is missing"
        sentence = (
            f"The hand above is unfinished: {where}. Put in what is missing, or say how it ended "
            "with 'claim' and a name, 'award' and the points, or 'misdeal'."
        )
        return placed(IllegalActionError("wrong_phase", sentence), state, None, line)


def _was_thrown_in(state: State) -> bool:
    phase = state.current_phase
    return isinstance(phase, HandOver) and phase.points is None


def score_text(state: State, points: Sequence[int]) -> str:
    """Totals as a ``Score`` row has them: one for each standing side, or else for each seat."""
    sides = state.rules.sides
    if sides and all(len({points[seat] for seat in side}) == 1 for side in sides):
        points = [points[side[0]] for side in sorted(sides)]
    return ", ".join(map(str, points))
