"""Replaying typed hands, with errors for the person who typed them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from trickengine.cards import Card, CardSet
from trickengine.engine import Award, Claim, Misdeal, Moved, NextDealer, Phase, Play, State
from trickengine.engine.display.names import shown_names
from trickengine.engine.errors import IllegalActionError, RecordError, listed, quote
from trickengine.engine.hand.claims import after_claim
from trickengine.engine.hand.phase import HandOver, TrickPhase, each_seats_phase, table_of
from trickengine.fitting import FittedLine, MisfitError, TooOpenError
from trickengine.fitting.courses import owner_of
from trickengine.records.formats.typed.hands import Score, Spoken, TypedHand, in_lines
from trickengine.records.formats.typed.heading import Heading
from trickengine.records.formats.typed.syntax import Row
from trickengine.records.formats.typed.wording import Ruled, Said, Wordbook, cards_of, is_a_bid
from trickengine.records.record import Record
from trickengine.records.replaying.following import Follower, followed
from trickengine.records.replaying.hidden_cards import FittedHand, WrittenDeal, fit_hand
from trickengine.records.replaying.moves import WrittenHand, WrittenMove
from trickengine.records.replaying.placing import placed
from trickengine.records.replaying.replayer import Replayer, certain_points

_IF_SO = "If the table did play so, --lenient rules on it."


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
            closing = _HandInPlay(game, hand, self._names, is_last=following is None).play()
            self._close(game, closing)
            if game.state.turn is not None and following is not None:
                self._end_unfinished(game, following.line)
        except RecordError as error:
            error.deal = self._deals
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
                f"missing, or are the players out of order? {_IF_SO}"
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
                advice = f"Check the bidding, the tricks and the 'Rules:'. {_IF_SO}"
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
            where = f"{due} must still {_verbs(state.current_phase)}"
        else:
            where = f"trick {len(state.tricks) + 1} is missing"
        sentence = (
            f"The hand above is unfinished: {where}. Put in what is missing, or say how it ended "
            "with 'claim' and a name, 'award' and the points, or 'misdeal'."
        )
        return placed(IllegalActionError("wrong_phase", sentence), state, None, line)


class _HandInPlay:
    """Fits a deal to one hand, and plays it as far as the seats' actions go."""

    def __init__(
        self, game: Replayer, hand: TypedHand, names: Sequence[str], *, is_last: bool
    ) -> None:
        self._game, self._hand, self._names, self._is_last = game, hand, names, is_last
        self._before = game.state
        self._texts: dict[WrittenMove, str] = {}
        first = next(iter(hand.closing), None)
        is_ruled = isinstance(first, Ruled) and not isinstance(first.action, NextDealer)
        self._ruling = first.action if isinstance(first, Ruled) and is_ruled else None
        self._is_score_open = False
        self._stated: list[int] | None = None
        score = next(iter(hand.closing[isinstance(self._ruling, Claim) :]), None)
        if isinstance(score, Score):
            self._stated = [a - b for a, b in zip(score.points, game.state.scores, strict=True)]

    def play(self) -> Sequence[Ruled | Score]:
        """Deal and play, and rule on any revoke. Returns the rulings and scores that are left."""
        game, hand = self._game, self._hand
        deal = hand.deal(self._before.sizes_to_deal)
        written = followed(self._before, deal, self._give)
        written.notes.extend(hand.notes)
        try:
            # A slip in the typing is likelier than a revoke, and may well look like one.
            lenient = game.lenient or written.fault is not None
            fitted = self._settled(
                deal, written, fit_hand(self._before, deal, [written], lenient=lenient)
            )
        except RecordError as error:
            if written.blamed and error is not written.fault:
                error.reason = self._explained(error.reason, *written.blamed)
                error.args = (error.reason,)
            raise
        game.play_fitted(fitted, [written])
        if game.revoke is not None:
            return self._rule_on_revoke()
        if game.lenient and self._ruling is None and not self._is_score_open:
            game.rule_on_unfinished(may_go_on=True)
        return hand.closing

    def _give(self, follower: Follower) -> None:
        for spoken in self._hand.spoken:
            self._give_row(follower, spoken)
        if isinstance(self._ruling, Claim):
            follower.go_to(Play.verb, line=self._hand.closing[0].line)
        elif (
            self._ruling is None and not self._game.lenient and (self._stated or not self._is_last)
        ):
            follower.check_last_trick()

    def _give_row(self, follower: Follower, spoken: Spoken) -> None:
        moves = (self._move(follower, said) for said in spoken.actions)
        if spoken.is_trick:
            follower.trick(list(moves), spoken.number)
        else:
            for move in moves:
                follower.take(move)

    def _move(self, follower: Follower, said: Said) -> WrittenMove:
        """The reading of an action that the game is waiting for."""
        moves = said.readings
        if moves[1:] or not (is_a_bid(moves[0]) or said.has_verb):
            offered = [move for move in moves if follower.offers(move.verb, move.seat)]
            moves = [move for move in offered if is_a_bid(move)] or offered or moves[:1]
            if moves[1:] or (not is_a_bid(moves[0]) and not said.has_verb and _may_bid(follower)):
                choices = listed([f"'{move.action}'" for move in moves], "or")
                sentence = f"{quote(said.text)} is no plain bid. If you mean {choices}, write that."
                raise RecordError(sentence, line=moves[0].line)
        moves[0].notes.extend(said.notes)
        self._texts[moves[0]] = said.text
        return moves[0]

    def _explained(self, reason: str, move: WrittenMove, misfit: MisfitError) -> str:
        """A refusal in the player's own names and lines, with what to do about it."""
        names, phase = self._names, misfit.phase
        what = quote(self._texts.get(move, move.verb))
        if misfit.seat is None:
            return (
                f"The hand is over before {what}. Take out what is too much, "
                "or start a new hand with a line 'Hand'."
            )
        if misfit.code == "not_your_turn" and move.seat is not None:
            waiting: Any = misfit.details["waiting_for"]
            due = listed([names[seat] for seat in waiting], "or")
            return (
                f"It is {due}'s turn, not {names[move.seat]}'s. "
                "Check the dealer, the order of the players, and what came before."
            )
        who = names[misfit.seat if move.seat is None else move.seat]
        if misfit.is_revoke:
            kept = misfit.details.get("allowed")
            cards = list(kept)[:3] if isinstance(kept, CardSet) else []
            return (
                f"{who} revokes with {what}. {reason}{self._places(cards, move)} "
                f"Check the cards and their order. {_IF_SO}"
            )
        if misfit.code == "card_not_held" and cards_of(move):
            places = self._places(list(cards_of(move)), move)
            owner = owner_of(phase) if move.seat is None or misfit.trick else move.seat
            if (line := self._hand.line_of(owner)) and line != move.line:
                places += f" The cards dealt to {names[owner]} are in line {line}."
            return (
                f"{names[owner]} cannot hold {cards_of(move)} here.{places} "
                "Check the cards and their order."
            )
        if misfit.code == "wrong_phase" and move.verb == Play.verb:
            return (
                f"No card can be played yet: {who} must still {_verbs(phase)}. "
                "Is a word or a line missing?"
            )
        if misfit.code == "wrong_phase" and misfit.trick and not misfit.tricks:
            return f"The bidding is over, but {what} follows. Is there a word too many before it?"
        if misfit.trick is None and not cards_of(move):
            advice = "Check the bids and their order, with every pass."
            return f"{what} by {who} is out of order. {reason} {advice}"
        advice = " Is a word or a line missing?" * (misfit.code == "wrong_phase")
        return f"{what} by {who} is not allowed. {reason}{advice}"

    def _places(self, cards: Sequence[Card], move: WrittenMove) -> str:
        sentences = ""
        for card in cards:
            if lines := [line for line in self._hand.lines_with(card) if line != move.line]:
                sentences += f" {card} is {in_lines(lines)}."
        return sentences

    def _rule_on_revoke(self) -> Sequence[Ruled | Score]:
        """The table's own ruling on the hand, if it made one, goes into that on the revoke."""
        game, ruling, state = self._game, self._ruling, self._game.state
        assert game.revoke is not None
        stated = ruling.points if isinstance(ruling, Award) else self._stated
        if stated is not None and state.why_not(Award(stated)) is not None:
            stated = None
        if isinstance(ruling, Claim):
            try:
                game.play([WrittenMove(ruling)])
            except IllegalActionError as refusal:
                raise placed(refusal, state, None, self._hand.closing[0].line) from None
        is_open = self._is_score_open and stated is None
        cause = "the table ruled" if isinstance(ruling, Misdeal) else "cards are missing" * is_open
        game.rule_on_revoke(stated, "the points that the table gave", misdeal=cause)
        if not isinstance(ruling, Claim | Award | Misdeal):
            return self._hand.closing
        game.note(self._hand.closing[0].notes)
        return self._hand.closing[1:]

    def _settled(self, deal: WrittenDeal, written: WrittenHand, fitted: FittedHand) -> FittedHand:
        """The fit, if no assumed card decides how the hand went. A score may settle that."""
        doubt, stated = self._doubt(written, fitted), self._stated
        refit = partial(fit_hand, self._before, lines=[written], lenient=self._game.lenient)
        if doubt is None:
            return _as_usual(deal, fitted, refit)
        if stated is not None:
            with suppress(RecordError):
                fitted = refit(deal, ends_well=lambda phase: self._points(phase) == tuple(stated))
                doubt = self._doubt(written, fitted, is_scored=True)
                why = "Cards that are not given could change the score, so the typed one is taken."
                self._game.warnings.append(why)
        if doubt:
            raise doubt
        return fitted

    def _points(self, phase: Phase) -> tuple[int, ...] | None:
        """What the cards make of the hand's score, if they have a say in it."""
        with suppress(IllegalActionError):
            if isinstance(self._ruling, Claim) and isinstance(phase, TrickPhase):
                return after_claim(phase, self._ruling.seat, self._ruling.tricks).points
        if isinstance(phase, HandOver) or (self._game.lenient and self._ruling is None):
            return certain_points(phase)
        return None

    def _doubt(
        self, written: WrittenHand, fitted: FittedHand, *, is_scored: bool = False
    ) -> RecordError | None:
        """The refusal of a hand that could have gone another way, for all that is written."""
        ours, row = fitted.fit.first, self._hand.row
        assert row is not None
        points, is_winner_open = self._points(ours.phase), False
        try:
            for other in fitted.fit.rivals(every_place=points is not None and not is_scored):
                if table_of(other.phase).trump != table_of(ours.phase).trump:
                    return row.error("Trump rests on a card that is not given. Add 'Turned up:'.")
                if other.seats != ours.seats:
                    return self._whose_turn(written, ours, other)
                self._is_score_open |= self._points(other.phase) != points
                # Only a lenient reader would end any other hand, and it need not.
                is_ended = isinstance(ours.phase, HandOver) or self._ruling is not None
                if self._is_score_open and is_ended and not fitted.revoke:
                    return row.error(
                        "The score of this hand rests on cards that are not given. Write them in, "
                        "or put the table's 'Score:' after the hand."
                    )
                is_winner_open |= _winners(other) != _winners(ours)
        except TooOpenError:
            return row.error(
                "Too much of this hand is left open to tell how it went. Give more cards."
            )
        if is_winner_open:
            self._game.warnings.append("Who won the last trick is a guess, as a card is not given.")
        return None

    def _whose_turn(self, written: WrittenHand, one: FittedLine, other: FittedLine) -> RecordError:
        steps = zip(written.moves, one.seats, other.seats, strict=True)
        move, *seats = next(step for step in steps if step[1] != step[2])
        text, (first, second) = self._texts.get(move, move.verb), (self._names[s] for s in seats)
        return RecordError(
            f"{quote(text)} could be {first}'s or {second}'s, as that rests on cards that are not "
            f"given. Put the player's name before it, as in {quote(f'{first}: {text}')}.",
            line=move.line,
        )


def _as_usual(
    given: WrittenDeal,
    fitted: FittedHand,
    refit: Callable[[WrittenDeal], FittedHand],
) -> FittedHand:
    """The fit, with the same cards made up whichever of the known ones were written down.

    So a game keeps its history when it is written out with all that is known, and read again.
    """
    assumed, deal = fitted.fit.assumed, fitted.fit.first.deal
    if not assumed:
        return fitted
    moves = [event for event in fitted.fit.first.state.view(None).seen if isinstance(event, Moved)]
    shown = {card for move in moves if move.source.kind == "undealt" for card in move.cards or ()}
    depth = max((n for n, card in enumerate(deal.undealt, 1) if card in shown), default=0)
    turned = given.undealt[:depth]
    if not (any(given.hands) or given.undealt[depth:]):
        return fitted
    known = [hand - assumed for hand in deal.hands]
    with suppress(RecordError):
        bare = refit(WrittenDeal((), turned))
        hands = [hand - assumed for hand in bare.fit.first.deal.hands]
        if hands == known and bare.fit.assumed == assumed and _has(bare, given.undealt):
            return bare
    with suppress(RecordError):
        return refit(WrittenDeal([[CardSet([c]) for c in hand] for hand in known], given.undealt))
    return fitted


def _has(fitted: FittedHand, undealt: Sequence[CardSet]) -> bool:
    return all(map(CardSet.__contains__, undealt, fitted.fit.first.deal.undealt))


def _winners(line: FittedLine) -> list[int | None]:
    return [trick.winner for trick in line.tricks]


def _may_bid(follower: Follower) -> bool:
    return any(action.verb in ("bid", "call") for action in follower.phase.legal)


def _verbs(phase: Phase) -> str:
    verbs = dict.fromkeys(f"'{a.verb}'" for own in each_seats_phase(phase) for a in own.legal)
    return listed(verbs, "or")


def _was_thrown_in(state: State) -> bool:
    phase = state.current_phase
    return isinstance(phase, HandOver) and phase.points is None


def score_text(state: State, points: Sequence[int]) -> str:
    """Totals as a ``Score`` row has them: one for each standing side, or else for each seat."""
    sides = state.rules.sides
    if sides and all(len({points[seat] for seat in side}) == 1 for side in sides):
        points = [points[side[0]] for side in sorted(sides)]
    return ", ".join(map(str, points))
